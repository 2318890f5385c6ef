// Walks the avatar with the keys. Forward is the way that the camera looks.

import { isShortcut } from "../shell.js";

const STEP_MS = 50;
const WALKING_SPEED = 2;
const RUNNING_SPEED = 5;

/** By the key's place, so that they lie together on any keyboard: rightwards, and forwards. @type {Record<string, [number, number]>} */
const WAYS = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

/** @param {() => import("../../client.js").Client | undefined} client @param {() => number} heading in radians about Y */
export function walkByKeys(client, heading) {
  /** @type {Set<string>} */
  const held = new Set();
  let running = false;
  let stepped = 0;
  let timer = 0;
  /** The bubble's word on where the avatar is comes a little late, so a walk keeps its own. @type {import("../../client.js").Vec3} */
  let at = [0, 0, 0];

  const step = () => {
    const now = performance.now();
    const metres = ((running ? RUNNING_SPEED : WALKING_SPEED) * Math.min(now - stepped, 500)) / 1000;
    stepped = now;
    const [right, forwards] = [0, 1].map((axis) => [...held].reduce((sum, key) => sum + (WAYS[key]?.[axis] ?? 0), 0));
    const told = client()?.avatar?.location;
    if (!told || (!right && !forwards)) return;
    // Further off than a second's run, the bubble has put the avatar somewhere else.
    if (Math.hypot(told[0] - at[0], told[2] - at[2]) > RUNNING_SPEED) at = told;
    const facing = heading() + Math.atan2(-(right ?? 0), forwards ?? 0);
    at = [at[0] - Math.sin(facing) * metres, told[1], at[2] - Math.cos(facing) * metres];
    client()?.move(at, { facing: (facing * 180) / Math.PI });
  };
  const stop = () => {
    held.clear();
    clearInterval(timer);
  };

  addEventListener("keydown", (event) => {
    running = event.shiftKey;
    const avatar = client()?.avatar;
    if (!avatar || !WAYS[event.code] || !isShortcut(event)) return;
    event.preventDefault();
    if (held.size === 0) {
      if (performance.now() - stepped > 500) at = avatar.location;
      stepped = performance.now();
      timer = setInterval(step, STEP_MS);
    }
    held.add(event.code);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) step();
    running = event.shiftKey;
    if (held.delete(event.code) && held.size === 0) stop();
  });
  addEventListener("blur", stop);
}
