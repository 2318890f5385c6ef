// The client of a vwip bubble's WebSocket gateway, for browsers and Node. It has no dependencies.

/**
 * @typedef {[number, number, number]} Vec3
 * @typedef {[number, number, number, number]} Quat
 * @typedef {null | boolean | number | bigint | string | unknown[] | {[key: string]: Json}} Json
 * @typedef {{dialect: string, major?: number, minor?: number, base64: string}} Payload
 * @typedef {{text?: string, payload?: Payload}} Content
 * @typedef {{id: string, name: string, center: Vec3, range: number, awareness: number, asset_url: string}} Bubble
 * @typedef {{id: string, name: string, avatar_id: string, extended: boolean, objects: number}} Member
 * @typedef {{fingerprint: string, id: string, version: string}} SchemaName
 * @typedef {{login: boolean, bubble: Bubble, schemas: (SchemaName & {name: string})[]}} Info
 */

/**
 * An object in view. An integer past 2^53 in its state is a string of digits, which `BigInt` reads.
 *
 * @typedef {Content & {
 *   id: string, index: number, name: string, type_name: string, owner_id: string | null, parent_id: string | null,
 *   username: string, location: Vec3, orientation: Quat, velocity: Vec3, radius: number, mass: number,
 *   awareness: number, content_url: string, schema: string | null,
 *   state: Record<string, Json>, metadata: Record<string, Json>,
 * }} WorldObject
 */

/**
 * What to set on an object. `facing` is in degrees about Y, and a null in `state` or `metadata` clears.
 *
 * @typedef {Content & {
 *   at?: Vec3, orientation?: Quat, facing?: number, velocity?: Vec3, radius?: number, mass?: number,
 *   awareness?: number, type_name?: string, parent_id?: string, content_url?: string, persistent?: boolean,
 *   attach_to?: string, offset?: Vec3, detach?: boolean, again?: boolean,
 *   state?: Record<string, Json>, metadata?: Record<string, Json>,
 * }} Attributes
 */

/**
 * @typedef {{type: string, of?: ValueType, struct?: string, values?: string[], min?: number, max?: number, step?: number}} ValueType
 * @typedef {ValueType & {
 *   nid: number, name: string, semantic: string, doc: string, deprecated: string, visibility: "all" | "owner",
 *   writer: "owner" | "bubble", max_length?: number, default?: Json,
 * }} Property
 * @typedef {{properties: Property[], choices: {optional: boolean, arms: Group[]}[]}} Group
 * @typedef {SchemaName & Group & {doc: string, structs: Record<string, Group & {doc: string}>}} Schema
 */

/**
 * Who joins. The attributes are the avatar's; with `watch` there is none, and the whole bubble is in view.
 *
 * @typedef {Attributes & {name: string, secret?: string, avatar_id?: string, schema?: string, watch?: boolean}} Join
 * @typedef {{reconnect?: boolean, WebSocket?: typeof WebSocket}} Options
 * @typedef {"connecting" | "connected" | "reconnecting" | "closed"} Status
 * @typedef {Content & {from: string, object_id: string, participant_id: string | null}} Action
 * @typedef {Action & {name: string, source_id: string | null, interaction?: number}} Interaction
 */

/**
 * What listeners are given, by event. An `object` is the one in `objects`, which is changed in place.
 *
 * @typedef {{
 *   appear: {object: WorldObject, injected: boolean},
 *   change: {object: WorldObject, before: WorldObject, in_ms: number},
 *   move: {objects: WorldObject[]},
 *   disappear: {object: WorldObject, ejected: boolean},
 *   say: Action & {text: string},
 *   act: Action & {name: string},
 *   interact: Interaction,
 *   handover: {object: WorldObject, bubble: Bubble, from_bubble_id: string},
 *   correct: {object: WorldObject, correction: number},
 *   lost: {object: WorldObject, reason: string},
 *   status: {status: Status, reason: string},
 *   error: {error: string, code?: number},
 * }} Events
 */

