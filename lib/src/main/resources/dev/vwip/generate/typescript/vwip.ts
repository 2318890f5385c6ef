/**
 * Reads any vwip decoder table (.vwt), and with it decodes and encodes payloads, applies deltas and projects payloads
 * of other versions. It needs ES2020 and nothing else. vwip's docs/reference/table-format.md describes the bytes.
 */

// Node and browsers both have these. Declaring them here saves needing the types of either.
declare const atob: (base64: string) => string;
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (label: string, options: object) => { decode(bytes: Uint8Array): string };

/** A table, payload, delta or value that is refused. */
export class BadInputError extends Error {
  override name = "BadInputError";
}

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];

/** A value of any type. Integers of 64 bits are bigints, a color is 0xRRGGBBAA, and json is its text. */
export type Value = boolean | number | bigint | string | Uint8Array | Value[] | Map<string, Value> | Values;

/** Values by name, or by `name#nid` where arms share a name. `$redacted` is true where the owner's are left out. */
export interface Values {
  [key: string]: Value | undefined;
}

/** Keys to use in place of properties' names, by nid. A struct's property is listed as `struct#nid`. */
export type Keys = Readonly<Record<string, string>>;

/** All that is needed to read and write the payloads of one version of a schema. */
export class Table {
  /** Identifies the table. It is an object's `type_id` on the wire. */
  readonly fingerprint: string;
  readonly id: string;
  readonly version: string;
  private readonly format: number;
  private readonly root: Layout;

  /** Reads a .vwt table, which need not be trusted. */
  constructor(vwt: Uint8Array, keys: Keys = {}) {
    const table = blame("bad decoder table", () => new TableReader(vwt, keys).read());
    this.fingerprint = fingerprint(vwt);
    this.id = table.id;
    this.version = table.version;
    this.format = table.format;
    this.root = table.root;
  }

  decode(payload: Uint8Array): Values {
    return toValues(this.read(payload));
  }

  /** A property that is needed and not given takes its default. */
  encode(values: object): Uint8Array {
    return writeState(fromValues(this.root, values));
  }

  /** The payload with a delta's changes. */
  apply(payload: Uint8Array, delta: Uint8Array): Uint8Array {
    const state = this.read(payload);
    return blame("bad delta", () => {
      check(delta.length <= 2 * MAX_PAYLOAD, "it is too long");
      return readAll(delta, (input) => editState(state, input, this.format + 1));
    });
  }

  /** Turns a payload of another version into one of this table, matching properties by nid. */
  project(sender: Table, payload: Uint8Array): Uint8Array {
    const sent = sender.read(payload);
    return blame(`version ${this.version} cannot read version ${sender.version}`, () => projectState(this.root, sent));
  }

  private read(payload: Uint8Array): State {
    return blame("bad payload", () => readState(this.root, payload));
  }
}

/** Reads and writes one schema's payloads. It throws a {@link BadInputError} for what it refuses. */
export interface Codec<T, Init = T> {
  /** The table that the types were generated from. */
  readonly table: Table;
  /** Reads a payload of this version of the schema. */
  decode(payload: Uint8Array): T;
  /** Reads a payload of any version, given the table that it was written with. */
  decodeFrom(sender: Table, payload: Uint8Array): T;
  /** Writes a payload. A property that is needed and not given takes its default. */
  encode(value: Init): Uint8Array;
}

/** The codec of a table in Base64, for generated code. */
export function codec<T, Init extends object = T & object>(base64: string[], keys: Keys = {}): Codec<T, Init> {
  const vwt = Uint8Array.from(atob(base64.join("")), (byte) => byte.charCodeAt(0));
  const table = new Table(vwt, keys);
  return {
    table,
    decode: (payload) => table.decode(payload) as T,
    decodeFrom: (sender, payload) => table.decode(table.project(sender, payload)) as T,
    encode: (value) => table.encode(value),
  };
}

// The model

const MAX_PAYLOAD = 65536;
const U32 = 0xffffffff;

/** `limits` has the greatest value of each code of a fixed type. No code is wider than 32 bits: 64 are two codes. */
type Type = { name: string; limits: number[] } & (
  | { kind: "bool" | "color" | "uuid" | "float32" | "float64" | "bytes" | "string" | "uri" | "json" }
  | { kind: "integer"; bits: number; signed: boolean }
  | Range
  | { kind: "vector"; component: Type }
  | { kind: "quat"; bits: number }
  | { kind: "enum"; words: string[]; fallback: string | undefined }
  | { kind: "list" | "map"; element: Type }
  | { kind: "struct"; layout: Layout }
);
type Container = Type & { element: Type };

/** A code's value is (base + code * stride) / divisor. All three are whole, so three steps of 0.1 make just 0.3. */
interface Range {
  kind: "range";
  min: number;
  max: number;
  steps: number;
  base: number;
  stride: number;
  divisor: number;
}

interface Field {
  nid: number;
  name: string;
  key: string;
  meaning: string;
  type: Type;
  ownerOnly: boolean;
  maxLength: number;
  byDefault: Uint8Array | undefined;
}

/** `all` has the group's fields and those below it, in the order of the table. */
interface Group {
  fields: Field[];
  choices: { optional: boolean; arms: Group[] }[];
  all: Field[];
}

/** A root or a struct. */
interface Layout extends Group {
  byNid: Map<number, Field>;
  byKey: Map<string, Field>;
  hasOwnerOnly: boolean;
}

