// The viewer for a live bubble. It is a user of the gateway, which watches with no avatar until it joins.

import { Client, GatewayError } from "../../client.js";
import { button, byId, part, throttled } from "../dom.js";
import { brief } from "../panels/values.js";
import { cover, notice, onKey, sentence, setMode, setStatus, setTitle, toast } from "../shell.js";
import { differences, nameOf } from "../world.js";
import { askCreate, askEdit, askInteraction, askJoin, askLogin } from "./dialogs.js";
import { Journal, timeOfDay } from "./journal.js";
import { walkByKeys } from "./walker.js";

/** @typedef {import("../world.js").WorldObject} WorldObject */

/** Nothing tells of a participant who has no avatar in view, so the list is asked for again and again. */
const ROSTER_MS = 2000;

const UNAUTHORIZED = 1;

export class Live {
  #info;
  #world;
  #camera;
  #journal;
  /** @type {Client | undefined} */
  #client;
  #login = { name: "viewer", secret: "" };

  /**
   * @param {import("../../client.js").Info} info @param {import("../world.js").World} world
   * @param {import("../panels/feed.js").Feed} feed @param {import("../panels/inspector.js").Inspector} inspector
   * @param {import("../scene/camera.js").Camera} camera
   */
  constructor(info, world, feed, inspector, camera) {
    this.#info = info;
    this.#world = world;
    this.#camera = camera;
    this.#journal = new Journal(world, feed);
    inspector.actions = (object) => this.#actions(object);
    world.describe = (fingerprint) => this.#connected.schema(fingerprint);
    world.on(["objects"], throttled(100, this.#showEmptiness));
    world.on(["objects"], throttled(500, this.#askRoster));
    setInterval(this.#askRoster, ROSTER_MS);
    walkByKeys(
      () => this.#client,
      () => camera.heading,
    );
    byId("join").onclick = () => this.#askJoin();
    byId("leave").onclick = () => this.#watch();
    byId("create").onclick = () => {
      const [x, y, z] = this.#connected.avatar?.location ?? [0, 0, 0];
      askCreate(info, this.#connected, world, [Math.round(x) + 2, y, Math.round(z)]);
    };
    const say = part("say", HTMLInputElement);
    onKey("Enter", () => say.focus());
    byId("chat").onsubmit = async (event) => {
      event.preventDefault();
      const text = say.value;
      if (text.trim()) await this.#connected.say(text);
      if (say.value === text) say.value = "";
    };
  }

  start() {
    setTitle(this.#info.bubble.name);
    if (this.#info.login) this.#logIn("");
    else this.#watchOrExplain();
  }

  get #connected() {
    if (this.#client?.status !== "connected") throw new Error("there is no connection to the bubble");
    return this.#client;
  }

  #watch() {
    return this.#connect({ ...this.#login, watch: true });
  }

  #watchOrExplain() {
    cover("Connecting…");
    this.#watch().catch((error) => this.#ended("The bubble cannot be watched", error));
  }

  /** @param {string} reason why it is asked again, or empty */
  #logIn(reason) {
    const ask = () =>
      askLogin(this.#info.bubble.name, async (name, secret) => {
        this.#login = { name, secret };
        await this.#watch().catch((error) => {
          throw error instanceof GatewayError && error.code === UNAUTHORIZED
            ? new Error("wrong name or password")
            : error;
        });
      });
    setStatus("Not logged in", "");
    cover(
      "This bubble needs a login",
      reason || "Its operator has the names and passwords.",
      button("Log in", ask, "primary"),
    );
    if (!reason) ask();
  }

  /** @param {string} heading @param {unknown} reason */
  #ended(heading, reason) {
    setMode("away");
    notice("connection");
    if (this.#info.login) return this.#logIn(sentence(reason));
    setStatus("Offline", "bad");
    const retry = button("Try again", () => location.reload(), "primary");
    cover(heading, sentence(reason), retry);
  }

  #askJoin() {
    const { x, z } = this.#camera.target;
    askJoin(this.#info, this.#connected, this.#world, this.#info.login ? this.#login.name : "", async (who) => {
      await this.#connect({ ...who, secret: this.#login.secret, at: [x, 0, z] });
      this.#world.select(this.#world.avatarId);
      this.#camera.approach();
      setTimeout(() => byId("stage").focus());
    });
  }

