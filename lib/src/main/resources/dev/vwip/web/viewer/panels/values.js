// JSON values, set out for people.

import { h } from "../dom.js";
import { isRecord } from "../world.js";

/** A peer chooses how large and how deep a value is, and the page must stay quick. */
const MOST_ENTRIES = 100;
const MOST_DEPTH = 6;
const LONGEST_TEXT = 2000;

const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** A value on one line. @param {unknown} value @returns {string} */
export function brief(value) {
  if (value === undefined || value === null) return "none";
  if (isVector(value)) return value.map(brief).join(", ");
  const text = typeof value === "string" ? value || '""' : JSON.stringify(value);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

/** @param {unknown} value @returns {value is number[]} */
function isVector(value) {
  return Array.isArray(value) && value.length > 0 && value.length <= 4 && value.every(Number.isFinite);
}

/**
 * A list of names and values.
 *
 * @param {object} values a value may also be a node, which is shown as it is
 * @param {string[]} [fresh] the paths that have just changed
 * @param {string[]} [above] the path that leads here
 */
export function valueList(values, fresh = [], above = []) {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  const list = h("dl", "values");
  for (const [key, value] of entries.slice(0, MOST_ENTRIES)) {
    const path = [...above, key];
    const compound = isRecord(value) || (Array.isArray(value) && !isVector(value));
    const nested = compound && !(value instanceof Node) && Object.keys(value).length > 0 && path.length < MOST_DEPTH;
    const look = `${nested ? "nested" : ""} ${fresh.includes(path.join(".")) ? "fresh" : ""}`;
    list.append(
      h("dt", look, ...key.split(/(?<=_)/).flatMap((word) => [word, h("wbr")])),
      h("dd", look, nested ? valueList(value, fresh, path) : leaf(value)),
    );
  }
  if (entries.length > MOST_ENTRIES) list.append(h("dt", "nested", `and ${entries.length - MOST_ENTRIES} more`));
  return list;
}

/** @param {unknown} value */
function leaf(value) {
  if (value instanceof Node) return value;
  const text = brief(value);
  if (!/^#[0-9a-f]{6}([0-9a-f]{2})?$/i.test(text)) return h("bdi", ID.test(text) ? "id" : "", text);
  const swatch = h("span", "swatch");
  swatch.style.background = text;
  return h("span", {}, swatch, text);
}
