// What surrounds the panels: the title, the status, notices, the theme and the keys.

import { byId, closeButton, fill, h, part, tabs } from "./dom.js";

/** @typedef {"good" | "warn" | "bad" | ""} Tone */

const PASSING_MS = 6000;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {Map<string, string>} */
const colours = new Map();
/** @type {Map<string, HTMLElement>} */
const notices = new Map();
/** @type {Map<string, () => unknown>} */
const keys = new Map();
/** @type {(() => void)[]} */
const painters = [];

export function startShell() {
  const root = document.documentElement;
  const repaint = () => {
    colours.clear();
    for (const paint of painters) paint();
  };
  root.dataset.theme = localStorage.getItem("vwip-theme") ?? "";
  systemIsDark.onchange = repaint;
  byId("theme").onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
    root.dataset.theme = dark ? "light" : "dark";
    localStorage.setItem("vwip-theme", root.dataset.theme);
    repaint();
  };
  tabs("panels", (panel) => {
    document.body.dataset.panel = panel;
  });
  const help = part("keys", HTMLDialogElement);
  command("help", "?", () => help.showModal());
  byId("keys-close").onclick = () => help.close();
  addEventListener("keydown", press);
  addEventListener("unhandledrejection", (event) => report(event.reason));
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.key === "Escape" && isTyping(event) && !document.querySelector("dialog[open]")) {
    event.preventDefault();
    byId("stage").focus();
    return;
  }
  const action = keys.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
  const pressesButton = event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
  if (action && !pressesButton && isShortcut(event)) {
    event.preventDefault();
    action();
  }
}

/** @param {KeyboardEvent} event */
function isTyping(event) {
  return event.target instanceof Element && event.target.matches("input, textarea, select");
}

/** Whether a key is meant for the page as a whole. AltGr, which some keyboards need for [, may count as Ctrl and Alt. @param {KeyboardEvent} event */
export function isShortcut(event) {
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  return !chord && !event.defaultPrevented && !isTyping(event) && !document.querySelector("dialog[open]");
}

/** @param {string} key @param {() => unknown} action */
export function onKey(key, action) {
  keys.set(key, action);
}

/** Gives a button and a key the same action. @param {string} id @param {string} key @param {() => unknown} action */
export function command(id, key, action) {
  byId(id).onclick = action;
  onKey(key, action);
}

/** @param {() => void} paint runs whenever the colours have changed */
export function onTheme(paint) {
  painters.push(paint);
}

/** One of the style sheet's colours, as the theme has it now. @param {string} name */
export function colour(name) {
  let found = colours.get(name);
  if (!found) {
    const probe = document.body.appendChild(h("span", { hidden: true }));
    probe.style.color = `var(--${name})`;
    found = getComputedStyle(probe).color;
    probe.remove();
    colours.set(name, found);
  }
  return found;
}

/** The style sheet shows the controls that belong to a mode. @param {"capture" | "watching" | "joined" | "away"} mode */
export function setMode(mode) {
  document.body.dataset.mode = mode;
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · vwip`;
  fill(byId("title"), title);
}

/** @param {string} text @param {Tone} tone */
export function setStatus(text, tone) {
  fill(byId("status"), text);
  byId("status").className = `pill ${tone}`;
}

/** Puts a card in the middle of the world, or with no heading takes it away. @param {string} [heading] @param {string} [text] @param {Node} [action] */
export function cover(heading, text, action) {
  byId("cover").hidden = !heading;
  fill(byId("cover"), h("div", "card", h("h2", {}, heading), text && h("p", {}, text), action));
}

/** Shows a notice in place of the last with its key. With no text that one just goes. @param {string} key @param {string} [text] @param {Tone} [tone] */
export function notice(key, text, tone = "") {
  notices.get(key)?.remove();
  const element = h("div", `notice dot ${tone}`, h("span", {}, text));
  element.append(closeButton("Dismiss", () => element.remove()));
  notices.set(key, element);
  if (text) byId("notices").append(element);
  return element;
}

/** A notice that goes by itself. @param {string} text @param {Tone} tone */
export function toast(text, tone) {
  const element = notice("toast", text, tone);
  setTimeout(() => element.remove(), PASSING_MS);
}

/** @param {unknown} error */
export function report(error) {
  toast(sentence(error), "bad");
}

/** An error's message, with a capital and a full stop. @param {unknown} error */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return (/^\S*:/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1)).replace(/\.?$/, ".");
}
