// Answers the conformance runner's requests with the generated C#. ConformanceCases describes them.
namespace Conformance
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Text;

    static class Driver
    {
        static readonly Dictionary<string, Vwip.Table> Tables = new Dictionary<string, Vwip.Table>();

        static string Hex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

        static byte[] Bytes(string hex) =>
            Enumerable.Range(0, hex.Length / 2).Select(i => Convert.ToByte(hex.Substring(2 * i, 2), 16)).ToArray();

        static Type Generated(string id) => Assembly.GetExecutingAssembly().GetType(id.Split(':')[1], true);

        static object Call(string id, string method, params object[] arguments) =>
            Generated(id).GetMethod(method).Invoke(null, arguments);

        static string Encode(object value) => Hex((byte[])value.GetType().GetMethod("Encode").Invoke(value, null));

        static string Dump(object value)
        {
            if (value is bool || value is long || value is ulong) return value.ToString().ToLowerInvariant();
            if (value is string || value is Guid) return "s" + Hex(Encoding.UTF8.GetBytes(value.ToString()));
            if (value is Enum) return "e" + Convert.ToInt32(value);
            if (value is byte[]) return "b" + Hex((byte[])value);
            if (!value.GetType().IsPrimitive) return "[" + string.Join(",", Parts(value).Select(Dump)) + "]";
            double number = Convert.ToDouble(value);
            return double.IsNaN(number) ? "NaN" : BitConverter.DoubleToInt64Bits(number).ToString("x16");
        }

        static IEnumerable<object> Parts(object value)
        {
            var map = value as IDictionary;
            if (map != null) return map.Keys.Cast<object>().SelectMany(key => new[] { key, map[key] });
            if (value is IList) return ((IList)value).Cast<object>();
            return value.GetType().GetProperties()
                .OrderBy(property => property.MetadataToken)
                .Where(property => property.Name != "IsRedacted" || (bool)property.GetValue(value))
                .Select(property => property.GetValue(value))
                .Where(part => part != null);
        }

        static string Answer(string[] words)
        {
            string id = words[1];
            switch (words[0])
            {
                case "table": return (Tables[id] = new Vwip.Table(Bytes(words[2]))).Fingerprint.ToString();
                case "apply": return Hex(Tables[id].Apply(Bytes(words[2]), Bytes(words[3])));
                case "project": return Hex(Tables[id].Project(Tables[words[2]], Bytes(words[3])));
                case "decode": return Dump(Call(id, "Decode", Bytes(words[2])));
                case "decodeFrom": return Dump(Call(id, "DecodeFrom", Tables[words[2]], Bytes(words[3])));
                case "recode": return Encode(Call(id, "Decode", Bytes(words[2])));
                default: return Encode(Activator.CreateInstance(Generated(id)));
            }
        }

        static void Main()
        {
            for (string line; (line = Console.ReadLine()) != null;)
            {
                try { Console.WriteLine(Answer(line.Split(' '))); }
                catch (Exception e)
                {
                    Exception cause = e.GetBaseException();
                    Console.WriteLine(cause is Vwip.BadInputException ? "refused" : cause.ToString().Replace("\n", " "));
                }
            }
        }
    }
}
