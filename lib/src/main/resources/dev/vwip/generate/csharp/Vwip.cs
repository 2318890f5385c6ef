// Reads any vwip decoder table (.vwt), and with it decodes and encodes payloads, applies deltas and projects payloads
// of other versions. It is C# 6, with no unsafe code and no code made at run time. vwip's docs/reference/table-format.md
// describes the bytes.

namespace Vwip
{
    // Inside the namespace, so that these win over a project's own global types of the same names.
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Security.Cryptography;
    using System.Text;
    using System.Text.RegularExpressions;
    using static Refusals;
    using Part = System.Collections.Generic.KeyValuePair<byte[], byte[]>;

    /// <summary>A table, payload, delta or value that is refused.</summary>
    public sealed class BadInputException : Exception
    {
        internal BadInputException(string message) : base(message) { }
    }

    /// <summary>A generated type, which can be the value of a struct.</summary>
    public interface IWritable
    {
        /// <summary>Sets the values in an empty state.</summary>
        void WriteTo(State state);
    }

    /// <summary>All that is needed to read and write the payloads of one version of a schema. Threads may share it.</summary>
    public sealed class Table
    {
        readonly TableReader parts;

        /// <summary>Reads a .vwt table, which need not be trusted.</summary>
        public Table(byte[] vwt)
        {
            parts = Blame("bad decoder table", () => new TableReader(vwt));
            using (var sha = SHA256.Create())
            {
                byte[] hash = sha.ComputeHash(vwt);
                hash[6] = (byte)(hash[6] & 15 | 128);
                hash[8] = (byte)(hash[8] & 63 | 128);
                Fingerprint = new Guid(BitConverter.ToString(hash, 0, 16).Replace("-", ""));
            }
        }

        /// <summary>Identifies the table. It is an object's type_id on the wire.</summary>
        public Guid Fingerprint { get; }

        /// <summary>The schema's URI, or an empty string.</summary>
        public string Id => parts.Id;

        /// <summary>The schema's version, such as 1.0.</summary>
        public string Version => parts.Version;

        /// <summary>Reads a table in Base64.</summary>
        public static Table FromBase64(params string[] lines) => new Table(Convert.FromBase64String(string.Concat(lines)));

        /// <summary>An empty state, to fill and encode.</summary>
        public State NewState() => new State(parts.Root);

        /// <summary>An empty state of one of the table's structs.</summary>
        public State NewState(string structName) => new State(parts.Structs.First(type => type.Name == structName).Layout);

        /// <summary>The values of a payload.</summary>
        public State Decode(byte[] payload) => Blame("bad payload", () => State.Read(parts.Root, payload));

        /// <summary>The payload of a generated type's values.</summary>
        public byte[] Encode(IWritable values)
        {
            State state = NewState();
            values.WriteTo(state);
            return state.Encode();
        }

        /// <summary>The payload with a delta's changes.</summary>
        public byte[] Apply(byte[] payload, byte[] delta)
        {
            State state = Decode(payload);
            Check(delta.Length <= 2 * Writer.MaxPayload, "bad delta: it is too long");
            return Blame("bad delta", () => Reader.All(delta, input => Deltas.Edit(state, input, parts.Format + 1)));
        }

        /// <summary>Turns a payload of another version into one of this table, matching properties by nid.</summary>
        public byte[] Project(Table sender, byte[] payload)
        {
            State sent = sender.Decode(payload);
            return Blame($"version {Version} cannot read version {sender.Version}", () => Projection.Project(parts.Root, sent));
        }
    }

    /// <summary>
    /// The values of an entity or a struct. A number has the C# type of its width, a range is a double, a color a uint
    /// 0xRRGGBBAA, a vector an array, an enum or json a string, a list a List, a map a Dictionary and a struct a State.
    /// </summary>
    public sealed class State
    {
        internal readonly Layout Layout;

        // A value is held as bytes: the codes of a fixed one, padded, or what follows the length of a variable one.
        internal readonly Dictionary<Field, byte[]> Values = new Dictionary<Field, byte[]>();

        internal State(Layout layout) { Layout = layout; }

        /// <summary>Whether the properties that only the object's owner sees are left out.</summary>
        public bool IsRedacted { get; set; }

        /// <summary>The name of each property that is present, by nid.</summary>
        public IDictionary<int, string> Names => Values.Keys.OrderBy(f => f.Nid).ToDictionary(f => f.Nid, f => f.Name);

        /// <summary>A property's value, or null where it is absent. Changing what it returns does not change the state.</summary>
        public object this[int nid]
        {
            get { return Get<object>(nid); }
            set
            {
                Field field = Layout.Find(nid);
                if (value == null) Values.Remove(field);
                else Values[field] = Blame(field.Name, () => field.Checked(Conversions.FromValue(field.Type, value)));
            }
        }

        /// <summary>A property's value by name. Where the arms of a switch share the name, set it by nid.</summary>
        public object this[string name]
        {
            get { return Layout.Named(name).Select(field => this[field.Nid]).FirstOrDefault(value => value != null); }
            set
            {
                Check(Layout.Named(name).Count == 1, $"several arms have the name {name}, so set it by nid");
                this[Layout.Named(name)[0].Nid] = value;
            }
        }

        /// <summary>A property's value as a T, which may be a generated enum.</summary>
        public T Get<T>(int nid, Func<State, T> readStruct = null) =>
            Get(nid, (type, value) => Conversions.ToValue(type, value, readStruct));

        /// <summary>A list, or null where it is absent.</summary>
        public List<T> GetList<T>(int nid, Func<State, T> readStruct = null) =>
            Get(nid, (type, value) => Conversions.ToList(type, value, readStruct));

        /// <summary>A map, or null where it is absent.</summary>
        public Dictionary<string, T> GetMap<T>(int nid, Func<State, T> readStruct = null) =>
            Get(nid, (type, value) => Conversions.ToMap(type, value, readStruct));

        // A property that every payload has is its default until it is set.
        T Get<T>(int nid, Func<DataType, byte[], T> convert)
        {
            Field field = Layout.Find(nid);
            byte[] value = ValueOf(field) ?? (!field.OwnerOnly && Layout.Root.Fields.Contains(field) ? field.Default : null);
            return value == null ? default(T) : convert(field.Type, value);
        }

