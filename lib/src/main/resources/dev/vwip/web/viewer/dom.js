// Small pieces of page. Text reaches the page only as text nodes, never as markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} [look] its classes, or its properties
 * @param {Child[]} children
 */
export function h(tag, look = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof look === "string" ? { className: look } : look);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  return part(id, HTMLElement);
}

/**
 * An element of index.html, of a known class.
 *
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type
 */
export function part(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page lacks #${id}`);
  return element;
}

/** @param {string} name one of the symbols in index.html */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "use"));
  use.setAttribute("href", `#i-${name}`);
  svg.classList.add(name);
  return svg;
}

/** @param {string} text @param {() => unknown} onclick @param {string} [className] */
export function button(text, onclick, className = "") {
  return h("button", { type: "button", className, onclick }, text);
}

/** @param {string} ariaLabel @param {() => unknown} onclick */
export function closeButton(ariaLabel, onclick) {
  return h("button", { type: "button", className: "quiet", ariaLabel, title: ariaLabel, onclick }, icon("close"));
}

/** Makes the buttons in an element exclude each other. @param {string} id @param {(value: string) => void} choose */
export function tabs(id, choose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  for (const tab of buttons) {
    tab.onclick = () => {
      for (const other of buttons) other.ariaPressed = String(other === tab);
      choose(tab.value);
    };
  }
}

/** Gives a function that runs the work soon, but at most once in so many milliseconds. @param {number} ms @param {() => void} work */
export function throttled(ms, work) {
  let waiting = false;
  let last = Number.NEGATIVE_INFINITY;
  return () => {
    if (waiting) return;
    waiting = true;
    setTimeout(
      () => {
        waiting = false;
        last = performance.now();
        work();
      },
      Math.max(0, last + ms - performance.now()),
    );
  };
}

/** Gives a canvas as many pixels as it covers, clears it, and returns a pen that counts in CSS pixels. @param {HTMLCanvasElement} canvas */
export function freshPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "500 11px Inter, system-ui, sans-serif";
  pen.textBaseline = "middle";
  return pen;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
