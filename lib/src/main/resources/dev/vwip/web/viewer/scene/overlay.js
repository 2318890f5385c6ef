// What is drawn flat over the world: names, speech and the scale. Without WebGL it draws the world too, as a map.

import { Vector3 } from "three";
import { byId, freshPen } from "../dom.js";
import { colour } from "../shell.js";
import { nameOf } from "../world.js";
import { ROUND } from "./ground.js";

/**
 * @typedef {import("./body.js").Body} Body
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, width: number, height: number, id: string}} Tag
 */

const MOST_NAMES = 40;
const MOST_TRIES = 300;
const LONGEST_TEXT = 48;
const PICK_PX = 14;

const point = new Vector3();

export class Overlay {
  names = true;

  #canvas;
  #world;
  #lens;
  #width = 0;
  #height = 0;
  /** @type {Tag[]} */
  #tags = [];
  /** @type {(Point & {body: Body, rank: number})[]} */
  #seen = [];

  /** @param {HTMLCanvasElement} canvas @param {import("../world.js").World} world @param {import("three").Camera} lens */
  constructor(canvas, world, lens) {
    this.#canvas = canvas;
    this.#world = world;
    this.#lens = lens;
  }

  /** @param {Iterable<Body>} bodies @param {import("./ground.js").Circle[]} circles @param {string} caption @param {boolean} asMap */
  draw(bodies, circles, caption, asMap) {
    const pen = freshPen(this.#canvas);
    this.#width = this.#canvas.clientWidth;
    this.#height = this.#canvas.clientHeight;
    const tools = byId("tools");
    this.#tags = [
      {
        left: 0,
        top: 0,
        width: tools.offsetLeft + tools.offsetWidth,
        height: tools.offsetTop + tools.offsetHeight,
        id: "",
      },
    ];
    this.#seen = [];
    for (const body of bodies) {
      const at = this.#project(point.copy(body.position).setY(body.position.y + (asMap ? 0 : body.height)));
      if (at && this.#holds(at)) this.#seen.push({ x: at.x, y: at.y, body, rank: this.#rank(body) });
    }
    if (asMap) this.#drawMap(pen, circles);
    this.#drawNames(pen);
    pen.textAlign = "center";
    for (const circle of circles.filter((one) => one.label)) {
      const at = this.#outline(circle).find((one) => one && this.#holds(one) && one.y > 70);
      if (at) this.#tag(pen, circle.label, { x: at.x, y: at.y + 9 }, "ground", circle.tone, "");
    }
    pen.textAlign = "right";
    pen.fillStyle = colour("dim");
    pen.fillText(caption, this.#width - 10, this.#height - 13);
  }

  /** The object whose name is at a point. @param {Point} at */
  named({ x, y }) {
    return this.#tags.find((tag) => tag.id && overlap(tag, { left: x, top: y, width: 0, height: 0, id: "" }))?.id;
  }

  /** The nearest object to a point, for those too small to hit. @param {Point} at */
  near({ x, y }) {
    const away = (/** @type {Point} */ one) => Math.hypot(one.x - x, one.y - y);
    return this.#seen.filter((one) => away(one) < PICK_PX).sort((a, b) => away(a) - away(b))[0]?.body.object.id;
  }

  /** Which names get room first: the selection, speakers, avatars, and then the nearest. @param {Body} body */
  #rank(body) {
    const { id } = body.object;
    const world = this.#world;
    const kind = id === world.selectedId ? 0 : world.speech.has(id) ? 1 : world.isAvatar(body.object) ? 2 : 3;
    return kind + 1 - 1 / (1 + body.position.distanceTo(this.#lens.position));
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawNames(pen) {
    const world = this.#world;
    pen.textAlign = "center";
    const ranked = this.#seen
      .filter(({ rank, body }) => rank < 2 || (this.names && !isTerrain(body)))
      .sort((a, b) => a.rank - b.rank);
    for (const { x, y, body } of ranked.slice(0, MOST_TRIES)) {
      if (this.#tags.length >= MOST_NAMES) return;
      const { object } = body;
      const said = world.speech.get(object.id);
      const text = said ? `${nameOf(object)}: ${said}` : nameOf(object);
      const at = { x, y: y - 7 };
      if (object.id === world.selectedId) this.#tag(pen, text, at, "accent", "on-accent", object.id);
      else if (said) this.#tag(pen, text, at, "text", "panel", object.id);
      else this.#tag(pen, text, at, "panel", world.isAvatar(object) ? "text" : "dim", object.id);
    }
  }

  /**
   * Writes above a point, unless something is written there already.
   *
   * @param {CanvasRenderingContext2D} pen @param {string} whole @param {Point} at
   * @param {string} paper @param {string} ink @param {string} id
   */
  #tag(pen, whole, { x, y }, paper, ink, id) {
    const text = whole.length > LONGEST_TEXT ? `${whole.slice(0, LONGEST_TEXT)}…` : whole;
    const width = pen.measureText(text).width + 12;
    const left = Math.max(2, Math.min(this.#width - width - 2, x - width / 2));
    const tag = { left, top: y - 18, width, height: 18, id };
    if (this.#tags.some((other) => overlap(tag, other))) return;
    this.#tags.push(tag);
    pen.globalAlpha = ink === "dim" ? 0.8 : 0.94;
    pen.fillStyle = colour(paper);
    pen.beginPath();
    pen.roundRect(left, tag.top, width, tag.height, 5);
    pen.fill();
    pen.globalAlpha = 1;
    pen.fillStyle = colour(ink);
    pen.fillText(text, left + width / 2, y - 8.5);
  }

  /** @param {CanvasRenderingContext2D} pen @param {import("./ground.js").Circle[]} circles */
  #drawMap(pen, circles) {
    for (const circle of circles) {
      pen.strokeStyle = colour(circle.tone);
      pen.beginPath();
      const outline = this.#outline(circle);
      outline.forEach((from, i) => {
        const to = outline[(i + 1) % outline.length];
        if (!from || !to) return;
        pen.moveTo(from.x, from.y);
        pen.lineTo(to.x, to.y);
      });
      pen.stroke();
    }
    for (const { x, y, body } of this.#seen) {
      const avatar = this.#world.isAvatar(body.object);
      pen.fillStyle = colour(avatar ? "accent" : "objects");
      pen.beginPath();
      pen.roundRect(x - 4, y - 4, 8, 8, avatar ? 4 : 1);
      pen.fill();
    }
  }

  /** @param {import("./ground.js").Circle} circle */
  #outline({ centre, radius }) {
    return ROUND.map((unit) => this.#project(point.copy(centre).addScaledVector(unit, -radius)));
  }

  /** Undefined behind the camera. @param {Vector3} place is overwritten */
  #project(place) {
    place.project(this.#lens);
    return place.z > 1 ? undefined : { x: ((place.x + 1) * this.#width) / 2, y: ((1 - place.y) * this.#height) / 2 };
  }

  /** @param {Point} at */
  #holds({ x, y }) {
    return x >= 0 && x <= this.#width && y >= 0 && y <= this.#height;
  }
}

/** @param {Tag} a @param {Tag} b */
function overlap(a, b) {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}

/** The name of something wide and flat would seem to belong to what stands on it. @param {Body} body */
function isTerrain(body) {
  return body.reach > 5 && body.height < body.reach / 20;
}