        /// <summary>The payload. A property that is needed and not set takes its default.</summary>
        public byte[] Encode()
        {
            Check(!Values.Keys.Any(Withholds), "a redacted payload cannot have a property that is for the owner only");
            var output = new Writer();
            var variable = new List<byte[]>();
            if (Layout.HasOwnerOnly) output.Code(IsRedacted ? 1UL : 0, 1);
            Write(Layout.Root, output, variable);
            output.Align();
            variable.ForEach(output.Blob);
            return output.Finish();
        }

        void Write(Group group, Writer output, List<byte[]> variable)
        {
            foreach (Field field in group.Fields.Where(each => !Withholds(each)))
            {
                byte[] value = ValueOf(field) ?? field.Default;
                if (value == null) throw Refuse($"the property {field.Name} is required");
                if (field.Type.IsFixed) output.Value(field.Type, value);
                else variable.Add(value);
            }
            foreach (Choice choice in group.Choices)
            {
                int first = FirstCode(choice);
                List<Group> given = choice.Arms.FindAll(arm => arm.All.Any(Values.ContainsKey));
                if (given.Count > 1) throw Refuse($"{Describe(given)} are in different arms of one switch");
                if (given.Count + first == 0) throw Refuse($"one of {Describe(choice.Arms)} is required");
                int code = given.Count == 0 ? 0 : first + choice.Arms.IndexOf(given[0]);
                output.Code((ulong)code, (ulong)(first + choice.Arms.Count - 1));
                if (given.Count > 0) Write(given[0], output, variable);
            }
        }

        string Describe(List<Group> arms) =>
            string.Join(", ", arms.Select(arm => (arm.All.Find(Values.ContainsKey) ?? arm.All[0]).Name));

        internal static State Read(Layout layout, byte[] payload)
        {
            Writer.CheckSize(payload.Length);
            return Reader.All(payload, input =>
            {
                var state = new State(layout) { IsRedacted = layout.HasOwnerOnly && input.Code(1) == 1 };
                var variable = new List<Field>();
                state.Read(layout.Root, input, variable);
                input.Align();
                variable.ForEach(field => state.Read(field, input));
                return state;
            });
        }

        void Read(Group group, Reader input, List<Field> variable)
        {
            foreach (Field field in group.Fields.Where(each => !Withholds(each)))
            {
                if (field.Type.IsFixed) Read(field, input);
                else variable.Add(field);
            }
            foreach (Choice choice in group.Choices)
            {
                int first = FirstCode(choice);
                int arm = (int)input.Code((ulong)(first + choice.Arms.Count - 1)) - first;
                if (arm >= 0) Read(choice.Arms[arm], input, variable);
            }
        }

        void Read(Field field, Reader input) => Values[field] = Blame(field.Name, () => field.Checked(input.Value(field.Type)));

        int FirstCode(Choice choice) => choice.Optional || (IsRedacted && Layout.HasOwnerOnly) ? 1 : 0;

        internal bool Withholds(Field field) => IsRedacted && field.OwnerOnly;

        internal byte[] ValueOf(Field field) => Values.ContainsKey(field) ? Values[field] : null;
    }

    // The model

    enum Kind { Bool, Integer, Float32, Float64, Range, Color, Uuid, Vector, Quat, Enum, Bytes, String, Uri, Json, List, Map, Struct }

    sealed class DataType
    {
        public Kind Kind;
        public string Name;
        public ulong[] Limits = { }; // The greatest value of each code of a fixed type.
        public int Bits; // Of an integer, or of a quat's component.
        public bool Signed;
        public Quantiser Range;
        public List<string> Words;
        public string Fallback;
        public DataType Element; // Of a list, a map or a vector.
        public Layout Layout;

        public bool IsFixed => Limits.Length > 0;
        public bool IsContainer => Kind == Kind.List || Kind == Kind.Map;

        public byte[] Pack(params ulong[] codes)
        {
            var output = new Writer();
            for (int i = 0; i < codes.Length; i++) output.Code(codes[i], Limits[i]);
            return output.Finish();
        }

        // The elements of a list, whose keys are null, or the entries of a map.
        public List<Part> Split(byte[] value) => Reader.All(value, input => input.Repeat(int.MaxValue, () =>
        {
            var part = new Part(Kind == Kind.Map ? input.Blob() : null, input.Value(Element));
            if (Kind == Kind.Map) input.Align();
            return part;
        }));

        // Takes the parts one by one, so that a result that is too large is refused early.
        public byte[] Join(int count, IEnumerable<Part> parts)
        {
            var output = new Writer();
            output.Varint(count);
            foreach (Part part in parts)
            {
                if (Kind == Kind.Map) output.Blob(part.Key);
                output.Value(Element, part.Value);
                if (Kind == Kind.Map) output.Align();
            }
            return output.Finish();
        }

        // Returns a value once it is known to be one of this type. A fixed one was checked as it was read.
        public byte[] Checked(byte[] value, int maxLength = int.MaxValue)
        {
            int length = Writer.CheckSize(value.Length);
            if (Kind == Kind.Struct)
            {
                State.Read(Layout, value);
            }
            else if (IsContainer)
            {
                List<Part> parts = Split(value);
                length = parts.Count;
                for (int i = 0; i < length; i++)
                {
                    Part part = parts[i];
                    bool inOrder = Kind == Kind.List || i == 0 || Utf8.Order.Compare(parts[i - 1].Key, part.Key) < 0;
                    Check(inOrder, "the keys of the map are repeated or out of order");
                    Blame(Kind == Kind.Map ? Utf8.Decode(part.Key) : i.ToString(), () => Element.Checked(part.Value));
                }
            }
            else if (Kind == Kind.String || Kind == Kind.Uri || Kind == Kind.Json)
            {
                string text = Utf8.Decode(value);
                bool graphic = length > 0 && value.All(b => b > 32 && b != 127);
                Check(Kind != Kind.Uri || graphic, "a URI is not empty, and has no space or control character");
                if (Kind == Kind.Json) JsonChecker.CheckText(text);
                length = text.Count(c => !char.IsLowSurrogate(c));
            }
            if (length > maxLength) throw Refuse($"its length is {length}, and its max-length is {maxLength}");
            return value;
        }
    }

    sealed class Field
    {
        public int Nid;
        public string Name;
        public string Meaning; // The semantic and the href.
        public DataType Type;
        public bool OwnerOnly;
        public int MaxLength = int.MaxValue;
        public byte[] Default;

        public byte[] Checked(byte[] value) => Type.Checked(value, MaxLength);
    }

    sealed class Choice
    {
        public bool Optional;
        public List<Group> Arms;
    }

    sealed class Group
    {
        public List<Field> Fields;
        public List<Choice> Choices;
        public List<Field> All; // Its fields and those below it, in the order of the table.
    }

