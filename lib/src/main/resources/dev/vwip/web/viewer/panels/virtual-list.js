// A list of any length, of which only the rows in sight are in the page.

import { fill, h } from "../dom.js";

const ROW_PX = 26;
const SPARE_ROWS = 4;

/** @template Item */
export class VirtualList {
  /** @type {Item[]} */
  items = [];

  #element;
  #rows = h("div");
  #empty = h("p", "empty");
  #look;
  /** A hidden list cannot scroll, so it keeps where it is to go. @type {number | undefined} */
  #pendingTop;

  /**
   * @param {HTMLElement} element
   * @param {{
   *   row: (item: Item) => HTMLElement, isChosen: (item: Item) => boolean, choose: (item: Item) => void,
   *   open?: () => void, scrolled?: () => void,
   * }} look how a row is drawn, and what a click and a double click do
   */
  constructor(element, look) {
    this.#element = element;
    this.#look = look;
    Object.assign(element, { role: "listbox", tabIndex: 0 });
    element.append(this.#rows, this.#empty);
    element.onscroll = () => {
      this.draw();
      look.scrolled?.();
    };
    // Rows come and go under the pointer, so a press counts, where a click would need the same row twice.
    this.#rows.onmousedown = (event) => {
      const item = this.items[Math.floor((event.clientY - this.#rows.getBoundingClientRect().top) / ROW_PX)];
      event.preventDefault();
      element.focus(/** @type {FocusOptions} */ ({ focusVisible: false }));
      if (item && event.detail === 2) look.open?.();
      else if (item) look.choose(item);
    };
    element.onkeydown = (event) => this.#press(event);
    new ResizeObserver(() => {
      if (this.height > 0) this.top = this.#pendingTop ?? this.top;
    }).observe(element);
  }

  /** @param {Item[]} items @param {string} emptyText */
  show(items, emptyText) {
    this.items = items;
    this.#empty.hidden = items.length > 0;
    fill(this.#empty, emptyText);
    this.#rows.style.height = `${items.length * ROW_PX}px`;
    this.draw();
  }

  /** The index of the first row in sight, which need not be whole. */
  get top() {
    return this.#element.scrollTop / ROW_PX;
  }

  set top(index) {
    this.#pendingTop = this.height > 0 ? undefined : Math.max(0, index - SPARE_ROWS);
    this.#element.scrollTop = index * ROW_PX;
    this.draw();
  }

  /** How many rows fit. */
  get height() {
    return this.#element.clientHeight / ROW_PX;
  }

  /** @param {number} index */
  reveal(index) {
    if (index >= 0) this.top = Math.min(index, Math.max(this.top, index + 1 - this.height));
  }

  draw() {
    const first = Math.max(0, Math.floor(this.top) - SPARE_ROWS);
    const shown = this.items.slice(first, Math.ceil(this.top + this.height) + SPARE_ROWS);
    const rows = shown.map((item, i) => {
      const row = this.#look.row(item);
      row.classList.add("row");
      row.style.top = `${(first + i) * ROW_PX}px`;
      return Object.assign(row, {
        id: `${this.#element.id}-${first + i}`,
        role: "option",
        ariaSelected: String(this.#look.isChosen(item)),
        ariaPosInSet: String(first + i + 1),
        ariaSetSize: String(this.items.length),
      });
    });
    fill(this.#rows, ...rows);
    this.#element.setAttribute("aria-activedescendant", rows.find((row) => row.ariaSelected === "true")?.id ?? "");
  }

  /** @param {number} index past either end is that end */
  chooseAt(index) {
    const within = Math.max(0, Math.min(this.items.length - 1, index));
    const item = this.items[within];
    if (item) this.#look.choose(item);
    this.reveal(within);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const page = Math.floor(this.height);
    const all = this.items.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: all, Home: -all }[event.key];
    const chosen = this.items.findIndex(this.#look.isChosen);
    if (step) this.chooseAt((chosen < 0 ? Math.ceil(this.top) - 1 : chosen) + step);
    else if (event.key === "Enter") this.#look.open?.();
    else return;
    event.preventDefault();
  }
}