/** A value is held as bytes: the codes of a fixed one, padded, or what follows the length of a variable one. */
interface State {
  layout: Layout;
  redacted: boolean;
  values: Map<Field, Uint8Array>;
}

/** An element of a list, whose key is empty, or an entry of a map. */
type Part = [key: Uint8Array, value: Uint8Array];
const NO_KEY = new Uint8Array(0);

function refuse(why: string): never {
  throw new BadInputError(why);
}

function check(condition: boolean, why: string): asserts condition {
  if (!condition) refuse(why);
}

/** Says where a refusal comes from. */
function blame<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof BadInputError ? new BadInputError(`${place}: ${error.message}`) : error;
  }
}

function times<T>(count: number, make: (index: number) => T): T[] {
  const made: T[] = [];
  while (made.length < count) made.push(make(made.length));
  return made;
}

// Bits and text

const widthOf = (limit: number): number => 32 - Math.clz32(limit | 1);
const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

class Reader {
  private readonly bytes: Uint8Array;
  private bit = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Reads as many bits as the limit needs. */
  code(limit: number): number {
    let code = 0;
    for (let done = 0, width = widthOf(limit); done < width; ) {
      const byte = this.bytes[this.bit >>> 3] ?? refuse("the data ends too soon");
      const count = Math.min(width - done, 8 - (this.bit & 7));
      code |= ((byte >>> (this.bit & 7)) & ((1 << count) - 1)) << done;
      done += count;
      this.bit += count;
    }
    return code >>> 0 <= limit ? code >>> 0 : refuse(`the code ${code >>> 0} is over ${limit}`);
  }

  align(): void {
    while (this.bit & 7) check(this.code(1) === 0, "the padding bits are not zero");
  }

  varint(): number {
    for (let value = 0, shift = 0; shift <= 28; shift += 7) {
      const byte = this.code(255);
      value += (byte & 127) * 2 ** shift;
      if (byte < 128) return (byte > 0 || shift === 0) && value < 2 ** 31 ? value : refuse("a number is malformed");
    }
    return refuse("a number is malformed");
  }

  take(length: number): Uint8Array {
    const from = this.bit >>> 3;
    check(length <= this.bytes.length - from, "the data ends too soon");
    this.bit += 8 * length;
    return this.bytes.subarray(from, from + length);
  }

  blob(): Uint8Array {
    return this.take(this.varint());
  }

  /** A variable value is not checked. */
  value(type: Type): Uint8Array {
    return type.limits.length > 0 ? pack(type, this.codes(type)) : this.blob();
  }

  codes(type: Type): number[] {
    return type.limits.map((limit) => this.code(limit));
  }

  end(): void {
    this.align();
    check(this.bit === 8 * this.bytes.length, "bytes are left over at the end");
  }
}

class Writer {
  private readonly bytes: number[] = [];
  private free = 0;

  code(code: number, limit: number): void {
    for (let done = 0, width = widthOf(limit); done < width; ) {
      const byte = this.free > 0 ? (this.bytes.pop() ?? 0) : 0;
      const room = this.free || 8;
      const count = Math.min(width - done, room);
      checkSize(this.bytes.push((byte | ((code >>> done) << (8 - room))) & 255));
      done += count;
      this.free = room - count;
    }
  }

  align(): void {
    this.free = 0;
  }

  varint(value: number): void {
    this.code(value < 128 ? value : (value & 127) | 128, 255);
    if (value >= 128) this.varint(value >>> 7);
  }

  blob(bytes: Uint8Array): void {
    this.varint(bytes.length);
    checkSize(this.bytes.length + bytes.length);
    for (const byte of bytes) this.bytes.push(byte);
  }

  value(type: Type, value: Uint8Array): void {
    if (type.limits.length === 0) this.blob(value);
    const input = new Reader(value);
    for (const limit of type.limits) this.code(input.code(limit), limit);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.bytes);
  }
}

function checkSize(bytes: number): void {
  check(bytes <= MAX_PAYLOAD, "a payload may have 65536 bytes at most");
}

function readAll<T>(bytes: Uint8Array, read: (input: Reader) => T): T {
  const input = new Reader(bytes);
  const result = read(input);
  input.end();
  return result;
}

function pack(type: Type, codes: number[]): Uint8Array {
  const out = new Writer();
  for (const [i, limit] of type.limits.entries()) out.code(codes[i] ?? 0, limit);
  return out.finish();
}

function compare(a: Uint8Array, b: Uint8Array): number {
  const at = a.findIndex((byte, i) => byte !== b[i]);
  return at < 0 ? a.length - b.length : (a[at] ?? 0) - (b[at] ?? -1);
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function toText(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    return refuse("the text is not UTF-8");
  }
}

function fromText(text: unknown): Uint8Array {
  check(typeof text === "string", "expected a string");
  check(!/\p{Cs}/u.test(text), "the text has half of a surrogate pair");
  return encoder.encode(text);
}