/**
 * @typedef {{participant_id: string, avatar_id: string | null, bubble: Bubble}} Welcome
 * @typedef {{[Kind in Exclude<keyof Events, "move" | "status">]: Events[Kind] & {event: Kind}}} Passed
 * @typedef {Passed[keyof Passed]
 *   | {event: "move", moves: [number, ...Vec3, ...Quat][]}
 *   | Welcome & {event: "ready"}
 *   | {event: "disconnect", reason: string}
 *   | {event: undefined, re: number, ok: boolean, error: string, code?: number}} Message
 */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;

/** A connection is probed after this much silence, and given up after twice as much. */
const SILENCE_MS = 10_000;

/** MXP's failure codes for a wrong password and for a ban, which no further try can mend. */
const FINAL_REFUSALS = [1, 4];

/** The code with which a join fails until the bubble has noticed that the last connection is dead. */
const RESERVED_ID = 3;

/** A request has failed. `code` is MXP's failure code, where the bubble or another participant gave one. */
export class GatewayError extends Error {
  /** @param {string} message @param {number} [code] */
  constructor(message, code) {
    super(message);
    this.name = "GatewayError";
    this.code = code;
  }
}

/**
 * Joins a bubble, and resolves once all that is in view has arrived.
 *
 * @param {string | URL} url the bubble's HTTP address
 * @param {Join} who
 * @param {Options} [options]
 */
export async function join(url, who, options) {
  return new Client(url, options).join(who);
}

/**
 * Asks what a bubble is, whether it wants a password, and which schemas it has.
 *
 * @param {string | URL} url the bubble's HTTP address
 * @returns {Promise<Info>}
 */
export async function info(url) {
  const response = await fetch(route(url, "http", "info"));
  if (!response.ok) throw new GatewayError((await response.text()).trim());
  return response.json();
}

/** A participant. Make one with `new` where listeners must hear of the first objects too, and call `join`. */
export class Client {
  /** The live view, by id. @type {Map<string, WorldObject>} */
  objects = new Map();
  /** @type {Status} */
  status = "closed";
  participantId = "";
  /** @type {string | null} */
  avatarId = null;
  /** The bubble that the avatar is in. @type {Bubble | null} */
  bubble = null;

  #url;
  #options;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, WorldObject>} */
  #byIndex = new Map();
  /** @type {Map<number, {resolve: (reply: never) => void, reject: (error: Error) => void}>} */
  #pending = new Map();
  /** The number of this connection's last correction. The gateway drops movements from before it. */
  #correction = 0;
  /** @type {Map<string, Set<(event: never) => void>>} */
  #listeners = new Map();
  /** @type {Map<string, Promise<Schema>>} */
  #schemas = new Map();
  /** @type {((interaction: Interaction) => string | undefined | Promise<string | undefined>) | null} */
  #answerer = null;
  /** Its own objects that left the view in a break, until they are back. @type {Map<string, WorldObject>} */
  #kept = new Map();
  #lastId = 0;
  /** Rises with each `join` and `leave`, which ends the tries to reconnect. */
  #life = 0;

  /** @param {string | URL} url the bubble's HTTP address @param {Options} [options] */
  constructor(url, options = {}) {
    this.#url = route(url, "ws", "ws");
    this.#options = options;
  }

  /** Resolves once all that is in view has arrived. After a later break it joins again by itself. @param {Join} who */
  async join(who) {
    if (this.status !== "closed") throw new GatewayError("this client has joined already");
    this.#life++;
    this.#kept.clear();
    this.#setStatus("connecting", "");
    try {
      await this.#connect(who);
    } catch (error) {
      this.#setStatus("closed", reasonOf(error));
      throw error;
    }
    this.#setStatus("connected", "");
    return this;
  }

  /** Leaves with all its objects, once what it has sent is through. */
  async leave() {
    const connected = this.status === "connected";
    this.#life++;
    this.#setStatus("closed", "left");
    try {
      if (connected) await this.request("leave");
    } finally {
      this.#hangUp("the client has left");
    }
  }