    // A root or a struct.
    sealed class Layout
    {
        public Group Root;
        public Dictionary<int, Field> ByNid;
        public bool HasOwnerOnly;

        public Field Find(int nid)
        {
            if (!ByNid.ContainsKey(nid)) throw Refuse($"there is no nid {nid}");
            return ByNid[nid];
        }

        public List<Field> Named(string name)
        {
            List<Field> named = Root.All.FindAll(field => field.Name == name);
            if (named.Count == 0) throw Refuse($"there is no property {name}");
            return named;
        }
    }

    static class Refusals
    {
        public static BadInputException Refuse(string why) => new BadInputException(why);

        public static void Check(bool condition, string why)
        {
            if (!condition) throw Refuse(why);
        }

        // Says where a refusal comes from.
        public static T Blame<T>(string place, Func<T> work)
        {
            try { return work(); }
            catch (BadInputException e) { throw Refuse($"{place}: {e.Message}"); }
        }
    }

    // Bits and text

    sealed class Reader
    {
        readonly byte[] bytes;
        int bit;

        public Reader(byte[] bytes) { this.bytes = bytes; }

        public static T All<T>(byte[] bytes, Func<Reader, T> read)
        {
            var input = new Reader(bytes);
            T result = read(input);
            input.End();
            return result;
        }

        // Reads as many bits as the limit needs.
        public ulong Code(ulong limit)
        {
            ulong code = 0;
            for (int done = 0; done == 0 || (done < 64 && limit >> done != 0); done++, bit++)
            {
                Check(bit >> 3 < bytes.Length, "the data ends too soon");
                code |= (ulong)(bytes[bit >> 3] >> (bit & 7) & 1) << done;
            }
            if (code > limit) throw Refuse($"the code {code} is over {limit}");
            return code;
        }

        public int Byte() => (int)Code(255);

        public ulong[] Codes(DataType type) => Array.ConvertAll(type.Limits, Code);

        // A variable value is not checked.
        public byte[] Value(DataType type) => type.IsFixed ? type.Pack(Codes(type)) : Blob();

        public void Align()
        {
            while (bit % 8 != 0) Check(Code(1) == 0, "the padding bits are not zero");
        }

        public int Varint()
        {
            long value = 0;
            for (int shift = 0; ; shift += 7)
            {
                long next = Byte();
                value |= (next & 127) << shift;
                Check((next > 0 || shift == 0) && (shift < 28 || next < 8), "a number is malformed");
                if (next < 128) return (int)value;
            }
        }

        public byte[] Blob()
        {
            int length = Varint();
            Check(length <= bytes.Length - bit / 8, "the data ends too soon");
            var blob = new byte[length];
            Array.Copy(bytes, bit / 8, blob, 0, length);
            bit += 8 * length;
            return blob;
        }

        // Reads a count, and that many things.
        public List<T> Repeat<T>(int most, Func<T> read)
        {
            int count = Varint();
            if (count > most) throw Refuse($"it declares {count} of something, and the limit is {most}");
            var things = new List<T>();
            while (things.Count < count) things.Add(read());
            return things;
        }

        public void End()
        {
            Align();
            Check(bit / 8 == bytes.Length, "bytes are left over at the end");
        }
    }

    sealed class Writer
    {
        public const int MaxPayload = 65536;

        readonly List<byte> bytes = new List<byte>();
        int used = 8; // Bits of the last byte.

        public static int CheckSize(int size)
        {
            Check(size <= MaxPayload, "a payload may have 65536 bytes at most");
            return size;
        }

        public void Code(ulong code, ulong limit)
        {
            for (limit |= 1; limit != 0; limit >>= 1, code >>= 1)
            {
                if (used == 8)
                {
                    bytes.Add(0);
                    CheckSize(bytes.Count);
                    used = 0;
                }
                bytes[bytes.Count - 1] |= (byte)((code & 1) << used++);
            }
        }

        public void Align() => used = 8;

        public void Varint(int value)
        {
            for (; value >= 128; value >>= 7) Code((ulong)(value & 127 | 128), 255);
            Code((ulong)value, 255);
        }

        public void Blob(byte[] blob)
        {
            Varint(blob.Length);
            CheckSize(bytes.Count + blob.Length);
            bytes.AddRange(blob);
        }

        public void Value(DataType type, byte[] value)
        {
            if (!type.IsFixed) Blob(value);
            var input = new Reader(value);
            foreach (ulong limit in type.Limits) Code(input.Code(limit), limit);
        }

        public byte[] Finish() => bytes.ToArray();
    }

    static class Utf8
    {
        static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        public static readonly IComparer<byte[]> Order = Comparer<byte[]>.Create((a, b) =>
        {
            int i = 0;
            while (i < a.Length && i < b.Length && a[i] == b[i]) i++;
            return i < a.Length && i < b.Length ? a[i] - b[i] : a.Length - b.Length;
        });

        public static string Decode(byte[] bytes)
        {
            try { return Strict.GetString(bytes); }
            catch (DecoderFallbackException) { throw Refuse("the text is not UTF-8"); }
        }

        public static byte[] Encode(string text)
        {
            try { return Strict.GetBytes(text); }
            catch (EncoderFallbackException) { throw Refuse("the text has half of a surrogate pair"); }
        }
    }

    sealed class JsonChecker
    {
        const string Malformed = "the JSON is malformed";

        static readonly Regex Token = new Regex(
            @"\G[ \t\r\n]*(""(?>[^""\\\x00-\x1f]+|\\[""\\/bfnrt]|\\u[0-9a-fA-F]{4})*""|true|false|null|[][{}:,]|\z"
            + @"|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)");

        Match next;

        public static void CheckText(string text)
        {
            var checker = new JsonChecker { next = Token.Match(text) };
            Check(!checker.Skip("null"), "a json value cannot be null");
            checker.Value(0);
            Check(checker.Take() == "", Malformed);
        }

        void Value(int depth)
        {
            string token = Take();
            if (token == "[" || token == "{")
            {
                Check(depth < 64, "a json value may nest 64 deep at most");
                string close = token == "[" ? "]" : "}";
                var keys = new HashSet<string>();
                if (Skip(close)) return;
                do
                {
                    if (token == "{") Check(keys.Add(Content(Take())), "a key of a json value is repeated");
                    Check(token == "[" || Skip(":"), Malformed);
                    Value(depth + 1);
                } while (Skip(","));
                Check(Skip(close), Malformed);
            }
            else if (token != "" && (token[0] == '-' || char.IsDigit(token[0])))
            {
                double number;
                bool fits = token.Skip(1).All(char.IsDigit)
                    || (double.TryParse(token, NumberStyles.Float, CultureInfo.InvariantCulture, out number) && !double.IsInfinity(number));
                Check(fits && token.Count(char.IsDigit) <= 1000, "a number in a json value is too large or too long");
            }
            else if (token != "true" && token != "false" && token != "null")
            {
                Content(token);
            }
        }