function toUuid(bytes: Uint8Array): string {
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Between a uuid's bytes as they are printed and as they are sent. */
const swapUuid = (bytes: Uint8Array): Uint8Array => Uint8Array.from(bytes, (_, i) => bytes[i ^ 7] ?? 0);

// Payloads

function readState(layout: Layout, payload: Uint8Array): State {
  checkSize(payload.length);
  return readAll(payload, (input) => {
    const state: State = { layout, redacted: layout.hasOwnerOnly && input.code(1) === 1, values: new Map() };
    const variable: Field[] = [];
    const readValue = (field: Field): void => {
      const value = blame(field.name, () => checked(field.type, input.value(field.type), field.maxLength));
      state.values.set(field, value);
    };
    const readGroup = (group: Group): void => {
      for (const field of shown(state, group)) {
        if (field.type.limits.length > 0) readValue(field);
        else variable.push(field);
      }
      for (const { optional, arms } of group.choices) {
        const first = optional || state.redacted ? 1 : 0;
        const arm = arms[input.code(first + arms.length - 1) - first];
        if (arm) readGroup(arm);
      }
    };
    readGroup(layout);
    input.align();
    variable.forEach(readValue);
    return state;
  });
}

function writeState(state: State): Uint8Array {
  const out = new Writer();
  const variable: Uint8Array[] = [];
  const given = (arm: Group): Field | undefined => arm.all.find((field) => state.values.has(field));
  const writeGroup = (group: Group): void => {
    for (const field of shown(state, group)) {
      const value = state.values.get(field) ?? field.byDefault ?? refuse(`the property ${field.name} is required`);
      if (field.type.limits.length > 0) out.value(field.type, value);
      else variable.push(value);
    }
    for (const { optional, arms } of group.choices) {
      const first = optional || state.redacted ? 1 : 0;
      const [arm, rival] = arms.filter(given);
      if (arm && rival) refuse(`${given(arm)?.name} and ${given(rival)?.name} are in different arms of one switch`);
      if (!arm && !first) refuse(`one of ${arms.map((each) => each.all[0]?.name).join(", ")} is required`);
      out.code(arm ? first + arms.indexOf(arm) : 0, first + arms.length - 1);
      if (arm) writeGroup(arm);
    }
  };
  if (state.layout.hasOwnerOnly) out.code(Number(state.redacted), 1);
  writeGroup(state.layout);
  out.align();
  for (const value of variable) out.blob(value);
  return out.finish();
}

function shown(state: State, group: Group): Field[] {
  return state.redacted ? group.fields.filter((field) => !field.ownerOnly) : group.fields;
}

function checkShown(state: State, field: Field): void {
  check(!(state.redacted && field.ownerOnly), "it is for the object's owner only, and this payload is redacted");
}

function split(type: Container, value: Uint8Array): Part[] {
  return readAll(value, (input) =>
    times(input.varint(), (): Part => {
      const part: Part = [type.kind === "map" ? input.blob() : NO_KEY, input.value(type.element)];
      if (type.kind === "map") input.align();
      return part;
    }),
  );
}

/** Converts each part as it goes, so that a result that is too large is refused early. */
function join<T>(type: Container, parts: [Uint8Array, T][], convert: (value: T) => Uint8Array): Uint8Array {
  const out = new Writer();
  out.varint(parts.length);
  for (const [index, [key, part]] of parts.entries()) {
    const value = blame(type.kind === "map" ? toText(key) : `${index}`, () => convert(part));
    if (type.kind === "map") out.blob(key);
    out.value(type.element, value);
    if (type.kind === "map") out.align();
  }
  return out.finish();
}

/** Returns a value once it is known to be one of its type. A fixed one was checked as it was read. */
function checked(type: Type, value: Uint8Array, maxLength = Infinity): Uint8Array {
  checkSize(value.length);
  let length = value.length;
  if (type.kind === "struct") {
    readState(type.layout, value);
  } else if (type.kind === "list" || type.kind === "map") {
    const parts = split(type, value);
    for (const [index, [key, part]] of parts.entries()) {
      const before = type.kind === "map" && parts[index - 1];
      check(!before || compare(before[0], key) < 0, "the keys of the map are repeated or out of order");
      blame(type.kind === "map" ? toText(key) : `${index}`, () => checked(type.element, part));
    }
    length = parts.length;
  } else if (type.kind === "string" || type.kind === "uri" || type.kind === "json") {
    const text = toText(value);
    if (type.kind === "uri") check(/^[!-~\x80-\uffff]+$/.test(text), "a URI is not empty, and has no space or control");
    if (type.kind === "json") checkJson(text);
    if (length > maxLength) length = [...text].length;
  }
  return length <= maxLength ? value : refuse(`its length is ${length}, and its max-length is ${maxLength}`);
}

function checkJson(text: string): void {
  try {
    JSON.parse(text);
  } catch {
    refuse("the JSON is malformed");
  }
  check(text.trim() !== "null", "a json value cannot be null");
  const open: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[[\]{}]|\d[\d.eE+-]*/g)) {
    if (string) {
      const content: string = JSON.parse(string);
      const keys = colon ? open[open.length - 1] : undefined;
      fromText(content);
      check(!keys?.has(content), "a key of a json value is repeated");
      keys?.add(content);
    } else if (token === "[" || token === "{") {
      check(open.push(new Set()) <= 64, "a json value may nest 64 deep at most");
    } else if (token === "]" || token === "}") {
      open.pop();
    } else {
      const fits = !/\D/.test(token) || Number.isFinite(Number(token));
      check(fits && token.replace(/\D/g, "").length <= 1000, "a number in a json value is too large or too long");
    }
  }
}

// Values

