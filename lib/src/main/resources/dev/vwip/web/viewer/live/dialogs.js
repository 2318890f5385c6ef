// The dialogs of a live bubble. Each stays open, with the reason, until what it asks for has succeeded.

import { button, fill, h } from "../dom.js";
import { sentence } from "../shell.js";
import { nameOf } from "../world.js";
import { changesTo, field, stateEditor, vectorEditor } from "./form.js";

/**
 * @typedef {import("../../client.js").Client} Client
 * @typedef {import("../../client.js").Info} Info
 * @typedef {import("../../client.js").Vec3} Vec3
 * @typedef {import("../world.js").World} World
 * @typedef {import("../world.js").WorldObject} WorldObject
 */

/** @param {string} title @param {string} verb @param {import("../dom.js").Child[]} fields @param {() => Promise<unknown>} submit */
function ask(title, verb, fields, submit) {
  const problem = h("p", { className: "problem", role: "alert" });
  const confirm = h("button", { type: "submit", className: "primary" }, verb);
  const cancel = button("Cancel", () => dialog.close());
  const form = h("form", {}, h("h2", {}, title), ...fields, problem, h("div", "buttons", cancel, confirm));
  const dialog = h("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      fill(problem, sentence(error));
      confirm.disabled = false;
      dialog.scrollTop = dialog.scrollHeight;
    }
  };
  document.body.appendChild(dialog).showModal();
}

/** @param {string} ariaLabel @param {string} value */
function textBox(ariaLabel, value, required = true) {
  return h("input", { ariaLabel, value, required, autocomplete: "off" });
}

/** @param {string} label @param {HTMLElement} control */
function line(label, control) {
  return field(label, h("div", "inputs", control));
}

/** Offers the meshes that are in use to the fields that take an asset. @param {World} world */
function assetList(world) {
  const names = new Set([...world.objects.values()].map((object) => world.appearanceOf(object).mesh).filter(Boolean));
  return h("datalist", { id: "assets" }, ...[...names].slice(0, 200).map((value) => h("option", { value })));
}

/** A choice among the bubble's schemas, with the form of the chosen one. @param {Info} info @param {Client} client @param {World} world */
function schemaChooser(info, client, world) {
  const options = info.schemas.map(({ name }) => h("option", { value: name }, name));
  const choice = h("select", { ariaLabel: "Schema" }, h("option", { value: "" }, "None: a plain shape"), ...options);
  const place = h("div");
  /** @type {{schema: string, editor: import("./form.js").StateEditor} | undefined} */
  let shown;
  choice.onchange = async () => {
    const schema = choice.value;
    const described = schema ? await client.schema(schema) : undefined;
    if (schema !== choice.value) return;
    shown = described && { schema, editor: stateEditor(described, {}) };
    fill(place, shown?.editor.element);
  };
  return {
    element: options.length > 0 && h("div", {}, line("Schema", choice), place, assetList(world)),
    read: () => shown && { schema: shown.schema, state: shown.editor.read() },
  };
}

/** @param {string} bubble @param {(name: string, secret: string) => Promise<void>} logIn */
export function askLogin(bubble, logIn) {
  const name = h("input", { ariaLabel: "Name", required: true, autocomplete: "username" });
  const secret = h("input", { ariaLabel: "Password", type: "password", autocomplete: "current-password" });
  const warning = !isSecureContext && h("p", "problem", "This page is not encrypted, and the password will not be.");
  const fields = [line("Name", name), line("Password", secret), warning];
  ask(`Log in to ${bubble}`, "Log in", fields, () => logIn(name.value.trim(), secret.value));
}

/**
 * @param {Info} info @param {Client} client @param {World} world
 * @param {string} known the name that the user logged in with, or empty
 * @param {(who: import("../../client.js").Join) => Promise<void>} join
 */
export function askJoin(info, client, world, known, join) {
  const name = Object.assign(textBox("Name", known), { readOnly: known !== "" });
  const chooser = schemaChooser(info, client, world);
  const fields = [
    h("p", "dim", "You get an avatar, and see what is within its awareness."),
    line("Name", name),
    chooser.element,
  ];
  ask(`Join ${info.bubble.name}`, "Join", fields, async () => join({ ...chooser.read(), name: name.value.trim() }));
}

/** @param {Info} info @param {Client} client @param {World} world @param {Vec3} near */
export function askCreate(info, client, world, near) {
  const name = textBox("Name", "");
  const at = vectorEditor("Location", near);
  const chooser = schemaChooser(info, client, world);
  ask("New object", "Create", [line("Name", name), field("Location", at.element), chooser.element], async () => {
    world.select(await client.inject({ ...chooser.read(), name: name.value, at: /** @type {Vec3} */ (at.read()) }));
  });
}

/** Sends only what the user has changed. @param {Client} client @param {World} world @param {WorldObject} object */
export async function askEdit(client, world, object) {
  const state = object.schema ? stateEditor(await client.schema(object.schema), object.state) : undefined;
  const name = textBox("Name", object.name, false);
  const at = vectorEditor("Location", object.location);
  const text = !state && !object.payload ? textBox("Text", object.text ?? "", false) : undefined;
  const read = () => ({ name: name.value, at: at.read(), text: text?.value ?? "" });
  const before = { attributes: read(), state: state?.read() ?? {} };
  const fields = [line("Name", name), field("Location", at.element), text && line("Text", text), state?.element];
  ask(`Edit ${nameOf(object)}`, "Save", [...fields, assetList(world)], async () => {
    const changes = state && { state: changesTo(before.state, state.read()) };
    await client.modify(object.id, { ...changesTo(before.attributes, read()), ...changes });
  });
}

/** @param {WorldObject} object @param {(name: string, text: string) => Promise<void>} interact */
export function askInteraction(object, interact) {
  const name = textBox("Interaction", "use");
  const text = textBox("Text", "", false);
  const fields = [
    h("p", "dim", "Its owner is asked, and may answer or refuse."),
    line("Interaction", name),
    line("Text", text),
  ];
  ask(`Interact with ${nameOf(object)}`, "Send", fields, () => interact(name.value, text.value));
  name.select();
}