        // Each escape of JSON means the same in a regular expression.
        static string Content(string token)
        {
            Check(token != "" && token[0] == '"', Malformed);
            return Utf8.Decode(Utf8.Encode(Regex.Unescape(token)));
        }

        string Take()
        {
            Check(next.Success, Malformed);
            string token = next.Groups[1].Value;
            next = next.NextMatch();
            return token;
        }

        bool Skip(string token) => next.Groups[1].Value == token && Take() == token;
    }

    // Values

    static class Conversions
    {
        static readonly double RootHalf = Math.Sqrt(0.5);

        public static List<T> ToList<T>(DataType type, byte[] value, Func<State, T> readStruct) =>
            type.Split(value).ConvertAll(part => ToValue(type.Element, part.Value, readStruct));

        public static Dictionary<string, T> ToMap<T>(DataType type, byte[] value, Func<State, T> readStruct) =>
            type.Split(value).ToDictionary(part => Utf8.Decode(part.Key), part => ToValue(type.Element, part.Value, readStruct));

        public static T ToValue<T>(DataType type, byte[] value, Func<State, T> readStruct)
        {
            if (readStruct != null) return readStruct(State.Read(type.Layout, value));
            Type wanted = Nullable.GetUnderlyingType(typeof(T)) ?? typeof(T);
            return (T)(wanted.IsEnum ? Enum.ToObject(wanted, new Reader(value).Codes(type)[0]) : ToValue(type, value));
        }

        public static object ToValue(DataType type, byte[] value)
        {
            ulong[] codes = new Reader(value).Codes(type);
            switch (type.Kind)
            {
                case Kind.Bool: return codes[0] == 1;
                case Kind.Color: return (uint)codes[0];
                case Kind.Integer: return ToInteger(type, codes[0]);
                case Kind.Float32: return ToSingle(codes[0]);
                case Kind.Float64: return BitConverter.Int64BitsToDouble(unchecked((long)codes[0]));
                case Kind.Range: return type.Range.Value(codes[0]);
                case Kind.Vector:
                    if (type.Element.Kind == Kind.Range) return Array.ConvertAll(codes, type.Element.Range.Value);
                    return Array.ConvertAll(codes, ToSingle);
                case Kind.Quat: return type.Bits == 32 ? Array.ConvertAll(codes, ToSingle) : ToRotation(type.Limits[1], codes);
                case Kind.Enum: return type.Words[(int)codes[0]];
                case Kind.Uuid: return new Guid($"{codes[0]:x16}{codes[1]:x16}");
                case Kind.Bytes: return value.Clone();
                case Kind.List: return ToList<object>(type, value, null);
                case Kind.Map: return ToMap<object>(type, value, null);
                case Kind.Struct: return State.Read(type.Layout, value);
                default: return Utf8.Decode(value);
            }
        }

        public static byte[] FromValue(DataType type, object value)
        {
            Check(value != null, "a list or a map cannot hold null");
            switch (type.Kind)
            {
                case Kind.Bool: return type.Pack(As<bool>(value) ? 1UL : 0);
                case Kind.Color:
                case Kind.Integer: return type.Pack(IntegerCode(type, value));
                case Kind.Float32:
                case Kind.Float64:
                case Kind.Range: return type.Pack(NumberCode(type, ToDouble(value)));
                case Kind.Vector:
                case Kind.Quat:
                    double[] numbers = ToDoubles(value);
                    if (numbers.Length != type.Limits.Length) throw Refuse($"expected {type.Limits.Length} numbers");
                    if (type.Kind == Kind.Quat && type.Bits < 32) return type.Pack(RotationCodes(type.Limits[1], numbers));
                    return type.Pack(Array.ConvertAll(numbers, number => NumberCode(type.Element ?? type, number)));
                case Kind.Enum:
                    int index = value is Enum ? Convert.ToInt32(value) : type.Words.IndexOf(As<string>(value));
                    if (index < 0 || index >= type.Words.Count) throw Refuse($"the enum has no {value}");
                    return type.Pack((ulong)index);
                case Kind.Uuid:
                    string hex = As<Guid>(value).ToString("N");
                    return type.Pack(Convert.ToUInt64(hex.Substring(0, 16), 16), Convert.ToUInt64(hex.Substring(16), 16));
                case Kind.Bytes: return (byte[])As<byte[]>(value).Clone();
                case Kind.List:
                    IList list = As<IList>(value);
                    return type.Join(list.Count, list.Cast<object>().Select(each => new Part(null, FromValue(type.Element, each))));
                case Kind.Map:
                    IDictionary map = As<IDictionary>(value);
                    return type.Join(map.Count, map.Keys.Cast<object>()
                        .Select(key => new Part(Utf8.Encode(As<string>(key)), FromValue(type.Element, map[key])))
                        .OrderBy(part => part.Key, Utf8.Order));
                case Kind.Struct:
                    State state = value as State ?? new State(type.Layout);
                    Check(state.Layout == type.Layout, "the state is of another struct or table");
                    if (state != value) As<IWritable>(value).WriteTo(state);
                    return state.Encode();
                default: return Utf8.Encode(As<string>(value));
            }
        }

        static T As<T>(object value)
        {
            if (value is T) return (T)value;
            throw Refuse($"expected {typeof(T).Name}, not {value?.GetType().Name ?? "null"}");
        }

        static object ToInteger(DataType type, ulong code)
        {
            unchecked
            {
                switch (type.Bits)
                {
                    case 8: return type.Signed ? (object)(sbyte)code : (byte)code;
                    case 16: return type.Signed ? (object)(short)code : (ushort)code;
                    case 32: return type.Signed ? (object)(int)code : (uint)code;
                    default: return type.Signed ? (object)(long)code : code;
                }
            }
        }

        static bool IsInteger(object value) =>
            !(value is Enum) && Convert.GetTypeCode(value) >= TypeCode.SByte && Convert.GetTypeCode(value) <= TypeCode.UInt64;