function toValues(state: State): Values {
  const entries = [...state.values]
    .sort(([a], [b]) => a.nid - b.nid)
    .map(([field, value]): [string, Value] => [field.key, toValue(field.type, value)]);
  return Object.fromEntries(state.redacted ? [...entries, ["$redacted", true]] : entries);
}

function fromValues(layout: Layout, values: unknown): State {
  check(Object.prototype.toString.call(values) === "[object Object]", "expected an object");
  const { $redacted, ...given } = values as Record<string, unknown>;
  const state: State = { layout, redacted: layout.hasOwnerOnly && $redacted === true, values: new Map() };
  for (const [key, value] of Object.entries(given)) {
    const field = layout.byKey.get(key) ?? refuse(`there is no property ${key}`);
    if (value === undefined || value === null) continue;
    blame(field.name, () => {
      checkShown(state, field);
      state.values.set(field, checked(field.type, fromValue(field.type, value), field.maxLength));
    });
  }
  return state;
}

function toValue(type: Type, value: Uint8Array): Value {
  const codes = new Reader(value).codes(type);
  const [code = 0, high = 0] = codes;
  switch (type.kind) {
    case "bool":
      return code === 1;
    case "color":
      return code;
    case "integer": {
      const unsigned = (BigInt(high) << 32n) | BigInt(code);
      const whole = type.signed ? BigInt.asIntN(type.bits, unsigned) : unsigned;
      return type.bits === 64 ? whole : Number(whole);
    }
    case "float32":
      return viewOf(value).getFloat32(0, true);
    case "float64":
      return viewOf(value).getFloat64(0, true);
    case "range":
      return (type.base + code * type.stride) / type.divisor;
    case "vector":
      return codes.map((each) => toValue(type.component, pack(type.component, [each])));
    case "quat":
      return type.bits === 32 ? times(4, (i) => viewOf(value).getFloat32(4 * i, true)) : toRotation(type.bits, codes);
    case "enum":
      return type.words[code] ?? "";
    case "uuid":
      return toUuid(swapUuid(value));
    case "bytes":
      return Uint8Array.from(value);
    case "list":
      return split(type, value).map(([, part]) => toValue(type.element, part));
    case "map":
      return new Map(split(type, value).map(([key, part]) => [toText(key), toValue(type.element, part)]));
    case "struct":
      return toValues(readState(type.layout, value));
    default:
      return toText(value);
  }
}

function fromValue(type: Type, value: unknown): Uint8Array {
  switch (type.kind) {
    case "bool":
      check(typeof value === "boolean", "expected a boolean");
      return pack(type, [Number(value)]);
    case "color":
      return pack(type, integerCodes(value, 32, false));
    case "integer":
      return pack(type, integerCodes(value, type.bits, type.signed));
    case "float32":
    case "range":
      return pack(type, [numberCode(type, value)]);
    case "float64": {
      check(typeof value === "number", "expected a number");
      const bytes = new Uint8Array(8);
      viewOf(bytes).setFloat64(0, value, true);
      return bytes;
    }
    case "vector":
    case "quat": {
      if (!Array.isArray(value) || value.length !== type.limits.length)
        refuse(`expected ${type.limits.length} numbers`);
      if (type.kind === "quat" && type.bits < 32)
        return pack(type, rotationCodes(type.bits, Array.from(value, narrow)));
      const codes = Array.from(value, (each) => numberCode(type.kind === "vector" ? type.component : type, each));
      return pack(type, codes);
    }
    case "enum":
      check(typeof value === "string", "expected a string");
      return type.words.includes(value) ? pack(type, [type.words.indexOf(value)]) : refuse(`the enum has no ${value}`);
    case "uuid":
      check(typeof value === "string" && /^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$/i.test(value), "expected a uuid");
      return swapUuid(Uint8Array.from(value.match(/\w\w/g) ?? [], (pair) => Number.parseInt(pair, 16)));
    case "bytes":
      check(value instanceof Uint8Array, "expected a Uint8Array");
      return value;
    case "list": {
      check(Array.isArray(value), "expected an array");
      const parts = Array.from(value, (part): [Uint8Array, unknown] => [NO_KEY, part]);
      return join(type, parts, (part) => fromValue(type.element, part));
    }
    case "map": {
      check(value instanceof Map, "expected a Map");
      const parts = Array.from(value, ([key, part]): [Uint8Array, unknown] => [fromText(key), part]);
      return join(type, parts.sort(byKey), (part) => fromValue(type.element, part));
    }
    case "struct":
      return writeState(fromValues(type.layout, value));
    default:
      return fromText(value);
  }
}

const byKey = ([a]: [Uint8Array, unknown], [b]: [Uint8Array, unknown]): number => compare(a, b);

function integerCodes(value: unknown, bits: number, signed: boolean): number[] {
  check(typeof value === "bigint" || Number.isSafeInteger(value), "expected a whole number");
  const whole = BigInt(value as bigint | number);
  const code = BigInt.asUintN(bits, whole);
  if (whole !== (signed ? BigInt.asIntN(bits, whole) : code)) refuse(`${whole} is outside the range of its type`);
  return [Number(code & 0xffffffffn), Number(code >> 32n)];
}

function narrow(value: unknown): number {
  check(typeof value === "number", "expected a number");
  check(Number.isFinite(Math.fround(value)) || !Number.isFinite(value), "it is too large for a float32");
  return Math.fround(value);
}

