// Answers the conformance runner's requests with the generated TypeScript. ConformanceCases describes them.
import { BadInputError, type Codec, Table } from "./vwip.js";

declare const require: (path: string) => Record<string, unknown>;
declare const console: { log(line: string): void };
declare const Buffer: {
  from(data: string | Uint8Array, encoding?: string): Uint8Array & { toString(as: string): string };
};

const tables = new Map<string, Table>();
const table = (id: string): Table => tables.get(id) as Table;
const hex = (data: string | Uint8Array): string => Buffer.from(data).toString("hex");
const bytes = (digits: string): Uint8Array => Buffer.from(digits, "hex");

function codec(id: string): Codec<unknown> {
  const [stem = "", type = ""] = id.split(":");
  return require(`./${stem}.js`)[type] as Codec<unknown>;
}

function dump(value: unknown): string {
  if (typeof value === "number") {
    return Number.isNaN(value) ? "NaN" : hex(new Uint8Array(Float64Array.of(value).buffer).reverse());
  }
  if (typeof value === "string") return `s${hex(value)}`;
  if (typeof value !== "object" || value === null) return `${value}`;
  if (value instanceof Uint8Array) return `b${hex(value)}`;
  const parts: unknown[] = value instanceof Map ? [...value].flat() : Object.values(value);
  return `[${parts.map(dump).join(",")}]`;
}

function answer([operation, id = "", first = "", second = ""]: string[]): string {
  switch (operation) {
    case "table":
      tables.set(id, new Table(bytes(first)));
      return table(id).fingerprint;
    case "apply":
      return hex(table(id).apply(bytes(first), bytes(second)));
    case "project":
      return hex(table(id).project(table(first), bytes(second)));
    case "decode":
      return dump(codec(id).decode(bytes(first)));
    case "decodeFrom":
      return dump(codec(id).decodeFrom(table(first), bytes(second)));
    case "recode":
      return hex(codec(id).encode(codec(id).decode(bytes(first))));
    default:
      return hex(codec(id).encode({}));
  }
}

const read = require("node:fs").readFileSync as (file: number, encoding: string) => string;
for (const line of read(0, "utf8").split("\n").slice(0, -1)) {
  try {
    console.log(answer(line.split(" ")));
  } catch (error) {
    console.log(error instanceof BadInputError ? "refused" : `${error}`);
  }
}
