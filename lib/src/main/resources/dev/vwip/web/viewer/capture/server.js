// The questions that the page asks of `vwip capture view`, and their answers. Times are nanoseconds since the first
// packet, and a position is the number of messages that have passed.

/**
 * @typedef {import("../world.js").WorldObject} WorldObject
 * @typedef {{id: string, name: string, bubbles?: import("../world.js").Bubble[], of?: string, avatar_id?: string, first?: number}} View
 * @typedef {{
 *   name: string, messages: number, nanos: number, start: string, damage: string, view: string, views: View[],
 *   schemas: Record<string, import("../world.js").Schema>,
 * }} Overview
 * @typedef {{
 *   number: number, nanos: number, topic: string, type: string, peer: string, from: string, to: string,
 *   object_id: string, name: string, text: string,
 * }} Message
 * @typedef {{
 *   position: number, nanos: number, objects: WorldObject[], gone: string[], speeds: Record<string, number>,
 *   moves: [string, ...import("../../client.js").Vec3, ...import("../../client.js").Quat][],
 *   participants: import("../world.js").Member[], said: Message[],
 * }} Frame
 * @typedef {{nanos: number, before: WorldObject, after: WorldObject}} Revision
 * @typedef {[toBubble: number, fromBubble: number, topics: string[]]} Bin
 */

/**
 * @template Answer
 * @param {string} route
 * @param {Record<string, string | number | undefined>} [query]
 * @returns {Promise<Answer>}
 */
export async function ask(route, query = {}) {
  const given = Object.entries(query).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  const response = await fetch(`${route}?${new URLSearchParams(given)}`).catch(() => {
    throw new Error("vwip does not answer. Is it still running?");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * Gives a function that starts some work. Calls that come while it runs start it once more afterwards, so a slow server
 * is asked only for the latest.
 *
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

/** Minutes and seconds, as in 1:05.250. @param {number} nanos @param {number} [decimals] */
export function clockText(nanos, decimals = 3) {
  const units = Math.floor(nanos / 10 ** (9 - decimals));
  const seconds = Math.floor(units / 10 ** decimals);
  const fraction = decimals ? `.${String(units % 10 ** decimals).padStart(decimals, "0")}` : "";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${fraction}`;
}
