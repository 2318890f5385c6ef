// The part of the page's address after #, which holds what is shown so that it can be shared.

import { throttled } from "./dom.js";

/** Browsers refuse more than a few changes of the address a second. */
const WRITE_MS = 400;

let values = read();

function read() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Brings the address up to date, and returns it. */
export function currentAddress() {
  history.replaceState(null, "", values.size ? `#${values}` : location.pathname);
  return location.href;
}

const writeSoon = throttled(WRITE_MS, currentAddress);

/** An empty value takes its key out. @param {Record<string, string>} changes */
export function remember(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value) values.set(key, value);
    else values.delete(key);
  }
  writeSoon();
}

/** Calls a function with the address now, and whenever the user enters another. @param {(values: URLSearchParams) => void} show */
export function onAddress(show) {
  show(new URLSearchParams(values));
  addEventListener("hashchange", (event) => {
    values = new URLSearchParams(new URL(event.newURL).hash.slice(1));
    show(new URLSearchParams(values));
  });
}