const scratch = new DataView(new ArrayBuffer(8));

function ulp(value: number): number {
  scratch.setFloat64(0, Math.abs(value));
  scratch.setBigUint64(0, scratch.getBigUint64(0) + 1n);
  return scratch.getFloat64(0) - Math.abs(value);
}

/** The code of a range, or else of a float32. */
function numberCode(type: Type, value: unknown): number {
  if (type.kind !== "range") {
    scratch.setFloat32(0, narrow(value));
    return scratch.getUint32(0);
  }
  check(typeof value === "number", "expected a number");
  const { min, max, steps } = type;
  if (value >= min && value <= max) return Math.floor((value - min) * (steps / (max - min)) + 0.5);
  // A bound such as 0.1 lies just outside the range once it has been a float32.
  const near = (bound: number): boolean => value === Math.fround(bound) || Math.abs(value - bound) <= 4 * ulp(bound);
  return near(min) ? 0 : near(max) ? steps : refuse(`${value} is outside the range ${min}..${max}`);
}

function rotationCodes(bits: number, rotation: number[]): number[] {
  const squares = rotation.reduce((sum, each) => sum + each * each, 0);
  check(squares > 0 && Number.isFinite(squares), "a rotation needs a finite length that is not zero");
  const sizes = rotation.map(Math.abs);
  const largest = sizes.indexOf(Math.max(...sizes));
  const middle = 2 ** (bits - 1) - 1;
  const scale = (middle / Math.SQRT1_2 / Math.sqrt(squares)) * Math.sign(rotation[largest] ?? 0);
  return [largest, ...rotation.filter((_, i) => i !== largest).map((each) => Math.trunc(each * scale + middle + 0.5))];
}

function toRotation(bits: number, [largest = 0, ...codes]: number[]): number[] {
  const steps = 2 ** bits - 2;
  const rotation = codes.map((code) => (code - steps / 2) * ((2 * Math.SQRT1_2) / steps));
  rotation.splice(largest, 0, Math.sqrt(Math.max(0, 1 - rotation.reduce((sum, each) => sum + each * each, 0))));
  return rotation.map(Math.fround);
}

// Deltas

const SET = 0;
const CLEAR = 1;

function editState(state: State, input: Reader, operations: number): Uint8Array {
  const changes = new Map<Field, Uint8Array | undefined>();
  for (let left = input.varint(); left > 0; left--) {
    const code = input.varint();
    const field = state.layout.all[Math.floor(code / operations)] ?? refuse("it names a property that is not there");
    blame(field.name, () => {
      check(!changes.has(field), "it is changed twice");
      const value = changed(field.type, state.values.get(field), code % operations, input);
      if (value) checkShown(state, field);
      changes.set(field, value && checked(field.type, value, field.maxLength));
    });
  }
  for (const [field, value] of changes) {
    for (const gone of displaced(state.layout, field, !value)) state.values.delete(gone);
    state.values.delete(field);
  }
  for (const [field, value] of changes) if (value) state.values.set(field, value);
  return writeState(state);
}

/** What goes with a change below a group: the field's own arm where it is cleared, and else the rival arms. */
function displaced(group: Group, field: Field, cleared: boolean): Field[] {
  for (const { arms } of group.choices) {
    const arm = arms.find((each) => each.all.includes(field));
    if (!arm) continue;
    if (cleared) return arm.fields.includes(field) ? arm.all : displaced(arm, field, true);
    return arms.flatMap((each) => (each === arm ? displaced(arm, field, false) : each.all));
  }
  return [];
}

/** Reads one change, and gives the value after it, which is yet to be checked. */
function changed(type: Type, before: Uint8Array | undefined, operation: number, input: Reader): Uint8Array | undefined {
  if (operation === CLEAR) return undefined;
  if (operation === SET) {
    const value = input.value(type);
    input.align();
    return value;
  }
  check(operation === 2, "there is no such operation");
  check(before !== undefined, "it is absent, so it cannot be edited");
  if (type.kind === "struct") return editState(readState(type.layout, before), input, 3);
  check(type.kind === "list" || type.kind === "map", "a value of its type cannot be edited");
  const edit = type.kind === "list" ? editList : editMap;
  return join(type, edit(type.element, split(type, before), input), (part) => part);
}

function editList(element: Type, parts: Part[], input: Reader): Part[] {
  for (let left = input.varint(), last = -1; left > 0; left--) {
    const code = input.varint();
    const index = Math.floor(code / 3);
    check(index > last, "its changes are repeated or out of order");
    last = index;
    const value = changed(element, parts[index]?.[1], code % 3, input);
    check(!value || index <= parts.length, "it sets an element beyond the end of the list");
    if (value) parts[index] = [NO_KEY, value];
    else parts.splice(index);
  }
  return parts;
}

function editMap(element: Type, parts: Part[], input: Reader): Part[] {
  const entries = new Map(parts.map((part) => [toText(part[0]), part]));
  let last: Uint8Array | undefined;
  for (let left = input.varint(); left > 0; left--) {
    const key = input.blob();
    check(!last || compare(last, key) < 0, "its changes are repeated or out of order");
    last = key;
    const value = changed(element, entries.get(toText(key))?.[1], input.varint(), input);
    if (value) entries.set(toText(key), [key, value]);
    else entries.delete(toText(key));
  }
  return [...entries.values()].sort(byKey);
}

// Other versions

