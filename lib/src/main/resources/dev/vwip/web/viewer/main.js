// The viewer. The server's /info says whether it shows a live bubble or a capture.

import { onAddress, remember } from "./address.js";
import { showCapture } from "./capture/capture.js";
import { ask } from "./capture/server.js";
import { button } from "./dom.js";
import { Feed } from "./panels/feed.js";
import { Inspector } from "./panels/inspector.js";
import { showOutline } from "./panels/outline.js";
import { Stage } from "./scene/stage.js";
import { cover, onKey, sentence, setStatus, startShell } from "./shell.js";
import { World } from "./world.js";

/** Exported for the browser's console, and for tests: `(await import("/viewer/main.js")).world`. */
export const world = new World();

startShell();
export const stage = new Stage(world);
const feed = new Feed(world);
const inspector = new Inspector(world);
showOutline(world, () => stage.camera.approach());
onKey("Escape", () => world.select(""));
onAddress((values) => world.select(values.get("object") ?? ""));
world.on(["selection"], () => remember({ object: world.selectedId }));

try {
  /** @type {import("../client.js").Info | {capture: import("./capture/server.js").Overview}} */
  const info = await ask("info");
  if ("capture" in info) {
    showCapture(info.capture, world, feed, inspector);
  } else {
    // It imports the gateway's client, which only a bubble serves.
    const { Live } = await import("./live/live.js");
    new Live(info, world, feed, inspector, stage.camera).start();
  }
} catch (error) {
  setStatus("Offline", "bad");
  const retry = button("Try again", () => location.reload(), "primary");
  cover("The viewer could not start", sentence(error), retry);
}
