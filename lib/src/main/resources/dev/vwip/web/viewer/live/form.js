// A form made from a schema. The bubble checks what it gives, and its errors name the property.

import { button, closeButton, fill, h } from "../dom.js";
import { isRecord, propertiesOf } from "../world.js";

/**
 * @typedef {import("../world.js").Json} Json
 * @typedef {import("../world.js").Schema} Schema
 * @typedef {import("../world.js").Group} Group
 * @typedef {import("../../client.js").ValueType & {name: string}} Field
 */

/**
 * @template [Value=Json]
 * @typedef {{element: HTMLElement, read: () => Value}} Editor
 */

/** @typedef {Editor<Record<string, Json>>} StateEditor */

/** A label beside its control. @param {string | Node} label @param {Node} control @param {string} [help] */
export function field(label, control, help) {
  return h("div", "field", h("span", {}, label), h("div", {}, control, help && h("small", {}, help)));
}

/** @param {Schema} schema @param {Record<string, Json>} state @returns {StateEditor} */
export function stateEditor(schema, state) {
  return groupEditor(schema, schema, state);
}

/** @param {Schema} schema @param {Group} group @param {Record<string, unknown>} values @returns {StateEditor} */
function groupEditor(schema, group, values) {
  const parts = [
    ...group.properties.filter(isWritable).map((property) => {
      const { element, read } = propertyEditor(schema, property, values);
      return { element: field(property.name, element, property.doc), read };
    }),
    ...group.choices
      .filter((choice) => choice.arms.flatMap(propertiesOf).some(isWritable))
      .map((choice) => choiceEditor(schema, choice, values)),
  ];
  return {
    element: h("fieldset", {}, ...parts.map((part) => part.element)),
    read: () => Object.fromEntries(parts.flatMap((part) => Object.entries(part.read()))),
  };
}

/** @param {import("../world.js").Property} property */
function isWritable(property) {
  return property.writer !== "bubble";
}

/** @param {Schema} schema @param {import("../world.js").Property} property @param {Record<string, unknown>} values @returns {StateEditor} */
function propertyEditor(schema, property, values) {
  const value = Object.hasOwn(values, property.name) ? values[property.name] : property.default;
  const { element, read } = valueEditor(schema, property, value);
  return { element, read: () => ({ [property.name]: read() }) };
}

/**
 * An optional group has a tick box, and a choice among several has a list of them.
 *
 * @param {Schema} schema @param {Group["choices"][number]} choice @param {Record<string, unknown>} values
 * @returns {StateEditor}
 */
function choiceEditor(schema, { optional, arms }, values) {
  const names = arms.map((arm) => propertiesOf(arm).map((property) => property.name));
  const shares = names.map((own) => own.filter((name) => Object.hasOwn(values, name)).length);
  const present = Math.max(...shares) > 0 || !optional ? shares.indexOf(Math.max(...shares)) : -1;
  const editors = arms.map((arm) => {
    const [only, ...others] = propertiesOf(arm);
    return only && !others.length ? propertyEditor(schema, only, values) : groupEditor(schema, arm, values);
  });
  const tick = h("input", { type: "checkbox", checked: present === 0, ariaLabel: `Set ${names[0]?.join(", ")}` });
  const options = names.map((own, i) => h("option", { value: String(i) }, own.join(", ")));
  const list = h("select", { ariaLabel: "Which" }, optional && h("option", { value: "-1" }, "none"), ...options);
  list.value = String(present);
  const ticked = optional && arms.length === 1;
  const chosen = () => editors[ticked ? (tick.checked ? 0 : -1) : Number(list.value)];
  const place = h("fieldset");
  const show = () => fill(place, chosen()?.element ?? h("div", "inputs dim", "not set"));
  tick.onchange = list.onchange = show;
  show();
  const label = ticked ? h("label", "inputs", tick, names[0]?.join(", ")) : list;
  return { element: field(label, place), read: () => chosen()?.read() ?? {} };
}

/** @param {Schema} schema @param {Field} type @param {unknown} value @returns {Editor} */
function valueEditor(schema, type, value) {
  const struct = schema.structs[type.struct ?? ""];
  if (struct) return groupEditor(schema, struct, isRecord(value) ? value : {});
  if (type.of && ["list", "map"].includes(type.type)) return collectionEditor(schema, type, type.of, value);
  const size = { vec2: 2, vec3: 3, quat: 4 }[type.type];
  if (size) return vectorEditor(type.name, Array.isArray(value) ? value : [0, 0, 0, 1].slice(0, size));
  const { element, read } = scalarEditor(type, value);
  element.ariaLabel = type.name;
  return { element: h("div", "inputs", element), read };
}

