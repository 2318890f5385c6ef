// The feed of chat and events, and its filters. Its source gives it the rows that pass them.

import { button, byId, fill, h, tabs } from "../dom.js";
import { VirtualList } from "./virtual-list.js";

/**
 * A line of the feed. In a capture it is a message, with its `type`, and whom it went `from` and `to`.
 *
 * @typedef {{
 *   number: number, when: string, topic: string, object_id: string, name: string, text: string,
 *   type?: string, from?: string, to?: string,
 * }} Row
 */

/** The filters, each with its topics. The style sheet has a colour of each name. */
export const GROUPS = new Map([
  ["chat", ["say"]],
  ["actions", ["act", "interact"]],
  ["objects", ["appear", "change", "disappear", "handover"]],
  ["connections", ["join", "leave"]],
  ["errors", ["error"]],
  ["movement", ["move"]],
  ["session", ["session"]],
]);

const ONLY_IN_MESSAGES = ["movement", "session"];

/** What stands for the text of an event that has none. @type {Record<string, string>} */
const VERBS = {
  appear: "appeared",
  change: "changed",
  disappear: "disappeared",
  handover: "was handed over",
  join: "joined",
  leave: "left",
};

/** @param {string} topic */
export function groupOf(topic) {
  return [...GROUPS].find(([, topics]) => topics.includes(topic))?.[0] ?? "session";
}

export class Feed {
  /** Whether it lists every message, and not just events. */
  messages = false;
  /** Rows after this number are still to come. */
  position = Number.POSITIVE_INFINITY;
  chosen = 0;
  /** @type {() => void} */
  onFilter = () => {};
  /** @type {(row: Row) => void} */
  onChoose = () => {};
  /** @type {() => void} */
  onScroll = () => {};
  /** @type {VirtualList<Row>} */
  list;

  #world;
  #off = new Set(["session", "selection"]);
  /** The number of the last row that has passed, if some have not. */
  #now = 0;

  /** @param {import("../world.js").World} world */
  constructor(world) {
    this.#world = world;
    this.list = new VirtualList(byId("feed-list"), {
      row: (row) => this.#row(row),
      isChosen: (row) => row.number === this.chosen,
      choose: (row) => {
        this.chosen = row.number;
        world.select(row.object_id);
        this.onChoose(row);
        this.list.draw();
      },
      scrolled: () => this.onScroll(),
    });
    tabs("feed-tabs", (tab) => {
      this.messages = tab === "messages";
      this.#drawFilters();
      this.onFilter();
    });
    world.on(["selection"], () => this.#off.has("selection") || this.onFilter());
    this.#drawFilters();
  }

  /** The topics that pass the filters. */
  get topics() {
    return [...GROUPS].flatMap(([group, topics]) => (this.#off.has(group) ? [] : topics));
  }

  /** The only object that passes the filters, or empty for all. */
  get objectId() {
    return this.#off.has("selection") ? "" : this.#world.selectedId;
  }

  /** @param {Row[]} rows @param {string} emptyText */
  show(rows, emptyText) {
    this.#now = rows[rows.findIndex((row) => row.number > this.position) - 1]?.number ?? 0;
    this.list.show(rows, emptyText);
  }

  #drawFilters() {
    const groups = [...GROUPS.keys()].filter((group) => this.messages || !ONLY_IN_MESSAGES.includes(group));
    const chips = [...groups, "selection"].map((group) => {
      const label = group === "selection" ? "Selected only" : group.charAt(0).toUpperCase() + group.slice(1);
      const toggle = () => {
        if (!this.#off.delete(group)) this.#off.add(group);
        chip.ariaPressed = String(!this.#off.has(group));
        this.onFilter();
      };
      const chip = button(label, toggle, `dot ${group}`);
      chip.ariaPressed = String(!this.#off.has(group));
      return chip;
    });
    fill(byId("filters"), ...chips);
  }

  /** @param {Row} row */
  #row(row) {
    const text = this.messages ? row.text : row.text || (VERBS[row.topic] ?? "");
    return h(
      "div",
      row.number > this.position ? "future" : row.number === this.#now ? "now" : "",
      h("span", "when", row.when),
      h("span", `dot ${groupOf(row.topic)}`),
      this.messages && h("span", "route", h("bdi", {}, row.from), " → ", h("bdi", {}, row.to)),
      this.messages && h("span", "type", row.type),
      row.name && h("span", "who", row.name),
      h("span", row.topic === "say" ? "grow" : "grow dim", text),
    );
  }
}