        static ulong IntegerCode(DataType type, object value)
        {
            Check(IsInteger(value), "expected a whole number");
            decimal whole = Convert.ToDecimal(value), count = type.Limits[0] + 1m, least = type.Signed ? -count / 2 : 0;
            if (whole < least || whole >= least + count) throw Refuse($"{whole} is outside the range of {type.Name}");
            return (ulong)(whole < 0 ? whole + count : whole);
        }

        // The halves of a ulong are exact, so their sum is rounded once, which a cast does not promise.
        public static double ToDouble(object value)
        {
            if (value is ulong) return (long)((ulong)value >> 32) * 4294967296.0 + (long)((ulong)value & uint.MaxValue);
            return value is float || IsInteger(value) ? Convert.ToDouble(value) : As<double>(value);
        }

        public static double[] ToDoubles(object value) => As<IList>(value).Cast<object>().Select(ToDouble).ToArray();

        static float ToSingle(ulong code) => BitConverter.ToSingle(BitConverter.GetBytes((uint)code), 0);

        static float Narrow(double value)
        {
            float narrow = (float)value;
            Check(!float.IsInfinity(narrow) || double.IsInfinity(value), "it is too large for a float32");
            return narrow;
        }

        static ulong NumberCode(DataType type, double value)
        {
            if (type.Kind == Kind.Range) return type.Range.Code(value);
            if (type.Kind == Kind.Float64) return unchecked((ulong)BitConverter.DoubleToInt64Bits(value));
            return BitConverter.ToUInt32(BitConverter.GetBytes(Narrow(value)), 0);
        }

        static ulong[] RotationCodes(ulong steps, double[] numbers)
        {
            double[] rotation = Array.ConvertAll(numbers, number => (double)Narrow(number));
            double squares = rotation.Sum(each => each * each), middle = steps / 2.0;
            Check(squares > 0 && !double.IsInfinity(squares), "a rotation needs a finite length that is not zero");
            int largest = Array.FindIndex(rotation, each => rotation.All(other => Math.Abs(other) <= Math.Abs(each)));
            double scale = middle / RootHalf / Math.Sqrt(squares) * Math.Sign(rotation[largest]);
            var others = rotation.Where((each, i) => i != largest).Select(each => (ulong)(each * scale + middle + 0.5));
            return new[] { (ulong)largest }.Concat(others).ToArray();
        }

        static float[] ToRotation(ulong steps, ulong[] codes)
        {
            List<double> rotation = codes.Skip(1).Select(code => (code - steps / 2.0) * (2 * RootHalf / steps)).ToList();
            rotation.Insert((int)codes[0], Math.Sqrt(Math.Max(0, 1 - rotation.Sum(each => each * each))));
            return rotation.Select(each => (float)each).ToArray();
        }
    }

    // Turns the numbers of a range into counts of steps, and back.
    sealed class Quantiser
    {
        public readonly double Min, Max;
        public readonly long Steps;

        // A value is (start + code * stride) / divisor. All three are whole, so three steps of 0.1 make just 0.3.
        readonly double start, stride, divisor;

        public Quantiser(double min, double max, long steps)
        {
            Check(min < max && min >= -1e15 && max <= 1e15 && steps > 0, "a range is malformed");
            Check((max - min) / steps >= Math.Max(1e-15, 8 * Ulp(Math.Max(-min, max))), "the steps of a range are too small");
            Min = min;
            Max = max;
            Steps = steps;
            Exact low = Exact.Shortest(Math.Abs(min)), high = Exact.Shortest(Math.Abs(max));
            int decimals = Math.Min(20, Math.Max(0, -Math.Min(low.Exponent, high.Exponent)));
            start = Math.Sign(min) * low.Times(steps, decimals).ToDouble();
            stride = Exact.Sum(Math.Sign(max), high, -Math.Sign(min), low).Times(1, decimals).ToDouble();
            divisor = new Exact(0, steps).Times(1, decimals).ToDouble();
        }

        public double Value(ulong code) => (start + code * stride) / divisor;

        public ulong Code(double value)
        {
            if (value >= Min && value <= Max) return (ulong)((value - Min) * (Steps / (Max - Min)) + 0.5);
            if (IsNear(value, Min)) return 0;
            if (IsNear(value, Max)) return (ulong)Steps;
            throw Refuse($"{value} is outside the range {Min}..{Max}");
        }

        // A bound such as 0.1 lies just outside the range once it has been a float.
        static bool IsNear(double value, double bound) => value == (float)bound || Math.Abs(value - bound) <= 4 * Ulp(bound);