function projectState(layout: Layout, sent: State): Uint8Array {
  const state: State = { layout, redacted: sent.redacted && layout.hasOwnerOnly, values: new Map() };
  for (const [theirs, value] of sent.values) {
    const ours = layout.byNid.get(theirs.nid);
    if (!ours || (state.redacted && ours.ownerOnly)) continue;
    blame(ours.name, () => {
      check(ours.meaning === theirs.meaning, "it was sent with another semantic or href");
      state.values.set(ours, checked(ours.type, convert(ours.type, theirs.type, value), ours.maxLength));
    });
  }
  return writeState(state);
}

function convert(ours: Type, theirs: Type, value: Uint8Array): Uint8Array {
  const both = (...kinds: Type["kind"][]): boolean => kinds.includes(ours.kind) && kinds.includes(theirs.kind);
  if (ours.kind === "struct" && theirs.kind === "struct") {
    return projectState(ours.layout, readState(theirs.layout, value));
  }
  if ("element" in ours && "element" in theirs && ours.kind === theirs.kind) {
    return join(ours, split(theirs, value), (part) => convert(ours.element, theirs.element, part));
  }
  if (ours.kind === "enum" && theirs.kind === "enum") {
    const word = toValue(theirs, value) as string;
    return fromValue(ours, ours.words.includes(word) ? word : (ours.fallback ?? word));
  }
  if (ours.name === theirs.name || both("string", "bytes")) return value;
  if (both("integer") || both("quat")) return fromValue(ours, toValue(theirs, value));
  if (ours.kind === "vector" && theirs.kind === "vector" && ours.limits.length === theirs.limits.length) {
    const numbers = (toValue(theirs, value) as number[]).map((each) => carry(ours.component, theirs.component, each));
    return fromValue(ours, numbers);
  }
  if (ours.kind !== "integer" && both("integer", "float32", "float64", "range")) {
    return fromValue(ours, carry(ours, theirs, Number(toValue(theirs, value))));
  }
  return refuse(`it is ${ours.name}, but was sent as ${theirs.name}`);
}

/** A number with no rounding error past the sender's bounds, and with no tolerance at the reader's. */
function carry(ours: Type, theirs: Type, sent: number): number {
  const value = theirs.kind === "range" ? Math.max(theirs.min, Math.min(theirs.max, sent)) : sent;
  if (ours.kind === "range" && !(value >= ours.min && value <= ours.max)) refuse(`${value} is outside ${ours.name}`);
  return value;
}

// Tables

/** The types that have no parameter, by code. */
const PLAIN: Type[] = [
  { kind: "bool", name: "bool", limits: [1] },
  ...[true, false].flatMap((signed) =>
    [8, 16, 32, 64].map((bits): Type => {
      const limits = bits === 64 ? [U32, U32] : [2 ** bits - 1];
      return { kind: "integer", name: `${signed ? "" : "u"}int${bits}`, limits, bits, signed };
    }),
  ),
  { kind: "float32", name: "float32", limits: [U32] },
  { kind: "float64", name: "float64", limits: [U32, U32] },
  { kind: "color", name: "color", limits: [U32] },
  { kind: "uuid", name: "uuid", limits: [U32, U32, U32, U32] },
  { kind: "bytes", name: "bytes", limits: [] },
  { kind: "string", name: "string", limits: [] },
  ...["mesh", "animation", "sound"].map((name): Type => ({ kind: "uri", name, limits: [] })),
  { kind: "json", name: "json", limits: [] },
];
const BUILT_IN = [...PLAIN.map((type) => type.name), "range", "vec2", "vec3", "quat", "enum", "list", "map"];
const WORD = /^[\p{L}\p{Nd}\p{Mn}\p{Mc}_.\u200c-\u200d-]+$/u;
const NOT_NORMAL = "it is not in normal form";

const lowestNid = (group: Group): number => Math.min(...group.all.map((field) => field.nid));
const canBeEmpty = (group: Group): boolean => group.fields.length === 0 && group.choices.every((each) => each.optional);

function checkAscending<T extends number | string>(values: T[]): void {
  const ascending = values.every((value, i) => i === 0 || (values[i - 1] as T) < value);
  check(ascending, NOT_NORMAL);
}

/** The names in and below a group. Only the arms of one choice may share a name. */
function namesOf(group: Group): string[] {
  const below = group.choices.flatMap(({ arms }) => [...new Set(arms.flatMap(namesOf))]);
  const names = [...group.fields.map((field) => field.name), ...below];
  check(new Set(names).size === names.length, "two properties share a name");
  return names;
}

/** Holds a table to the limits, the rules of the language and the normal form. */
class TableReader {
  private readonly input: Reader;
  private readonly keys: Keys;
  private readonly format: number;
  private readonly structs: (Type & { layout: Layout })[] = [];
  private needsFormat2 = false;
  private properties = 0;
  private textBytes = 0;

  constructor(vwt: Uint8Array, keys: Keys) {
    check(vwt.length > 8 && viewOf(vwt).getUint32(0) === 0x89565754, "it does not start with the .vwt signature");
    check(vwt.length <= 131072, "a table may have 131072 bytes at most");
    this.format = viewOf(vwt).getUint8(4);
    check(this.format === 1 || this.format === 2, `it has format version ${this.format}, and only 1 and 2 are known`);
    check(crc32(vwt.subarray(0, -4)) === viewOf(vwt).getUint32(vwt.length - 4, true), "its checksum is wrong");
    this.input = new Reader(vwt.subarray(5, -4));
    this.keys = keys;
  }