  /**
   * Adds a listener, and returns what removes it.
   *
   * @template {keyof Events} Kind
   * @param {Kind} kind
   * @param {(event: Events[Kind]) => void} listener
   */
  on(kind, listener) {
    const listeners = this.#listeners.get(kind) ?? new Set();
    this.#listeners.set(kind, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  get avatar() {
    return this.objects.get(this.avatarId ?? "");
  }

  /** The first object in view of that name. @param {string} name */
  find(name) {
    return [...this.objects.values()].find((object) => object.name === name);
  }

  /**
   * Resolves to the new object's id.
   *
   * @param {Attributes & {name: string, schema?: string, object_id?: string}} attributes
   */
  async inject(attributes) {
    return /** @type {{object_id: string}} */ (await this.request("inject", attributes)).object_id;
  }

  /** @param {string} id @param {Attributes & {name?: string, owner_id?: string, in_ms?: number}} changes */
  async modify(id, changes) {
    await this.request("modify", { ...changes, object_id: id });
    if (changes.owner_id) this.#kept.delete(id);
  }

  /** @param {string} id */
  async eject(id) {
    await this.request("eject", { object_id: id });
  }

  /**
   * Moves the avatar, or another object. It does not wait, and does nothing during a break.
   *
   * @param {Vec3} at
   * @param {{object_id?: string, orientation?: Quat, facing?: number}} [more]
   */
  move(at, more) {
    if (this.status === "connected") this.#send({ ...more, op: "move", at, correction: this.#correction });
  }

  /** Asks for an object, in view or not. @param {string} id */
  async examine(id) {
    return /** @type {{object: WorldObject}} */ (await this.request("examine", { object_id: id })).object;
  }

  /** @param {string} text @param {{radius?: number}} [more] */
  async say(text, more) {
    await this.request("say", { ...more, text });
  }

  /** @param {string} name @param {Content & {object_id?: string, radius?: number}} [more] */
  async act(name, more) {
    await this.request("act", { ...more, name });
  }

  /**
   * Asks something of an object's owner, and resolves to the answer.
   *
   * @param {string} id @param {string} name @param {string} [text]
   */
  async interact(id, name, text) {
    return /** @type {Content} */ (await this.request("interact", { object_id: id, name, text })).text ?? "";
  }

  /**
   * Says how to answer interactions. The function gives the text, or throws to refuse. Without one, all are refused.
   *
   * @param {(interaction: Interaction) => string | undefined | Promise<string | undefined>} answerer
   */
  answer(answerer) {
    this.#answerer = answerer;
  }

  async participants() {
    return /** @type {{participants: Member[]}} */ (await this.request("participants")).participants;
  }

  async bubbles() {
    const reply = /** @type {{bubble: Bubble, neighbours: Bubble[]}} */ (await this.request("bubbles"));
    return { bubble: reply.bubble, neighbours: reply.neighbours };
  }