  /** The old connection stays until the new one stands, so a refusal loses nothing. @param {import("../../client.js").Join} who */
  async #connect(who) {
    const client = await new Client(new URL(".", location.href)).join(who);
    const old = this.#client;
    const world = this.#world;
    this.#client = client;
    old?.leave().catch(() => {});
    for (const id of [...world.objects.keys()]) world.remove(id);
    for (const object of client.objects.values()) world.put(object);
    if (world.selectedId === world.avatarId && world.avatarId) world.select("");
    this.#listen(client, who);
    this.#showConnected(client, who);
  }

  /** @param {Client} client @param {import("../../client.js").Join} who */
  #showConnected(client, who) {
    this.#world.avatarId = client.avatarId ?? "";
    setMode(who.watch ? "watching" : "joined");
    setStatus(who.watch ? "Watching" : `Joined as ${who.name}`, "good");
    notice("connection");
    this.#world.tell("objects");
  }

  /** @param {Client} client @param {import("../../client.js").Join} who */
  #listen(client, who) {
    const world = this.#world;
    const journal = this.#journal;
    /**
     * @template {keyof import("../../client.js").Events} Kind
     * @param {Kind} kind @param {(event: import("../../client.js").Events[Kind]) => void} listener
     */
    const on = (kind, listener) => client.on(kind, (event) => client === this.#client && listener(event));
    /** @param {string} topic @param {WorldObject} object @param {string} [text] */
    const note = (topic, object, text) => journal.add(topic, object.id, nameOf(object), text);

    on("move", () => world.tell("moved"));
    on("appear", ({ object, injected }) => {
      world.put(object);
      if (client.status !== "connected") return;
      if (injected) note(object.username ? "join" : "appear", object);
      else note("appear", object, "came into view");
    });
    on("disappear", ({ object, ejected }) => {
      world.remove(object.id);
      if (ejected) note(object.username ? "leave" : "disappear", object);
    });
    on("change", ({ object, before }) => {
      const changed = differences(before, object);
      world.put(object);
      world.setChanges(object.id, [{ when: timeOfDay(), differences: changed }, ...world.changesOf(object.id)]);
      if (changed.length)
        note("change", object, changed.map(({ path, after }) => `${path} = ${brief(after)}`).join(", "));
    });
    on("say", ({ object_id, from, text }) => journal.add("say", object_id, from, text));
    on("act", ({ object_id, from, name, text }) => journal.add("act", object_id, from, `${name} ${text ?? ""}`));
    on("interact", ({ object_id, from, name, text }) =>
      journal.add("interact", object_id, from, `asks: ${name} ${text ?? ""}`),
    );
    on("correct", ({ object }) => note("error", object, "was put back by the bubble"));
    on("handover", ({ object, bubble }) => note("handover", object, `was handed over to ${bubble.name}`));
    on("lost", ({ object, reason }) => note("error", object, `is lost: ${reason}`));
    on("error", ({ error }) => journal.add("error", "", "", error));
    let broken = false;
    on("status", ({ status, reason }) => {
      if (status === "connected") {
        journal.add("join", "", "", "The connection is back.");
        this.#showConnected(client, who);
      } else if (status === "closed") {
        this.#ended("The bubble has ended the connection", reason);
      } else if (!broken) {
        journal.add("error", "", "", `The connection was lost: ${reason}`);
        setStatus("Reconnecting", "warn");
        this.#world.setRoster([], this.#world.bubbles);
        cover("The connection is lost", "The viewer keeps trying, and goes on when the bubble is back.");
      }
      broken = status === "reconnecting";
    });
  }

  #showEmptiness = () => {
    if (this.#client?.status !== "connected") return;
    if (this.#world.objects.size > 0) return cover();
    const join = button("Join with an avatar", () => this.#askJoin(), "primary");
    cover("This bubble is empty", "Objects show up here as soon as somebody injects them.", join);
  };

  #askRoster = async () => {
    const client = this.#client;
    if (client?.status !== "connected") return;
    try {
      const [participants, { bubble, neighbours }] = await Promise.all([client.participants(), client.bubbles()]);
      this.#world.setRoster(participants, [bubble, ...neighbours]);
      setTitle(bubble.name);
    } catch {
      // The connection has just broken, which its status tells.
    }
  };

  /** @param {WorldObject} shown */
  #actions(shown) {
    if (!this.#client?.avatarId) return [];
    const { id } = shown;
    // After a break, the same object is another value.
    const object = () => this.#world.objects.get(id) ?? shown;
    if (shown.owner_id !== this.#client.participantId) {
      return [button("Interact", () => askInteraction(object(), (name, text) => this.#interact(object(), name, text)))];
    }
    const edit = button("Edit", () => askEdit(this.#connected, this.#world, object()));
    return id === this.#client.avatarId ? [edit] : [edit, button("Eject", () => this.#connected.eject(id))];
  }

  /** @param {WorldObject} object @param {string} name @param {string} text */
  async #interact(object, name, text) {
    const answer = await this.#connected.interact(object.id, name, text || undefined);
    const words = answer ? `answers: ${answer}` : `accepts ${name}`;
    this.#journal.add("interact", object.id, nameOf(object), words);
    toast(`${nameOf(object)} ${words}`.slice(0, 300), "good");
  }
}