  read(): { id: string; version: string; format: number; root: Layout } {
    const versions = viewOf(this.input.take(4));
    check(versions.getUint16(2) <= versions.getUint16(0), "compatible is newer than version");
    const id = this.uri();
    const interfaces = this.list(64, () => {
      const uri = this.uri() || refuse("an interface has no URI");
      this.flag();
      return uri;
    });
    checkAscending(interfaces);
    this.textBytes += Math.max(0, interfaces.length - 1);
    if (this.format === 2) this.list(1024, () => this.struct());
    const root = this.layout("");
    this.input.end();
    this.checkStructs(root);
    check(this.textBytes <= 81920, "its names, URIs, enum values and defaults are too long");
    check(this.needsFormat2 === (this.format === 2), NOT_NORMAL);
    return { id, version: `${versions.getUint8(0)}.${versions.getUint8(1)}`, format: this.format, root };
  }

  /** Defaults are checked last, once the structs that they may hold are known not to nest without bound. */
  private checkStructs(root: Layout): void {
    const used = new Set<Layout>();
    let expanded = 0;
    const visit = (layout: Layout, level: number): void => {
      expanded += layout.all.length;
      check(level <= 16 && expanded <= 16384, "its structs nest too deeply, or are used too often");
      for (const { type } of layout.all) {
        const inner = "element" in type ? type.element : type;
        if (inner.kind === "struct") visit(inner.layout, level + 1);
      }
      used.add(layout);
    };
    visit(root, 0);
    const inOrder = [...used].every((layout, i) => layout === (this.structs[i]?.layout ?? root));
    check(inOrder, NOT_NORMAL);
    for (const { name, type, byDefault, maxLength } of [...used].flatMap((layout) => layout.all)) {
      if (byDefault) blame(`the default of ${name}`, () => checked(type, byDefault, maxLength));
    }
  }

  private struct(): void {
    const name = this.name();
    check(!BUILT_IN.includes(name) && this.structs.every((each) => each.name !== name), "a struct's name is taken");
    const layout = this.layout(`${name}#`);
    check(layout.all.length > 0, "a struct has no property");
    this.structs.push({ kind: "struct", name, limits: [], layout });
    this.needsFormat2 = true;
  }

  private layout(prefix: string): Layout {
    const group = this.group(0);
    const byNid = new Map(group.all.map((field) => [field.nid, field]));
    check(byNid.size === group.all.length, "two properties share a nid");
    namesOf(group);
    for (const field of group.all) {
      const shared = group.all.some((other) => other !== field && other.name === field.name);
      field.key = this.keys[prefix + field.nid] ?? (shared ? `${field.name}#${field.nid}` : field.name);
    }
    const byKey = new Map(group.all.map((field) => [field.key, field]));
    return { ...group, byNid, byKey, hasOwnerOnly: group.all.some((field) => field.ownerOnly) };
  }

  private group(depth: number): Group {
    check(depth <= 32, "groups may nest 32 deep at most");
    const fields = this.list(1024, () => this.field());
    const choices = this.list(1024, () => {
      const optional = this.flag();
      const arms = this.list(1024, () => this.group(depth + 1));
      const hollow = arms.some((arm) => arm.fields.length === 0 && arm.choices.length < 2);
      check(!hollow && arms.length > 0, NOT_NORMAL);
      check(arms.some(canBeEmpty) ? optional && arms.length > 1 : optional || arms.length > 1, NOT_NORMAL);
      checkAscending(arms.map(lowestNid));
      return { optional, arms };
    });
    checkAscending(fields.map((field) => field.nid));
    checkAscending(choices.map(({ arms }) => Math.min(...arms.map(lowestNid))));
    return { fields, choices, all: [...fields, ...choices.flatMap(({ arms }) => arms.flatMap((arm) => arm.all))] };
  }

  private field(): Field {
    check(++this.properties <= 1024, "a schema may have 1024 properties at most");
    const nid = this.input.varint() || refuse("a nid is 1 or more");
    const name = this.name();
    const meaning = `${this.uri()} ${this.uri()}`;
    const type = this.type(0);
    const [flags, length, lone] =
      this.format === 2 ? [this.input.code(255), this.input.varint(), this.input.blob()] : [0, 0, NO_KEY];
    check(flags <= 3, NOT_NORMAL);
    check(length === 0 || (length <= 65535 && type.limits.length === 0 && type.kind !== "struct"), "bad max-length");
    this.needsFormat2 ||= flags + length + lone.length > 0;
    this.textBytes += lone.length;
    const byDefault = lone.length > 0 ? Uint8Array.from(readAll(lone, (input) => input.value(type))) : undefined;
    return {
      nid,
      name,
      key: name,
      meaning,
      type,
      ownerOnly: flags % 2 === 1,
      maxLength: length || Infinity,
      byDefault,
    };
  }