        static double Ulp(double value) =>
            BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(Math.Abs(value)) + 1) - Math.Abs(value);
    }

    // A decimal of any length that is not negative. Mono prints and parses doubles inexactly, and has BigInteger in an
    // assembly that a project must ask for.
    sealed class Exact
    {
        public readonly int Exponent;
        readonly List<long> digits = new List<long>(); // The lowest first, and no zero at either end.

        // The places may hold any numbers, which are carried.
        public Exact(int exponent, params long[] places)
        {
            long carry = 0;
            for (int i = 0; i < places.Length || carry > 0; i++)
            {
                carry += i < places.Length ? places[i] : 0;
                long digit = (carry % 10 + 10) % 10;
                carry = (carry - digit) / 10;
                if (digit == 0 && digits.Count == 0) exponent++;
                else digits.Add(digit);
            }
            while (digits.Count > 0 && digits[digits.Count - 1] == 0) digits.RemoveAt(digits.Count - 1);
            Exponent = digits.Count == 0 ? 0 : exponent;
        }

        int Top => Exponent + digits.Count;

        long Digit(int power) => power >= Exponent && power < Top ? digits[power - Exponent] : 0;

        long Leading(int count) => Enumerable.Range(1, count).Aggregate(0L, (sum, i) => 10 * sum + Digit(Top - i));

        public Exact Times(long factor, int tens) => new Exact(Exponent + tens, digits.Select(digit => digit * factor).ToArray());

        public static Exact Sum(int signA, Exact a, int signB, Exact b)
        {
            int from = Math.Min(a.Exponent, b.Exponent);
            IEnumerable<int> powers = Enumerable.Range(from, Math.Max(a.Top, b.Top) - from);
            return new Exact(from, powers.Select(power => signA * a.Digit(power) + signB * b.Digit(power)).ToArray());
        }

        public static Exact Shortest(double value)
        {
            int twos = 0;
            double whole = value;
            for (; whole != Math.Floor(whole); twos++) whole *= 2;
            var exact = new Exact(0, (long)whole);
            for (; twos > 0; twos--) exact = exact.Times(5, -1);
            for (int count = 1; ; count++)
            {
                var rounded = new Exact(exact.Top - count, (exact.Leading(count + 1) + 5) / 10);
                if (count == 17 || rounded.ToDouble() == value) return rounded;
            }
        }

        // Scales by twos to 18 whole digits, with the lowest bit standing for any fraction, and lets the cast round.
        public double ToDouble()
        {
            if (digits.Count == 0) return 0;
            Exact scaled = this;
            int twos = 0;
            for (; scaled.Top > 18; twos++) scaled = scaled.Times(5, -1);
            for (; scaled.Top < 18; twos--) scaled = scaled.Times(2, 0);
            double rounded = scaled.Leading(18) | (scaled.Exponent < 0 ? 1L : 0);
            return rounded * Math.Pow(2, twos / 2) * Math.Pow(2, twos - twos / 2);
        }
    }

    static class Deltas
    {
        const int Set = 0, Clear = 1, Change = 2;
        const string OutOfOrder = "its changes are repeated or out of order";

        public static byte[] Edit(State state, Reader input, int operations)
        {
            Group root = state.Layout.Root;
            var changes = new Dictionary<Field, byte[]>();
            for (int left = input.Varint(); left > 0; left--)
            {
                int code = input.Varint();
                Check(code / operations < root.All.Count, "it names a property that is not there");
                Field field = root.All[code / operations];
                changes[field] = Blame(field.Name, () =>
                {
                    Check(!changes.ContainsKey(field), "it is changed twice");
                    byte[] value = Changed(field.Type, state.ValueOf(field), code % operations, input);
                    return value == null ? null : field.Checked(value);
                });
            }
            foreach (var change in changes)
            {
                foreach (Field gone in Displaced(root, change.Key, change.Value == null)) state.Values.Remove(gone);
                state.Values.Remove(change.Key);
            }
            foreach (var change in changes.Where(each => each.Value != null)) state.Values[change.Key] = change.Value;
            return state.Encode();
        }

        // What goes with a change below a group: the field's own arm where it is cleared, and else the rival arms.
        static IEnumerable<Field> Displaced(Group group, Field field, bool cleared)
        {
            foreach (Choice choice in group.Choices)
            {
                Group arm = choice.Arms.Find(each => each.All.Contains(field));
                if (arm == null) continue;
                if (cleared) return arm.Fields.Contains(field) ? arm.All : Displaced(arm, field, true);
                return choice.Arms.SelectMany(each => each == arm ? Displaced(arm, field, false) : each.All);
            }
            return Enumerable.Empty<Field>();
        }

        // Reads one change, and gives the value after it, which is null or yet to be checked.
        static byte[] Changed(DataType type, byte[] before, int operation, Reader input)
        {
            if (operation == Clear) return null;
            if (operation == Set)
            {
                byte[] value = input.Value(type);
                input.Align();
                return value;
            }
            Check(operation == Change, "there is no such operation");
            Check(before != null, "it is absent, so it cannot be edited");
            if (type.Kind == Kind.Struct) return Edit(State.Read(type.Layout, before), input, 3);
            Check(type.IsContainer, "a value of its type cannot be edited");
            return type.Kind == Kind.List ? EditList(type, type.Split(before), input) : EditMap(type, type.Split(before), input);
        }

        static byte[] EditList(DataType type, List<Part> parts, Reader input)
        {
            for (int left = input.Varint(), last = -1; left > 0; left--)
            {
                int code = input.Varint(), index = code / 3;
                Check(index > last, OutOfOrder);
                last = index;
                byte[] value = Changed(type.Element, index < parts.Count ? parts[index].Value : null, code % 3, input);
                Check(value == null || index <= parts.Count, "it sets an element beyond the end of the list");
                if (value != null && index == parts.Count) parts.Add(new Part(null, value));
                else if (value != null) parts[index] = new Part(null, value);
                else if (index < parts.Count) parts.RemoveRange(index, parts.Count - index);
            }
            return type.Join(parts.Count, parts);
        }

        static byte[] EditMap(DataType type, List<Part> parts, Reader input)
        {
            var entries = new SortedDictionary<byte[], byte[]>(Utf8.Order);
            parts.ForEach(part => entries.Add(part.Key, part.Value));
            byte[] last = null;
            for (int left = input.Varint(); left > 0; left--)
            {
                byte[] key = input.Blob(), before = entries.ContainsKey(key) ? entries[key] : null;
                Check(last == null || Utf8.Order.Compare(last, key) < 0, OutOfOrder);
                last = key;
                byte[] value = Blame(Utf8.Decode(key), () => Changed(type.Element, before, input.Varint(), input));
                if (value != null) entries[key] = value;
                else entries.Remove(key);
            }
            return type.Join(entries.Count, entries);
        }
    }

    static class Projection
    {
        public static byte[] Project(Layout layout, State sent)
        {
            var state = new State(layout) { IsRedacted = sent.IsRedacted && layout.HasOwnerOnly };
            foreach (Field theirs in sent.Values.Keys.Where(field => layout.ByNid.ContainsKey(field.Nid)))
            {
                Field ours = layout.ByNid[theirs.Nid];
                if (state.Withholds(ours)) continue;
                state.Values[ours] = Blame(ours.Name, () =>
                {
                    Check(ours.Meaning == theirs.Meaning, "it was sent with another semantic or href");
                    return ours.Checked(Project(ours.Type, theirs.Type, sent.Values[theirs]));
                });
            }
            return state.Encode();
        }

        static byte[] Project(DataType ours, DataType theirs, byte[] value)
        {
            Func<Kind, Kind, bool> both = (from, to) => ours.Kind >= from && ours.Kind <= to && theirs.Kind >= from && theirs.Kind <= to;
            bool alike = ours.Kind == theirs.Kind;
            if (alike && ours.Kind == Kind.Struct) return Project(ours.Layout, State.Read(theirs.Layout, value));
            if (alike && ours.IsContainer)
            {
                List<Part> parts = theirs.Split(value);
                return ours.Join(parts.Count, parts.Select(part => new Part(part.Key, Project(ours.Element, theirs.Element, part.Value))));
            }
            if ((ours.Kind != Kind.Enum && ours.Name == theirs.Name) || both(Kind.Bytes, Kind.String)) return value;
            object sent = Conversions.ToValue(theirs, value);
            if (alike && ours.Kind == Kind.Enum)
                sent = ours.Words.Contains((string)sent) ? sent : ours.Fallback ?? sent;
            else if (alike && ours.Kind == Kind.Vector)
                sent = Array.ConvertAll(Conversions.ToDoubles(sent), each => Carry(ours.Element.Range, theirs.Element.Range, each));
            else if (ours.Kind != Kind.Integer && both(Kind.Integer, Kind.Range))
                sent = Carry(ours.Range, theirs.Range, Conversions.ToDouble(sent));
            else if (!alike || (ours.Kind != Kind.Integer && ours.Kind != Kind.Quat))
                throw Refuse($"it is {ours.Name}, but was sent as {theirs.Name}");
            return Conversions.FromValue(ours, sent);
        }

        // A number with no rounding error past the sender's bounds, and with no tolerance at the reader's.
        static double Carry(Quantiser ours, Quantiser theirs, double sent)
        {
            double value = theirs == null ? sent : Math.Max(theirs.Min, Math.Min(theirs.Max, sent));
            Check(ours == null || (value >= ours.Min && value <= ours.Max), "it is outside the range");
            return value;
        }
    }

    // Holds a table to the limits, the rules of the language and the normal form.
    sealed class TableReader
    {
        const string NotNormal = "it is not in normal form";
        const ulong U32 = uint.MaxValue, U64 = ulong.MaxValue;

        // The types that have no parameter, by code.
        static readonly DataType[] Plain =
        {
            Simple(Kind.Bool, "bool", 1),
            Integer(8, true), Integer(16, true), Integer(32, true), Integer(64, true),
            Integer(8, false), Integer(16, false), Integer(32, false), Integer(64, false),
            Simple(Kind.Float32, "float32", U32), Simple(Kind.Float64, "float64", U64), Simple(Kind.Color, "color", U32),
            Simple(Kind.Uuid, "uuid", U64, U64), Simple(Kind.Bytes, "bytes"), Simple(Kind.String, "string"),
            Simple(Kind.Uri, "mesh"), Simple(Kind.Uri, "animation"), Simple(Kind.Uri, "sound"), Simple(Kind.Json, "json"),
        };
        static readonly string[] OtherTypes = { "range", "vec2", "vec3", "quat", "enum", "list", "map" };

        // A runtime's Unicode tables may be older than vwip's, so what they may lack counts as a letter.
        const string Letter = @"\p{L}\p{Cn}\p{Cs}_";
        static readonly Regex WordPattern = new Regex(@"\A[" + Letter + @"\p{Nd}\p{Mn}\p{Mc}\u200c\u200d.-]{1,128}\z");
        static readonly Regex NameStart = new Regex(@"\A[" + Letter + "]");
        static readonly Regex UriPattern = new Regex(@"\A[^\p{Z}\p{Cc}]{0,2048}\z");

        public readonly int Format;
        public readonly string Id, Version;
        public readonly Layout Root;
        public readonly List<DataType> Structs = new List<DataType>();

        readonly Reader input;
        bool needsFormat2;
        int properties, expanded, textBytes;

        public TableReader(byte[] vwt)
        {
            Check(vwt.Length > 8 && new Reader(vwt).Code(U32) == 0x54575689, "it does not start with the .vwt signature");
            Check(vwt.Length <= 131072, "a table may have 131072 bytes at most");
            Format = vwt[4];
            Check(Format == 1 || Format == 2, $"it has format version {Format}, and only 1 and 2 are known");
            Check(Crc32(vwt) == 0x2144df1c, "its checksum is wrong"); // What any data followed by its CRC gives.
            input = new Reader(vwt.Take(vwt.Length - 4).Skip(5).ToArray());
            int major = input.Byte(), minor = input.Byte();
            Check(256 * input.Byte() + input.Byte() <= 256 * major + minor, "compatible is newer than version");
            Version = $"{major}.{minor}";
            Id = Text(UriPattern);
            List<string> interfaces = input.Repeat(64, Interface);
            CheckAscending(interfaces, StringComparer.Ordinal);
            textBytes += Math.Max(0, interfaces.Count - 1);
            if (Format == 2) input.Repeat(1024, Struct);
            Root = ReadLayout();
            input.End();
            var used = new List<Layout>();
            Visit(Root, 0, used);
            Check(used.SequenceEqual(Structs.Select(type => type.Layout).Concat(new[] { Root })), NotNormal);
            Check(textBytes <= 81920, "its names, URIs, enum values and defaults are too long");
            Check(needsFormat2 == (Format == 2), NotNormal);
            // Last, once the structs that a default may hold are known not to nest without bound.
            foreach (Field field in used.SelectMany(layout => layout.Root.All).Where(each => each.Default != null))
                Blame($"the default of {field.Name}", () => field.Checked(field.Default));
        }

        void Visit(Layout layout, int level, List<Layout> used)
        {
            expanded += layout.Root.All.Count;
            Check(level <= 16 && expanded <= 16384, "its structs nest too deeply, or are used too often");
            foreach (DataType type in layout.Root.All.Select(field => field.Type.Element ?? field.Type))
                if (type.Kind == Kind.Struct) Visit(type.Layout, level + 1, used);
            if (!used.Contains(layout)) used.Add(layout);
        }

        string Interface()
        {
            string uri = Text(UriPattern);
            Check(uri != "", "an interface has no URI");
            Flag();
            return uri;
        }

        DataType Struct()
        {
            var type = new DataType { Kind = Kind.Struct, Name = Name(), Layout = ReadLayout() };
            bool taken = OtherTypes.Contains(type.Name) || Plain.Concat(Structs).Any(other => other.Name == type.Name);
            Check(!taken, "a struct's name is taken");
            Check(type.Layout.Root.All.Count > 0, "a struct has no property");
            Structs.Add(type);
            needsFormat2 = true;
            return type;
        }

        Layout ReadLayout()
        {
            Group root = ReadGroup(0);
            Check(root.All.Select(field => field.Nid).Distinct().Count() == root.All.Count, "two properties share a nid");
            NamesOf(root);
            return new Layout { Root = root, ByNid = root.All.ToDictionary(f => f.Nid), HasOwnerOnly = root.All.Any(f => f.OwnerOnly) };
        }

        // The names in and below a group. Only the arms of one choice may share a name.
        static IEnumerable<string> NamesOf(Group group)
        {
            var below = group.Choices.SelectMany(choice => choice.Arms.SelectMany(NamesOf).Distinct());
            List<string> names = group.Fields.Select(field => field.Name).Concat(below).ToList();
            Check(names.Distinct().Count() == names.Count, "two properties share a name");
            return names;
        }

        Group ReadGroup(int depth)
        {
            Check(depth <= 32, "groups may nest 32 deep at most");
            var group = new Group { Fields = input.Repeat(1024, ReadField), Choices = input.Repeat(1024, () => ReadChoice(depth)) };
            CheckAscending(group.Fields.ConvertAll(field => field.Nid), Comparer<int>.Default);
            CheckAscending(group.Choices.ConvertAll(choice => LowestNid(choice.Arms[0])), Comparer<int>.Default);
            group.All = group.Fields.Concat(group.Choices.SelectMany(choice => choice.Arms).SelectMany(arm => arm.All)).ToList();
            return group;
        }

        Choice ReadChoice(int depth)
        {
            bool optional = Flag();
            List<Group> arms = input.Repeat(1024, () => ReadGroup(depth + 1));
            Check(arms.Count > 0 && arms.All(arm => arm.Fields.Count > 0 || arm.Choices.Count > 1), NotNormal);
            bool canBeEmpty = arms.Any(arm => arm.Fields.Count == 0 && arm.Choices.All(choice => choice.Optional));
            Check(canBeEmpty ? optional && arms.Count > 1 : optional || arms.Count > 1, NotNormal);
            CheckAscending(arms.ConvertAll(LowestNid), Comparer<int>.Default);
            return new Choice { Optional = optional, Arms = arms };
        }

        Field ReadField()
        {
            Check(++properties <= 1024, "a schema may have 1024 properties at most");
            var field = new Field { Nid = input.Varint(), Name = Name(), Meaning = Text(UriPattern) + " " + Text(UriPattern), Type = ReadType(0) };
            Check(field.Nid > 0, "a nid is 1 or more");
            if (Format == 1) return field;
            int flags = input.Byte(), length = input.Varint();
            byte[] lone = input.Blob();
            Check(flags <= 3, NotNormal);
            Check(length == 0 || (length <= 65535 && !field.Type.IsFixed && field.Type.Kind != Kind.Struct), "bad max-length");
            needsFormat2 |= flags + length + lone.Length > 0;
            textBytes += lone.Length;
            field.OwnerOnly = flags % 2 == 1;
            if (length > 0) field.MaxLength = length;
            if (lone.Length > 0) field.Default = Reader.All(lone, value => value.Value(field.Type));
            return field;
        }

        DataType ReadType(int depth)
        {
            Check(depth <= 2, "types nest too deeply");
            int code = input.Byte();
            needsFormat2 |= code > 68;
            switch (code)
            {
                case 64:
                    var range = new Quantiser(Bound(), Bound(), (long)input.Code(U32));
                    string name = FormattableString.Invariant($"range({range.Min:G17}..{range.Max:G17} in {range.Steps} steps)");
                    return new DataType { Kind = Kind.Range, Name = name, Limits = new[] { (ulong)range.Steps }, Range = range };
                case 65:
                    int size = input.Byte();
                    DataType part = ReadType(depth + 1);
                    Check((size == 2 || size == 3) && (part.Kind == Kind.Float32 || part.Kind == Kind.Range), "a vector is malformed");
                    ulong[] limits = Enumerable.Repeat(part.Limits[0], size).ToArray();
                    return new DataType { Kind = Kind.Vector, Name = $"vec{size} of {part.Name}", Limits = limits, Element = part };
                case 66:
                    int bits = input.Byte();
                    Check(bits == 32 || (bits >= 4 && bits <= 20), "a quat has 4 to 20 bits for a component, or 32");
                    ulong steps = bits == 32 ? U32 : (1UL << bits) - 2;
                    ulong[] codes = { bits == 32 ? U32 : 3, steps, steps, steps };
                    return new DataType { Kind = Kind.Quat, Name = $"quat({bits} bits)", Limits = codes, Bits = bits };
                case 67:
                case 71:
                    List<string> words = input.Repeat(1024, () => Text(WordPattern));
                    Check(words.Count > 0, "an enum has no value");
                    CheckAscending(words, StringComparer.Ordinal);
                    textBytes += 2 * (words.Count - 1);
                    string fallback = code == 71 ? At(words, input.Varint(), "enum value") : null;
                    return new DataType { Kind = Kind.Enum, Name = "enum", Limits = new[] { (ulong)words.Count - 1 }, Words = words, Fallback = fallback };
                case 68:
                case 69:
                    DataType element = ReadType(depth + 1);
                    Check(!element.IsContainer, "a list or a map cannot hold lists or maps");
                    return new DataType { Kind = code == 68 ? Kind.List : Kind.Map, Name = code == 68 ? "list" : "map", Element = element };
                case 70: return At(Structs, input.Varint(), "earlier struct");
                default: return At(Plain, code, "type");
            }
        }

        double Bound()
        {
            ulong bits = input.Code(U64);
            Check(bits != 1UL << 63, NotNormal);
            return BitConverter.Int64BitsToDouble(unchecked((long)bits));
        }

        bool Flag()
        {
            int flag = input.Byte();
            Check(flag <= 1, NotNormal);
            return flag == 1;
        }

        string Text(Regex pattern)
        {
            byte[] bytes = input.Blob();
            textBytes += bytes.Length;
            string text = Utf8.Decode(bytes);
            Check(pattern.IsMatch(text), "a name or a URI is malformed");
            return text;
        }

        string Name()
        {
            string name = Text(WordPattern);
            Check(NameStart.IsMatch(name), "a name must start with a letter or '_'");
            return name;
        }

        static T At<T>(IList<T> things, int place, string what)
        {
            if (place >= things.Count) throw Refuse($"there is no {what} number {place}");
            return things[place];
        }

        static int LowestNid(Group group) => group.All.Min(field => field.Nid);

        static void CheckAscending<T>(List<T> values, IComparer<T> order)
        {
            for (int i = 1; i < values.Count; i++) Check(order.Compare(values[i - 1], values[i]) < 0, NotNormal);
        }

        static DataType Simple(Kind kind, string name, params ulong[] limits) => new DataType { Kind = kind, Name = name, Limits = limits };

        static DataType Integer(int bits, bool signed) => new DataType
        {
            Kind = Kind.Integer, Name = (signed ? "int" : "uint") + bits, Limits = new[] { U64 >> (64 - bits) }, Bits = bits, Signed = signed,
        };

        static uint Crc32(byte[] bytes)
        {
            uint crc = uint.MaxValue;
            foreach (byte next in bytes)
            {
                crc ^= next;
                for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ ((crc & 1) * 0xedb88320);
            }
            return ~crc;
        }
    }
}
