// Keeps the world at the moment that the user wants, by asking for the frame that leads there.

import { notice, sentence } from "../shell.js";
import { differences } from "../world.js";
import { ask, clockText, oneAtATime } from "./server.js";

/** While it plays, a frame is asked for this often, and the scene glides between them. */
const FRAME_MS = 80;

export class Player {
  /** The time of the playhead. The world follows as soon as the server has answered. */
  nanos = 0;
  /** The position that the world is at. */
  position = 0;
  /** Whether the playhead is on that very message, and not just after all those of its time. */
  exact = false;
  speed = 1;
  playing = false;
  /** @type {import("./server.js").View} */
  view;

  #capture;
  #world;
  #shownView = "";
  #wantedPosition = 0;
  #ticked = 0;
  #timer = 0;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {import("./server.js").Overview} capture @param {import("../world.js").World} world */
  constructor(capture, world) {
    this.#capture = capture;
    this.#world = world;
    this.view = this.#find(capture.view) ?? { id: "", name: "" };
    world.running = false;
    world.on(["selection"], this.#recallChanges);
    world.describe = async (fingerprint) => capture.schemas[fingerprint];
    world.clock = () => (this.nanos + this.#sinceTick()) / 1e9;
  }

  /** @param {() => void} listener is told when the playhead, the position or the view has changed */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Whether the world has been shown from the chosen view. */
  get ready() {
    return this.#shownView === this.view.id;
  }

  /** @param {string} id of a view; any other is the default one */
  setView(id) {
    this.view = this.#find(id) ?? this.#find(this.#capture.view) ?? this.view;
    this.#moved();
  }

  /** @param {number} nanos */
  seek(nanos) {
    this.nanos = Math.round(Math.max(0, Math.min(this.#capture.nanos, nanos)));
    this.exact = false;
    this.#ticked = performance.now();
    this.#moved();
  }

  /** Pauses just after a message. @param {number} position */
  seekMessage(position) {
    this.#stop();
    this.#wantedPosition = position;
    this.exact = true;
    this.#moved();
  }

  /** Goes to the next or previous message of the view that passes a filter. @param {1 | -1} way @param {Record<string, string | undefined>} filter */
  async step(way, filter) {
    const from = this.exact ? this.#wantedPosition : this.position;
    /** @type {{rows: import("./server.js").Message[]}} */
    const { rows } = await ask("capture/messages", { ...filter, view: this.view.id, position: from, count: 2 });
    const next = way > 0 ? rows.find((row) => row.number > from) : rows.filter((row) => row.number < from).pop();
    if (next || way < 0) this.seekMessage(next?.number ?? 0);
    return next;
  }

  play() {
    this.#stop();
    this.playing = true;
    this.#world.running = true;
    this.#timer = setInterval(() => this.#tick(), FRAME_MS);
    this.seek(this.nanos >= this.#capture.nanos ? 0 : this.nanos);
  }

  pause() {
    this.#stop();
    this.#moved();
  }

  #stop() {
    clearInterval(this.#timer);
    this.playing = false;
    this.#world.running = false;
  }

  #sinceTick() {
    return this.playing ? (performance.now() - this.#ticked) * 1e6 * this.speed : 0;
  }

  #tick() {
    const nanos = this.nanos + this.#sinceTick();
    if (nanos >= this.#capture.nanos) this.#stop();
    this.seek(nanos);
  }

  /** @param {string | undefined} id */
  #find(id) {
    return this.#capture.views.find((view) => view.id === id);
  }

  #moved() {
    for (const listener of this.#listeners) listener();
    void this.#follow();
  }

  #follow = oneAtATime(async () => {
    const { view, exact } = this;
    const to = exact ? { position: this.#wantedPosition } : { nanos: this.nanos };
    try {
      /** @type {import("./server.js").Frame} */
      const frame = await ask("capture/world", { ...to, view: view.id, from: this.ready ? this.position : 0 });
      if (this.exact && exact) this.nanos = frame.nanos;
      this.#apply(view, frame);
      notice("server");
    } catch (error) {
      this.#stop();
      notice("server", sentence(error), "bad");
    }
    for (const listener of this.#listeners) listener();
  });

  /** @param {import("./server.js").View} view @param {import("./server.js").Frame} frame */
  #apply(view, frame) {
    const world = this.#world;
    for (const id of view.id === this.#shownView ? frame.gone : [...world.objects.keys()]) world.remove(id);
    for (const object of frame.objects) world.put(object);
    for (const [id, x, y, z, ...orientation] of frame.moves) {
      Object.assign(world.objects.get(id) ?? {}, { location: [x, y, z], orientation });
    }
    this.#shownView = view.id;
    this.position = frame.position;
    world.avatarId = view.avatar_id ?? "";
    world.speeds = new Map(Object.entries(frame.speeds));
    world.speech = new Map(frame.said.map((message) => [message.object_id, message.text]));
    world.setRoster(frame.participants, (this.#find(view.of) ?? view).bubbles ?? []);
    world.tell("moved");
    if (!this.playing || frame.objects.some((object) => object.id === world.selectedId)) void this.#recallChanges();
  }

  /** They come from the capture, so they too are the same by whatever way the moment was reached. */
  #recallChanges = oneAtATime(async () => {
    const object = this.#world.selected?.id;
    if (!object) return;
    /** @type {{changes: import("./server.js").Revision[]}} */
    const { changes } = await ask("capture/changes", { view: this.view.id, object, position: this.position });
    const told = changes.map(({ nanos, before, after }) => ({
      when: clockText(nanos),
      differences: differences(before, after),
    }));
    this.#world.setChanges(object, told);
  });
}
