// All about the selected object, or about the world when there is none.

import { button, byId, closeButton, fill, h, icon, throttled } from "../dom.js";
import { nameOf } from "../world.js";
import { brief, valueList } from "./values.js";

/** @typedef {import("../world.js").WorldObject} WorldObject */

export class Inspector {
  /** Gives the buttons for an object. @type {(object: WorldObject) => HTMLElement[]} */
  actions = () => [];
  /** What the source says of itself. @type {Record<string, string>} */
  facts = {};

  #world;
  #location = h("span");
  #facing = h("span");
  /** What is drawn, as text. The page is left alone while that stays, so that focus and marked text do too. */
  #drawn = "";

  /** @param {import("../world.js").World} world */
  constructor(world) {
    this.#world = world;
    world.on(["objects", "roster", "moved"], throttled(150, this.draw));
    world.on(["selection"], this.draw);
  }

  draw = () => {
    const object = this.#world.selected;
    const sections = object ? this.#object(object) : this.#overview();
    const text = this.#world.selectedId + sections.map((part) => part?.textContent).join();
    if (text !== this.#drawn) {
      this.#drawn = text;
      fill(byId("details"), ...sections);
      byId("details").querySelector(".location")?.append(this.#location);
      byId("details").querySelector(".facing")?.append(this.#facing);
    }
    if (object) {
      fill(this.#location, object.location.map((metres) => rounded(metres, 3)).join(", "));
      fill(this.#facing, `${rounded(facing(object.orientation), 1)}°`);
    }
  };

  #overview() {
    const { bubbles, selectedId } = this.#world;
    const hint = selectedId
      ? "The selected object is not in view now."
      : "Select an object, in the list or in the world, to see its state.";
    return [
      h("section", {}, h("p", "dim", hint)),
      section("Capture", this.facts),
      ...bubbles.map(({ name, id, center, range, awareness }, i) =>
        section(i ? "Neighbour" : "Bubble", {
          name,
          centre: i ? center : undefined,
          range: range ? `${range} m` : "not told",
          awareness: awareness ? `${awareness} m` : undefined,
          id,
        }),
      ),
    ];
  }

  /** @param {WorldObject} object */
  #object(object) {
    const world = this.#world;
    const changes = world.changesOf(object.id);
    const fresh = changes[0]?.differences.map((difference) => difference.path);
    const schema = world.schemaOf(object);
    const owner = world.participants.find((member) => member.id === object.owner_id);
    const awareness = world.awarenessOf(object);
    const actions = this.actions(object);
    return [
      h(
        "section",
        {},
        h(
          "div",
          "heading",
          icon(world.isAvatar(object) ? "avatar" : "object"),
          h("h2", {}, nameOf(object)),
          closeButton("Clear the selection", () => world.select("")),
        ),
        valueList({
          type: object.type_name || undefined,
          owner: owner?.name ?? (object.username || object.owner_id || undefined),
          location: h("span", "location"),
          facing: h("span", "facing"),
          awareness: awareness ? `${awareness} m` : undefined,
        }),
        actions.length > 0 && h("div", "inputs", ...actions),
      ),
      changes.length > 0 ? h("section", "changes", h("h3", {}, "Just changed"), changeList(changes)) : null,
      section("State", object.state, fresh),
      section("Content", { text: object.text, ...object.payload }, fresh),
      section("Metadata", object.metadata, fresh),
      section("Details", {
        schema: schema ? `${schema.id} ${schema.version}` : (object.schema ?? undefined),
        parent: object.parent_id ? this.#link(object.parent_id) : undefined,
        velocity: object.velocity.some(Boolean) ? object.velocity : undefined,
        radius: `${object.radius} m`,
        mass: `${object.mass} kg`,
        content: object.content_url || undefined,
        id: object.id,
      }),
    ];
  }

  /** @param {string} id */
  #link(id) {
    const object = this.#world.objects.get(id);
    return object ? button(nameOf(object), () => this.#world.select(id), "link") : id;
  }
}

/** Null if there is nothing to show. @param {string} title @param {object} values @param {string[]} [fresh] */
function section(title, values, fresh) {
  const list = valueList(values, fresh);
  return list.firstChild && h("section", { ariaLabel: title }, h("h3", {}, title), list);
}

/** @param {import("../world.js").Change[]} changes */
function changeList(changes) {
  const rows = changes.flatMap(({ when, differences }) =>
    differences
      .slice(0, 20)
      .flatMap(({ path, before, after }) => [
        h("dt", {}, path),
        h("dd", {}, h("del", {}, brief(before)), " → ", h("bdi", {}, brief(after)), h("small", "dim", `  ${when}`)),
      ]),
  );
  return h("dl", "values", ...rows);
}

/** Degrees about Y, as the shell's `--facing` has them. @param {import("../../client.js").Quat} turn */
function facing([x, y, z, w]) {
  return (Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)) * 180) / Math.PI;
}

/** @param {number} value @param {number} decimals */
function rounded(value, decimals) {
  return Number(Number(value).toFixed(decimals)) + 0;
}
