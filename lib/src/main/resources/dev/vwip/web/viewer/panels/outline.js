// The searchable list of objects and participants.

import { byId, fill, h, icon, part, tabs, throttled } from "../dom.js";
import { onKey } from "../shell.js";
import { nameOf } from "../world.js";
import { VirtualList } from "./virtual-list.js";

/** @typedef {{id: string, name: string, aside: string, avatar: boolean}} Entry */

const order = new Intl.Collator("en", { numeric: true });

/** @param {import("../world.js").World} world @param {() => void} open brings the selected object close */
export function showOutline(world, open) {
  const search = part("search", HTMLInputElement);
  let kind = "objects";
  /** @type {VirtualList<Entry>} */
  const list = new VirtualList(byId("outline-list"), {
    row: (entry) =>
      h(
        "div",
        {},
        icon(entry.avatar ? "avatar" : "object"),
        h("span", "grow", entry.name),
        h("span", "aside", entry.aside),
      ),
    isChosen: (entry) => entry.id !== "" && entry.id === world.selectedId,
    choose: (entry) => world.select(entry.id),
    open,
  });

  const refresh = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = (kind === "objects" ? objects(world) : participants(world))
      .filter((entry) => words.every((word) => matches(entry, word)))
      .sort((a, b) => Number(b.avatar) - Number(a.avatar) || order.compare(a.name, b.name));
    list.show(found, words.length ? `Nothing matches “${search.value.trim()}”.` : `No ${kind} here.`);
    fill(byId("object-count"), world.objects.size.toLocaleString("en"));
    fill(byId("participant-count"), world.participants.length.toLocaleString("en"));
  };
  world.on(["objects", "roster"], throttled(300, refresh));
  world.on(["selection"], () => {
    list.reveal(list.items.findIndex((entry) => entry.id === world.selectedId));
    list.draw();
  });
  tabs("outline-tabs", (tab) => {
    kind = tab;
    refresh();
  });
  search.oninput = refresh;
  search.onkeydown = (event) => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    byId("outline-list").focus();
    list.chooseAt(0);
  };
  onKey("/", () => search.select());
}

/** An id is matched from its start, or any short word would be in most ids. @param {Entry} entry @param {string} word */
function matches(entry, word) {
  return `${entry.name} ${entry.aside}`.toLowerCase().includes(word) || (word.length > 3 && entry.id.startsWith(word));
}

/** @param {import("../world.js").World} world @returns {Entry[]} */
function objects(world) {
  return [...world.objects.values()].map((object) => ({
    id: object.id,
    name: nameOf(object),
    aside: object.type_name,
    avatar: world.isAvatar(object),
  }));
}

/** Choosing a participant selects its avatar. @param {import("../world.js").World} world @returns {Entry[]} */
function participants(world) {
  return world.participants.map((member) => {
    const seen = world.objects.has(member.avatar_id);
    const aside = seen ? (member.extended ? "" : "plain MXP") : "no avatar in view";
    return { id: seen ? member.avatar_id : "", name: member.name, aside, avatar: true };
  });
}
