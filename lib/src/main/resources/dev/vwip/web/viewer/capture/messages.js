// The feed of a capture, which holds only the rows near the playhead, and the fields of the chosen message.

import { remember } from "../address.js";
import { byId, closeButton, fill, h, throttled } from "../dom.js";
import { valueList } from "../panels/values.js";
import { ask, clockText, oneAtATime } from "./server.js";

/** @typedef {import("./server.js").Message} Message */

/** So many rows are held on each side of the middle one, and more are asked for this near to an end. */
const SIDE_ROWS = 80;
const EDGE_ROWS = 15;

export class Messages {
  #player;
  #feed;
  /** The question that the rows answer, but for its position. */
  #asked = "";
  /** The number of the message round which the rows lie. */
  #middle = 0;
  /** The same, for the rows that are on their way. */
  #wanted = 0;
  /** Set while the user scrolls away from the playhead. */
  #browsing = false;

  /** @param {import("./player.js").Player} player @param {import("../panels/feed.js").Feed} feed */
  constructor(player, feed) {
    this.#player = player;
    this.#feed = feed;
    feed.onFilter = () => this.#follow();
    feed.onChoose = (row) => {
      player.seekMessage(row.number);
      void this.open(row.number);
    };
    feed.onScroll = () => {
      const edge = this.#nearEnd(Math.floor(feed.list.top + feed.list.height / 2));
      if (edge && !player.playing) void this.#load(edge.number, true);
    };
    player.onChange(
      throttled(100, () => {
        if (player.position !== feed.position || this.#question() !== this.#asked) this.#follow();
      }),
    );
  }

  /** The feed's filters, as the server takes them. */
  get filter() {
    return { topics: this.#feed.topics.join(), object: this.#feed.objectId || undefined };
  }

  /** Shows a message's fields, or with 0 none. @param {number} number */
  async open(number) {
    this.#feed.chosen = number;
    this.#feed.list.draw();
    remember({ message: number ? String(number) : "" });
    if (!number) return fill(byId("message"));
    /** @type {{message: Message & {fields: object}}} */
    const { message } = await ask("capture/message", { number });
    if (this.#feed.chosen !== number) return;
    const close = closeButton("Close the message", () => this.open(0));
    const route = `Message ${number.toLocaleString("en")}, at ${clockText(message.nanos, 6)}, from ${message.from} to ${message.to}`;
    const heading = h("div", "heading", h("h2", {}, message.type), close);
    fill(byId("message"), h("section", {}, heading, h("p", "dim", route), valueList(message.fields)));
  }

  #query() {
    return { ...this.filter, view: this.#player.view.id, events: this.#feed.messages ? undefined : "" };
  }

  #question() {
    return JSON.stringify(this.#query());
  }

  /** The row at an index, if that is near an end beyond which there are more. @param {number} index */
  #nearEnd(index) {
    const rows = this.#feed.list.items;
    const before = rows.filter((row) => row.number <= this.#middle).length;
    const early = index < EDGE_ROWS && before === SIDE_ROWS;
    const late = index >= rows.length - EDGE_ROWS && rows.length - before === SIDE_ROWS;
    return early || late ? rows[Math.max(0, Math.min(rows.length - 1, index))] : undefined;
  }

  #follow() {
    this.#feed.position = this.#player.position;
    if (this.#question() !== this.#asked || this.#nearEnd(this.#lastPassed()))
      void this.#load(this.#player.position, false);
    else this.#show(this.#feed.list.items);
  }

  #lastPassed() {
    return this.#feed.list.items.filter((row) => row.number <= this.#feed.position).length - 1;
  }

  /** @param {number} position @param {boolean} browsing */
  #load(position, browsing) {
    this.#wanted = position;
    this.#browsing = browsing;
    return this.#fetch();
  }

  #fetch = oneAtATime(async () => {
    const [position, question, { list }] = [this.#wanted, this.#question(), this.#feed];
    /** @type {{rows: Message[]}} */
    const { rows } = await ask("capture/messages", { ...this.#query(), position, count: SIDE_ROWS });
    const top = list.top;
    const anchor = rows.findIndex((row) => row.number === list.items[Math.floor(top)]?.number);
    this.#asked = question;
    this.#middle = position;
    this.#show(rows.map((row) => ({ ...row, when: clockText(row.nanos), name: this.#nameIn(row) })));
    if (this.#browsing && anchor >= 0) list.top = anchor + (top % 1);
  });

  /** An event that is about no object goes by its participant. @param {Message} row */
  #nameIn(row) {
    const personal = !row.name || ["join", "leave"].includes(row.topic);
    return personal && !this.#feed.messages ? row.peer : row.name;
  }

  /** @param {import("../panels/feed.js").Row[]} rows */
  #show(rows) {
    const { list } = this.#feed;
    this.#feed.show(rows, "Nothing in this view passes the filters.");
    const passed = this.#lastPassed();
    if (rows[passed]?.number === this.#feed.chosen) list.reveal(passed);
    else list.top = Math.round(passed + 1 - list.height * 0.7);
  }
}