  /** Describes a schema. @param {string} name a file's name, an id, or a fingerprint such as an object's `schema` */
  async schema(name) {
    const schema =
      this.#schemas.get(name) ??
      this.request("schema", { schema: name }).then((reply) => /** @type {{schema: Schema}} */ (reply).schema);
    this.#schemas.set(name, schema);
    schema.catch(() => this.#schemas.delete(name));
    return schema;
  }

  /**
   * Sends any op of the protocol, and resolves to its reply.
   *
   * @param {string} op @param {object} [fields]
   * @returns {Promise<object>}
   */
  request(op, fields) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#send({ ...fields, op, id });
      this.#pending.set(id, { resolve, reject });
    });
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState !== 1) throw new GatewayError("not connected");
    this.#socket.send(JSON.stringify(message, exactly));
  }

  /** @param {Join} who @returns {Promise<void>} */
  #connect(who) {
    const Socket = this.#options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new GatewayError("there is no WebSocket: use Node 22, or node --experimental-websocket");
    const socket = new Socket(this.#url);
    this.#socket = socket;
    return new Promise((resolve, reject) => {
      let silences = 0;
      /** @param {unknown} error */
      const fail = (error) => {
        clearInterval(watchdog);
        reject(error);
        if (this.#socket !== socket) return;
        const resume = this.status === "connected";
        this.#hangUp(reasonOf(error));
        if (resume) void this.#reconnect(who, reasonOf(error));
      };
      const watchdog = setInterval(() => {
        if (++silences > 2) fail(new GatewayError("the bubble does not answer"));
        else if (silences === 2) this.request("bubbles").catch(() => {});
      }, SILENCE_MS / 2);
      socket.onopen = () => this.request("join", who).catch(fail);
      socket.onerror = () => fail(new GatewayError(`no connection to ${this.#url}`));
      socket.onclose = (event) => fail(new GatewayError(event.reason || "the connection was lost"));
      socket.onmessage = (event) => {
        if (this.#socket !== socket) return;
        silences = 0;
        const message = /** @type {Message} */ (JSON.parse(event.data));
        if (message.event === "disconnect") fail(new GatewayError(message.reason));
        else this.#receive(message);
        if (message.event === "ready") resolve();
      };
    });
  }

  /** @param {string} reason */
  #hangUp(reason) {
    this.#correction = 0;
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
    for (const request of this.#pending.values()) request.reject(new GatewayError(reason));
    this.#pending.clear();
    this.#schemas.clear();
    for (const object of [...this.objects.values()]) this.#remove(object, false);
  }

  /** Joins again under the same ids, and puts its objects back as they were. @param {Join} who @param {string} reason */
  async #reconnect(who, reason) {
    if (this.#options.reconnect === false) return this.#setStatus("closed", reason);
    const life = this.#life;
    const avatar = this.#kept.get(this.avatarId ?? "");
    const afresh = avatar ? { ...who, avatar_id: avatar.id, at: avatar.location } : who;
    let again = avatar ? { ...attributesOf(avatar), name: who.name, secret: who.secret, avatar_id: avatar.id } : afresh;
    this.#setStatus("reconnecting", reason);
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
      await new Promise((resolve) => setTimeout(resolve, wait * (0.5 + Math.random() / 2)));
      if (life !== this.#life) return;
      try {
        await this.#connect(again);
        await Promise.all([...this.#kept.values()].map((object) => this.#restore(object)));
        if (this.#socket) return this.#setStatus("connected", "");
      } catch (error) {
        // The bubble may not take the avatar's last state from its owner, where it had written that state itself.
        const code = error instanceof GatewayError ? (error.code ?? 0) : 0;
        const final = again === afresh && FINAL_REFUSALS.includes(code);
        if (code !== 0 && code !== RESERVED_ID) again = afresh;
        if (life === this.#life) this.#setStatus(final ? "closed" : "reconnecting", reasonOf(error));
        if (final) return;
      }
    }
  }

  /** @param {WorldObject} object */
  async #restore(object) {
    // The bubble gives a persistent object back by itself, or knows why it is gone.
    if (object.metadata["vwip:persistent"] === true) return;
    try {
      await this.inject({ ...attributesOf(object), name: object.name, object_id: object.id });
    } catch (error) {
      if (!this.#socket) throw error;
      this.#kept.delete(object.id);
      if (!this.objects.has(object.id)) this.#emit("lost", { object, reason: reasonOf(error) });
    }
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.event) {
      case undefined: {
        const request = this.#pending.get(message.re);
        this.#pending.delete(message.re);
        if (message.ok) request?.resolve(/** @type {never} */ (message));
        else request?.reject(new GatewayError(message.error, message.code));
        break;
      }
      case "ready":
        this.participantId = message.participant_id;
        this.avatarId = message.avatar_id;
        this.bubble = message.bubble;
        break;
      case "appear":
        this.objects.set(message.object.id, message.object);
        this.#byIndex.set(message.object.index, message.object);
        this.#kept.delete(message.object.id);
        this.#emit("appear", message);
        break;
      case "change": {
        const object = this.objects.get(message.object.id) ?? message.object;
        const before = { ...object };
        delete object.text;
        delete object.payload;
        this.#emit("change", { ...message, before, object: Object.assign(object, message.object) });
        break;
      }
      case "move":
        this.#emit("move", { objects: message.moves.flatMap((move) => this.#moved(move)) });
        break;
      case "disappear":
        this.#remove(this.objects.get(message.object.id) ?? message.object, message.ejected);
        break;
      case "interact":
        this.#emit("interact", message);
        if (message.interaction) void this.#respond(message);
        break;
      case "handover":
        if (message.object.id === this.avatarId) this.bubble = message.bubble;
        this.#emit("handover", message);
        break;
      case "lost":
        this.#kept.delete(message.object.id);
        this.#emit("lost", message);
        break;
      case "correct": {
        const { index, location, orientation } = message.object;
        this.#correction = message.correction;
        this.#emit("move", { objects: this.#moved([index, ...location, ...orientation]) });
        this.#emit("correct", message);
        break;
      }
      case "disconnect":
        break;
      default:
        this.#emit(message.event, message);
    }
  }

  /** @param {[number, ...Vec3, ...Quat]} move */
  #moved([index, x, y, z, qx, qy, qz, qw]) {
    const object = this.#byIndex.get(index);
    if (!object) return [];
    object.location = [x, y, z];
    object.orientation = [qx, qy, qz, qw];
    return [object];
  }

  /** @param {WorldObject} object @param {boolean} ejected */
  #remove(object, ejected) {
    this.objects.delete(object.id);
    this.#byIndex.delete(object.index);
    if (!ejected && object.owner_id === this.participantId) this.#kept.set(object.id, object);
    this.#emit("disappear", { object, ejected });
  }

  /** @param {Interaction} asked */
  async #respond(asked) {
    const socket = this.#socket;
    const answer = await Promise.resolve(asked)
      .then(this.#answerer ?? (() => Promise.reject()))
      .then(
        (text) => ({ text }),
        () => ({ refuse: true }),
      );
    if (socket?.readyState === 1) this.#send({ ...answer, op: "answer", interaction: asked.interaction });
  }

  /** @param {Status} status @param {string} reason */
  #setStatus(status, reason) {
    this.status = status;
    this.#emit("status", { status, reason });
  }

  /**
   * A listener that throws is reported as any uncaught error is, and does not harm the view.
   *
   * @template {keyof Events} Kind
   * @param {Kind} kind
   * @param {Events[Kind]} event
   */
  #emit(kind, event) {
    for (const listener of [...(this.#listeners.get(kind) ?? [])]) {
      try {
        listener(/** @type {never} */ (event));
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/**
 * A route of the bubble, whose address may be given with `http` or `ws`, and with or without `/ws`.
 *
 * @param {string | URL} url @param {"http" | "ws"} scheme @param {string} name
 */
function route(url, scheme, name) {
  const page = globalThis.location?.href;
  const base = URL.canParse(url, page) ? new URL(url, page) : null;
  if (!base || !/^(http|ws)s?:$/.test(base.protocol)) {
    throw new GatewayError(`expected the bubble's HTTP address, such as http://127.0.0.1:1580, not '${url}'`);
  }
  return base.origin.replace(/^(http|ws)/, scheme) + base.pathname.replace(/\/ws$|\/?$/, `/${name}`);
}

/** What it takes to make an object again. @param {WorldObject} object */
function attributesOf(object) {
  const { location, orientation, velocity, radius, mass, awareness, type_name, content_url, metadata } = object;
  const content = object.schema
    ? { schema: object.schema, state: object.state }
    : object.payload
      ? { payload: object.payload }
      : { text: object.text };
  const shape = { orientation, velocity, radius, mass, awareness, type_name, content_url, metadata };
  return { ...shape, ...content, at: location, parent_id: object.parent_id ?? undefined, again: true };
}

/** JSON would turn NaN into null, which clears a property, and has no bigint. @param {string} _key @param {unknown} value */
function exactly(_key, value) {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** @param {unknown} error */
function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
