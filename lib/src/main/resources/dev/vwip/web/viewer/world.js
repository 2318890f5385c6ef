// What the page shows. A live connection or a recording fills it, and the scene and the panels read it.

/**
 * @typedef {import("../client.js").WorldObject} WorldObject
 * @typedef {import("../client.js").Schema} Schema
 * @typedef {import("../client.js").Property} Property
 * @typedef {import("../client.js").Group} Group
 * @typedef {import("../client.js").Json} Json
 * @typedef {Omit<import("../client.js").Bubble, "asset_url">} Bubble
 * @typedef {Omit<import("../client.js").Member, "objects">} Member
 * @typedef {{path: string, before: unknown, after: unknown}} Difference
 * @typedef {{when: string, differences: Difference[]}} Change
 * @typedef {{mesh: string, idle: string, walk: string, run: string, tint: string, scale: number[]}} Appearance
 */

/**
 * What listeners are told of: `objects` have come, gone or changed; some have `moved`, or something else in the scene
 * is new; the `roster` of participants and bubbles has changed; or the `selection` has.
 *
 * @typedef {"objects" | "moved" | "roster" | "selection"} News
 */

const KEPT_CHANGES = 3;
const PLAIN = { mesh: "", idle: "", walk: "", run: "", tint: "", scale: [1, 1, 1] };

export class World {
  /** @type {Map<string, WorldObject>} */
  objects = new Map();
  /** @type {Member[]} */
  participants = [];
  /** The first is the one that is shown, and the rest are its neighbours. @type {Bubble[]} */
  bubbles = [];
  /** What objects have just said. @type {Map<string, string>} */
  speech = new Map();
  /** The avatar of the participant whose view this is. */
  avatarId = "";
  selectedId = "";
  /** Whether time passes. While it does, objects glide to their places, and otherwise they are exactly there. */
  running = true;
  /** The seconds that animations go by. */
  clock = () => performance.now() / 1000;
  /** Metres a second by object, where the source knows them. @type {Map<string, number> | null} */
  speeds = null;
  /** @type {(fingerprint: string) => Promise<Schema | undefined>} */
  describe = async () => undefined;

  /** @type {Map<string, Change[]>} */
  #changes = new Map();
  /** @type {Map<string, Schema | undefined>} */
  #schemas = new Map();
  /** @type {Map<string, Appearance>} */
  #appearances = new Map();
  /** @type {Map<string, Member>} */
  #byAvatar = new Map();
  /** @type {Record<News, (() => void)[]>} */
  #listeners = { objects: [], moved: [], roster: [], selection: [] };

  /** @param {News[]} kinds @param {() => void} listener */
  on(kinds, listener) {
    for (const kind of kinds) this.#listeners[kind].push(listener);
  }

  /** @param {News} kind */
  tell(kind) {
    for (const listener of this.#listeners[kind]) listener();
  }

  get selected() {
    return this.objects.get(this.selectedId);
  }

  /** @param {string} id empty for none */
  select(id) {
    this.selectedId = id;
    this.tell("selection");
  }

  /** Takes an object that is new or has changed. @param {WorldObject} object */
  put(object) {
    this.objects.set(object.id, object);
    this.#appearances.delete(object.id);
    this.tell("objects");
  }

  /** @param {string} id */
  remove(id) {
    this.objects.delete(id);
    this.#appearances.delete(id);
    this.#changes.delete(id);
    this.tell("objects");
  }

  /** The latest first. @param {string} id */
  changesOf(id) {
    return this.#changes.get(id) ?? [];
  }

  /** @param {string} id @param {Change[]} changes the latest first */
  setChanges(id, changes) {
    this.#changes.set(id, changes.filter((change) => change.differences.length > 0).slice(0, KEPT_CHANGES));
    this.tell("moved");
  }

  /** @param {Member[]} participants @param {Bubble[]} bubbles */
  setRoster(participants, bubbles) {
    if (JSON.stringify([participants, bubbles]) === JSON.stringify([this.participants, this.bubbles])) return;
    this.participants = participants;
    this.bubbles = bubbles;
    this.#byAvatar = new Map(participants.map((member) => [member.avatar_id, member]));
    this.tell("roster");
  }

  /** @param {WorldObject} object */
  isAvatar(object) {
    return object.username !== "" || this.#byAvatar.has(object.id);
  }

  /** How far its owner sees round it, or 0. @param {WorldObject} object */
  awarenessOf(object) {
    return object.awareness || (this.isAvatar(object) ? (this.bubbles[0]?.awareness ?? 0) : 0);
  }

  /** Undefined until it has arrived, and listeners are told then. @param {WorldObject} object */
  schemaOf({ schema: fingerprint }) {
    if (!fingerprint) return undefined;
    if (!this.#schemas.has(fingerprint)) {
      this.#schemas.set(fingerprint, undefined);
      this.describe(fingerprint).then(
        (schema) => {
          this.#schemas.set(fingerprint, schema);
          this.#appearances.clear();
          this.tell("objects");
        },
        () => this.#schemas.delete(fingerprint),
      );
    }
    return this.#schemas.get(fingerprint);
  }

  /** How an object asks to be drawn, by the semantics of its schema's properties. @param {WorldObject} object */
  appearanceOf(object) {
    const known = this.#appearances.get(object.id);
    if (known) return known;
    const schema = this.schemaOf(object);
    if (!schema) return PLAIN;
    const properties = propertiesOf(schema);
    /** @param {string} semantic @param {string} type */
    const value = (semantic, type) =>
      object.state[properties.find((one) => one.type === type && (!semantic || one.semantic === semantic))?.name ?? ""];
    const scale = value("scale", "vec3");
    const appearance = {
      mesh: String(value("mesh", "mesh") ?? value("", "mesh") ?? ""),
      idle: String(value("idleanimation", "animation") ?? ""),
      walk: String(value("walkanimation", "animation") ?? ""),
      run: String(value("runanimation", "animation") ?? ""),
      tint: String(value("tint", "color") ?? "").slice(0, 7),
      scale: Array.isArray(scale) ? scale.map(Number) : PLAIN.scale,
    };
    this.#appearances.set(object.id, appearance);
    return appearance;
  }
}

/** @param {Group} group @returns {Property[]} */
export function propertiesOf(group) {
  return [...group.properties, ...group.choices.flatMap((choice) => choice.arms.flatMap(propertiesOf))];
}

/** @param {Pick<WorldObject, "name" | "id">} object */
export function nameOf(object) {
  return object.name || object.id.slice(0, 8);
}

/** All that differs between two states of an object, but for its pose. @param {WorldObject} before @param {WorldObject} after */
export function differences(before, after) {
  /** @param {WorldObject} object */
  const own = ({ name, type_name, owner_id, parent_id, radius, mass, awareness, content_url, text, payload }) => {
    return { name, type_name, owner_id, parent_id, radius, mass, awareness, content_url, text, payload };
  };
  return [
    ...compare("", before.state, after.state),
    ...compare("", before.metadata, after.metadata),
    ...compare("", own(before), own(after)),
  ];
}

/** @param {string} path @param {unknown} before @param {unknown} after @returns {Difference[]} */
function compare(path, before, after) {
  if (isRecord(before) && isRecord(after)) {
    const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const keys = new Set([...old.keys(), ...now.keys()]);
    return [...keys].flatMap((key) => compare(path ? `${path}.${key}` : key, old.get(key), now.get(key)));
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }];
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
