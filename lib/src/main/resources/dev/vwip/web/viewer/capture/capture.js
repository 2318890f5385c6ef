// The viewer for a capture: its controls, and the address that holds its moment.

import { currentAddress, onAddress, remember } from "../address.js";
import { button, byId, counted, fill, h, icon, part } from "../dom.js";
import { command, cover, notice, sentence, setMode, setStatus, setTitle, toast } from "../shell.js";
import { Messages } from "./messages.js";
import { Player } from "./player.js";
import { clockText } from "./server.js";
import { Timeline } from "./timeline.js";

/**
 * @param {import("./server.js").Overview} capture
 * @param {import("../world.js").World} world
 * @param {import("../panels/feed.js").Feed} feed
 * @param {import("../panels/inspector.js").Inspector} inspector
 */
export function showCapture(capture, world, feed, inspector) {
  setMode("capture");
  setTitle(capture.name);
  setStatus(capture.damage ? "Damaged" : "Capture", capture.damage ? "warn" : "");
  if (capture.damage) notice("damage", `${sentence(capture.damage)} All before that is shown.`, "warn");
  inspector.facts = {
    file: capture.name,
    began: `${capture.start.slice(0, 19).replace("T", " ")} UTC`,
    length: clockText(capture.nanos),
    size: counted(capture.messages, "message"),
  };

  const player = new Player(capture, world);
  const messages = new Messages(player, feed);
  new Timeline(player, capture.nanos);
  listViews(capture, player);

  /** @param {1 | -1} way @param {Record<string, string | undefined>} filter */
  const step = async (way, filter) => {
    const message = await player.step(way, filter);
    if (message?.object_id) world.select(message.object_id);
    if (message || way < 0) await messages.open(message?.number ?? 0);
  };
  // Steps wait their turn, so that five quick presses are five steps.
  let steps = Promise.resolve();
  /** @param {1 | -1} way @param {boolean} events */
  const queue = (way, events) => {
    const next = () => step(way, events ? { ...messages.filter, events: "" } : {});
    steps = steps.then(next, next);
  };
  command("back", ",", () => queue(-1, false));
  command("on", ".", () => queue(1, false));
  command("earlier", "[", () => queue(-1, true));
  command("later", "]", () => queue(1, true));
  command("play", " ", () => (player.playing ? player.pause() : player.play()));
  const speed = part("speed", HTMLSelectElement);
  speed.onchange = () => {
    player.speed = Number(speed.value);
  };
  byId("share").onclick = share;

  const skip = button("Go to the first object", () => firstObject(), "primary");
  const firstObject = async () => {
    player.seekMessage(0);
    await step(1, { events: "", topics: "appear" });
  };
  player.onChange(() => {
    showMoment(capture, player);
    if (!player.ready) return;
    if (world.objects.size > 0 || player.playing) cover();
    else if (!skip.isConnected)
      cover("Nothing is in view at this moment", "Press Space to play, or drag along the timeline.", skip);
  });
  onAddress((values) => {
    player.setView(values.get("view") ?? "");
    if (values.has("position")) player.seekMessage(whole(values.get("position")));
    else if (values.has("t")) player.seek(Number(values.get("t")) * 1e9 || 0);
    else if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
    if (values.has("t")) player.pause();
    void messages.open(whole(values.get("message")));
  });
}

/** @param {string | null} text */
function whole(text) {
  return /^\d{1,15}$/.test(text ?? "") ? Number(text) : 0;
}

/** @param {import("./server.js").Overview} capture @param {Player} player */
function showMoment(capture, player) {
  const play = byId("play");
  const action = player.playing ? "Pause" : "Play";
  if (play.ariaLabel !== action || !play.firstChild) fill(play, icon(action.toLowerCase()));
  play.ariaLabel = action;
  fill(byId("time"), clockText(player.nanos));
  fill(byId("position"), `${player.position.toLocaleString("en")} of ${capture.messages.toLocaleString("en")}`);
  remember({
    t: String(player.nanos / 1e9),
    position: player.exact ? String(player.position) : "",
    view: player.view.id === capture.view ? "" : player.view.id,
  });
}

/** @param {import("./server.js").Overview} capture @param {Player} player */
function listViews(capture, player) {
  const choice = part("view", HTMLSelectElement);
  for (const bubble of capture.views.filter((view) => !view.of)) {
    const group = choice.appendChild(h("optgroup", { label: bubble.name }));
    group.append(h("option", { value: bubble.id }, `${bubble.name} (the bubble)`));
    const named = new Set();
    for (const peer of capture.views.filter((view) => view.of === bubble.id)) {
      const again = named.has(peer.name) ? ` (again, from message ${peer.first})` : "";
      group.append(h("option", { value: peer.id }, peer.name + again));
      named.add(peer.name);
    }
  }
  choice.onchange = () => player.setView(choice.value);
  player.onChange(() => {
    if (choice.value !== player.view.id) choice.value = player.view.id;
  });
}

/** Only a page from loopback or HTTPS may use the clipboard. */
async function share() {
  const address = currentAddress();
  if (!isSecureContext) return toast("Copy the address from the browser's bar. It holds this moment.", "");
  await navigator.clipboard.writeText(address);
  toast("The link to this moment is copied.", "good");
}