  private type(depth: number): Type {
    check(depth <= 2, "types nest too deeply");
    const code = this.input.code(255);
    this.needsFormat2 ||= code > 68;
    switch (code) {
      case 64: {
        const view = viewOf(this.input.take(20));
        return range(view.getFloat64(0, true), view.getFloat64(8, true), view.getUint32(16, true));
      }
      case 65: {
        const size = this.input.code(255);
        const component = this.type(depth + 1);
        check((size === 2 || size === 3) && ["float32", "range"].includes(component.kind), "a vector is malformed");
        const limits = times(size, () => component.limits).flat();
        return { kind: "vector", name: `vec${size} of ${component.name}`, limits, component };
      }
      case 66: {
        const bits = this.input.code(255);
        check(bits === 32 || (bits >= 4 && bits <= 20), "a quat has 4 to 20 bits for a component, or 32");
        const limits = bits === 32 ? [U32, U32, U32, U32] : [3, ...times(3, () => 2 ** bits - 2)];
        return { kind: "quat", name: `quat(${bits} bits)`, limits, bits };
      }
      case 67:
      case 71: {
        const words = this.list(1024, () => this.word());
        check(words.length > 0, "an enum has no value");
        checkAscending(words);
        this.textBytes += 2 * (words.length - 1);
        const fallback = code === 67 ? undefined : (words[this.input.varint()] ?? refuse("a fallback is no value"));
        return { kind: "enum", name: "enum", limits: [words.length - 1], words, fallback };
      }
      case 68:
      case 69: {
        const kind = code === 68 ? "list" : "map";
        const element = this.type(depth + 1);
        check(!("element" in element), "a list or a map cannot hold lists or maps");
        return { kind, name: kind, limits: [], element };
      }
      case 70:
        return this.structs[this.input.varint()] ?? refuse("it names a struct that is not there");
      default:
        return PLAIN[code] ?? refuse(`unknown type code ${code}`);
    }
  }

  private list<T>(most: number, read: () => T): T[] {
    const count = this.input.varint();
    return count <= most ? times(count, read) : refuse(`it declares ${count} of something, and the limit is ${most}`);
  }

  private flag(): boolean {
    const byte = this.input.code(255);
    check(byte <= 1, NOT_NORMAL);
    return byte === 1;
  }

  private text(most: number, pattern: RegExp): string {
    const bytes = this.input.blob();
    const text = toText(bytes);
    this.textBytes += bytes.length;
    check(text.length <= most && pattern.test(text), "a name or a URI is malformed");
    return text;
  }

  private uri(): string {
    return this.text(2048, /^[^\p{Z}\p{Cc}]*$/u);
  }

  private word(): string {
    return this.text(128, WORD);
  }

  private name(): string {
    const name = this.word();
    check(/^[\p{L}_]/u.test(name), "a name must start with a letter or '_'");
    return name;
  }
}

function range(min: number, max: number, steps: number): Type {
  check(min < max && min >= -1e15 && max <= 1e15 && steps > 0, "a range is malformed");
  check((max - min) / steps >= Math.max(1e-15, 8 * ulp(Math.max(-min, max))), "the steps of a range are too small");
  check(!Object.is(min, -0) && !Object.is(max, -0), NOT_NORMAL);
  const [low, lowScale] = shortestDecimal(min);
  const [high, highScale] = shortestDecimal(max);
  const scale = Math.max(0, lowScale, highScale);
  const decimals = Math.min(20, scale);
  const span = high * 10n ** BigInt(scale - highScale) - low * 10n ** BigInt(scale - lowScale);
  const base = Number(`${low * BigInt(steps)}e${decimals - lowScale}`);
  const stride = Number(`${span}e${decimals - scale}`);
  const divisor = Number(`${steps}e${decimals}`);
  const name = `range(${min}..${max} in ${steps} steps)`;
  return { kind: "range", name, limits: [steps], min, max, steps, base, stride, divisor };
}

/** A number's digits, and how many of them follow the point. */
function shortestDecimal(value: number): [digits: bigint, scale: number] {
  const [mantissa = "", exponent = ""] = value.toExponential().split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), fraction.length - Number(exponent)];
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

function fingerprint(vwt: Uint8Array): string {
  const marked = (byte: number, i: number): number =>
    i === 6 ? (byte & 15) | 128 : i === 8 ? (byte & 63) | 128 : byte;
  return toUuid(sha256(vwt).subarray(0, 16).map(marked));
}

/** Web Crypto has this too, but only as a promise, and not on a page that came by plain HTTP. */
function sha256(bytes: Uint8Array): Uint8Array {
  const primes: number[] = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  const fraction = (root: number): number => ((root % 1) * 2 ** 32) | 0;
  const turn = (word: number, by: number): number => (word >>> by) | (word << (32 - by));
  const constants = primes.map(Math.cbrt).map(fraction);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  padded.set(bytes);
  padded[bytes.length] = 128;
  viewOf(padded).setUint32(padded.length - 4, 8 * bytes.length);
  let hash = primes.slice(0, 8).map(Math.sqrt).map(fraction);
  for (let block = 0; block < padded.length; block += 64) {
    const words = times(16, (i) => viewOf(padded).getInt32(block + 4 * i));
    let state = hash;
    for (const constant of constants) {
      const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
      const [word = 0, x = 0, y = 0, z = 0] = [words[0], words[1], words[14], words[9]];
      const t = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + word;
      const u = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      state = [(t + u) | 0, a, b, c, (d + t) | 0, e, f, g];
      words.shift();
      words.push((word + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + z + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10))) | 0);
    }
    hash = hash.map((word, i) => (word + (state[i] ?? 0)) | 0);
  }
  return Uint8Array.from(hash.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}
