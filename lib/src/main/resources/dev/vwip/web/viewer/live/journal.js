// The feed of a live bubble: the latest events, and the speech above those who chat.

import { throttled } from "../dom.js";
import { groupOf } from "../panels/feed.js";

/** @typedef {import("../panels/feed.js").Row} Row */

/** Each filter keeps so many, so that a flood of changes does not push the chat out. */
const KEPT_ROWS = 1000;
const LONGEST_TEXT = 500;
const SPEECH_MS = 5000;

export function timeOfDay() {
  return new Date().toTimeString().slice(0, 8);
}

export class Journal {
  #world;
  #feed;
  /** @type {Map<string, Row[]>} */
  #byGroup = new Map();
  /** @type {Map<string, number>} */
  #speechTimers = new Map();
  #count = 0;
  /** Whether the list stays at its end, as it does until the user scrolls away from there. */
  #following = true;

  /** @param {import("../world.js").World} world @param {import("../panels/feed.js").Feed} feed */
  constructor(world, feed) {
    this.#world = world;
    this.#feed = feed;
    feed.onFilter = () => this.#show(true);
    feed.onScroll = () => {
      this.#following = feed.list.top + feed.list.height >= feed.list.items.length - 1;
    };
    this.#show(true);
  }

  /** @param {string} topic @param {string} objectId @param {string} name @param {string} [text] */
  add(topic, objectId, name, text = "") {
    const rows = this.#byGroup.get(groupOf(topic)) ?? [];
    this.#byGroup.set(groupOf(topic), rows);
    rows.push({
      number: ++this.#count,
      when: timeOfDay(),
      topic,
      object_id: objectId,
      name,
      text: text.slice(0, LONGEST_TEXT),
    });
    if (rows.length > KEPT_ROWS) rows.shift();
    if (topic === "say") this.#speak(objectId, text);
    this.#showSoon();
  }

  /** @param {string} id @param {string} text */
  #speak(id, text) {
    const fade = () => {
      this.#speechTimers.delete(id);
      this.#world.speech.delete(id);
      this.#world.tell("moved");
    };
    clearTimeout(this.#speechTimers.get(id));
    this.#speechTimers.set(id, setTimeout(fade, SPEECH_MS));
    this.#world.speech.set(id, text);
    this.#world.tell("moved");
  }

  #showSoon = throttled(150, () => this.#show(false));

  /** @param {boolean} toEnd */
  #show(toEnd) {
    const { list, topics, objectId } = this.#feed;

    const rows = [...this.#byGroup.values()]
      .flat()
      .filter((row) => topics.includes(row.topic) && (!objectId || row.object_id === objectId))
      .sort((a, b) => a.number - b.number);
    this.#feed.show(rows, this.#count ? "Nothing passes the filters." : "Chat and events will appear here.");
    if (toEnd || this.#following) list.top = rows.length;
  }
}
