// The timeline: a ruler, marks for events, the traffic in each direction, and the playhead.

import { counted, freshPen, part } from "../dom.js";
import { GROUPS, groupOf } from "../panels/feed.js";
import { colour, onKey, onTheme } from "../shell.js";
import { ask, clockText, oneAtATime } from "./server.js";

const MARGIN_PX = 14;
const BIN_PX = 4;
const RULER_PX = 18;
const LANE_PX = 4;
const LANES = [...GROUPS.keys()].slice(0, 5);
const SHORTEST_SPAN_NANOS = 1e6;
const STEPS_NANOS = [1e5, 1e6, 1e7, 1e8, 1e9]
  .flatMap((unit) => [unit, 2 * unit, 5 * unit])
  .concat([10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21600, 86400].map((seconds) => seconds * 1e9));

export class Timeline {
  #canvas = part("timeline", HTMLCanvasElement);
  #player;
  #length;
  #since = 0;
  #span;
  /** @type {{view: string, since: number, until: number, bins: import("./server.js").Bin[]}} */
  #traffic = { view: "", since: 0, until: 0, bins: [] };

  /** @param {import("./player.js").Player} player @param {number} length of the capture */
  constructor(player, length) {
    this.#player = player;
    this.#length = Math.max(length, SHORTEST_SPAN_NANOS);
    this.#span = this.#length;
    const canvas = this.#canvas;
    canvas.ariaValueMax = String(length / 1e9);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      player.pause();
      player.seek(this.#timeAt(event.offsetX));
    };
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) player.seek(this.#timeAt(event.offsetX));
      canvas.title = this.#describe(this.#timeAt(event.offsetX));
    };
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    onKey("ArrowLeft", () => player.seek(player.nanos - this.#span / 100));
    onKey("ArrowRight", () => player.seek(player.nanos + this.#span / 100));
    onKey("Home", () => player.seek(0));
    onKey("End", () => player.seek(length));
    onTheme(() => this.#draw());
    new ResizeObserver(() => this.#show(this.#since, this.#span)).observe(canvas);
    player.onChange(() => {
      const outside = player.nanos < this.#since || player.nanos > this.#since + this.#span;
      if (outside) this.#show(player.nanos - this.#span / 2, this.#span);
      else if (this.#traffic.view !== player.view.id) void this.#count();
      this.#draw();
    });
  }

  get #width() {
    return Math.max(1, this.#canvas.clientWidth - 2 * MARGIN_PX);
  }

  /** @param {number} x */
  #timeAt(x) {
    return this.#since + ((x - MARGIN_PX) / this.#width) * this.#span;
  }

  /** @param {number} nanos */
  #xAt(nanos) {
    return MARGIN_PX + ((nanos - this.#since) / this.#span) * this.#width;
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    const fixed = this.#timeAt(event.offsetX);
    const span = Math.max(SHORTEST_SPAN_NANOS, Math.min(this.#length, this.#span * Math.exp(event.deltaY / 300)));
    this.#show(fixed - ((fixed - this.#since) * span) / this.#span + (event.deltaX / this.#width) * span, span);
  }

  /** @param {number} since @param {number} span */
  #show(since, span) {
    this.#span = Math.round(span);
    this.#since = Math.round(Math.max(0, Math.min(this.#length - span, since)));
    this.#draw();
    void this.#count();
  }

  #count = oneAtATime(async () => {
    const window = { view: this.#player.view.id, since: this.#since, until: this.#since + this.#span };
    /** @type {{bins: import("./server.js").Bin[]}} */
    const { bins } = await ask("capture/traffic", { ...window, bins: Math.ceil(this.#width / BIN_PX) });
    this.#traffic = { ...window, bins };
    this.#draw();
  });

  /** @param {number} nanos */
  #describe(nanos) {
    const { since, until, bins } = this.#traffic;
    const bin = bins[Math.floor(((nanos - since) / (until - since)) * bins.length)];
    if (!bin) return "";
    const events = [...new Set(bin[2].map(groupOf))].join(", ");
    return `${clockText(nanos)}: ${counted(bin[0], "message")} to the bubble, ${bin[1]} from it\n${events}`;
  }

  #draw() {
    const pen = freshPen(this.#canvas);
    const height = this.#canvas.clientHeight;
    this.#drawRuler(pen, height);
    this.#drawTraffic(pen, height);
    const x = Math.round(this.#xAt(this.#player.nanos));
    pen.fillStyle = colour("text");
    pen.fillRect(x - 1, 0, 2, height);
    pen.fill(new Path2D(`M${x - 6} 0h12v4l-6 6l-6 -6z`));
    this.#canvas.ariaValueNow = String(this.#player.nanos / 1e9);
    this.#canvas.ariaValueText = clockText(this.#player.nanos);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} height */
  #drawRuler(pen, height) {
    const step = STEPS_NANOS.find((nanos) => (nanos / this.#span) * this.#width >= 76) ?? this.#span;
    const decimals = Math.max(0, 9 - Math.floor(Math.log10(step)));
    for (let at = Math.ceil(this.#since / step) * step; at <= this.#since + this.#span; at += step) {
      const x = Math.round(this.#xAt(at));
      pen.fillStyle = colour("line");
      pen.fillRect(x, 0, 1, height);
      pen.fillStyle = colour("dim");
      pen.fillText(clockText(at, decimals), x + 5, RULER_PX / 2 + 1);
    }
  }

  /** Each kind of event has a lane. Below those, what the bubble sent is stacked on what it received. @param {CanvasRenderingContext2D} pen @param {number} height */
  #drawTraffic(pen, height) {
    const { since, until, bins } = this.#traffic;
    const room = height - RULER_PX - LANES.length * (LANE_PX + 1) - 4;
    const scale = room / Math.max(1, ...bins.map(([to, from]) => to + from));
    const width = (this.#xAt(until) - this.#xAt(since)) / bins.length;
    bins.forEach(([to, from, topics], i) => {
      const x = this.#xAt(since) + i * width;
      const all = to + from && Math.max(1, (to + from) * scale);
      pen.fillStyle = colour("session");
      pen.fillRect(x, height - all, width - 1, all);
      pen.fillStyle = colour("dim");
      pen.fillRect(x, height - to * scale, width - 1, to * scale);
      for (const group of topics.map(groupOf)) {
        pen.fillStyle = colour(group);
        pen.fillRect(x, RULER_PX + LANES.indexOf(group) * (LANE_PX + 1), Math.max(width, LANE_PX), LANE_PX);
      }
    });
  }
}