/** @param {string} name @param {unknown[]} values @returns {Editor<Json[]>} */
export function vectorEditor(name, values) {
  const parts = values.map((value, i) => {
    const part = scalarEditor({ name, type: "float32" }, value);
    part.element.ariaLabel = `${name} ${"xyzw"[i]}`;
    return part;
  });
  return {
    element: h("div", "inputs", ...parts.map((part) => part.element)),
    read: () => parts.map((part) => part.read()),
  };
}

/** @param {Field} type @param {unknown} value @returns {Editor} */
function scalarEditor({ type, name, values, min, max }, value) {
  if (type === "bool") {
    const element = h("input", { type: "checkbox", checked: value === true });
    return { element, read: () => element.checked };
  }
  if (values) {
    const element = h("select", {}, ...values.map((word) => h("option", { selected: word === value }, word)));
    return { element, read: () => element.value };
  }
  if (type === "color") {
    const whole = String(value ?? "#ffffff");
    const element = h("input", { type: "color", value: whole.slice(0, 7) });
    return { element, read: () => element.value + whole.slice(7) };
  }
  if (type === "json") {
    const element = h("textarea", { value: JSON.stringify(value ?? {}) });
    return { element, read: () => parsed(name, element.value) };
  }
  if (!/^(u?int|float|range)/.test(type)) {
    const element = h("input", { value: String(value ?? ""), placeholder: type, autocomplete: "off" });
    if (type === "mesh" || type === "animation") element.setAttribute("list", "assets");
    return { element, read: () => element.value };
  }
  const element = h("input", { value: String(value ?? min ?? 0), required: true, autocomplete: "off" });
  if (min !== undefined) Object.assign(element, { type: "number", min, max, step: "any" });
  return { element, read: () => numberIn(element.value.trim(), type.includes("int")) };
}

/** A long integer stays exact, and what is no number goes as it is, for the bubble to explain. @param {string} text @param {boolean} whole */
function numberIn(text, whole) {
  if (whole && /^-?\d+$/.test(text)) return BigInt(text);
  return text && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** @param {string} name @param {string} text @returns {Json} */
function parsed(name, text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${name}: this is not JSON`);
  }
}

/** @param {Schema} schema @param {Field} type @param {import("../../client.js").ValueType} of @param {unknown} value @returns {Editor} */
function collectionEditor(schema, { type, name }, of, value) {
  /** @type {Set<{key: HTMLInputElement, editor: Editor}>} */
  const entries = new Set();
  const rows = h("div");
  /** @param {string} text @param {unknown} [item] */
  const add = (text, item) => {
    const key = h("input", { value: text, placeholder: "key", ariaLabel: `${name} key` });
    const entry = { key, editor: valueEditor(schema, { ...of, name }, item) };
    const remove = closeButton(`Remove from ${name}`, () => entries.delete(entry) && row.remove());
    const row = h("div", "inputs entry", type === "map" && key, entry.editor.element, remove);
    entries.add(entry);
    rows.append(row);
  };
  for (const [key, item] of Object.entries(value ?? {})) add(key, item);
  const more = button(`Add to ${name}`, () => add(""), "link");
  const read = () => {
    if (type === "list") return [...entries].map(({ editor }) => editor.read());
    const map = new Map([...entries].map(({ key, editor }) => [key.value, editor.read()]));
    if (map.size < entries.size) throw new Error(`${name}: a key is there twice`);
    return Object.fromEntries(map);
  };
  return { element: h("div", {}, rows, h("div", "inputs", more)), read };
}

/** What turns one state into another, where null clears. @param {Record<string, Json>} before @param {Record<string, Json>} after */
export function changesTo(before, after) {
  /** @param {Json | undefined} value */
  const text = (value) => JSON.stringify(value, (_key, part) => (typeof part === "bigint" ? `${part}n` : part));
  const changed = Object.keys({ ...before, ...after }).filter((key) => text(before[key]) !== text(after[key]));
  return Object.fromEntries(changed.map((key) => [key, after[key] ?? null]));
}
