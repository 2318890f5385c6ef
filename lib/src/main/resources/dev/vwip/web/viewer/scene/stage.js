// The world in 3D. It is drawn only when something has changed or is moving.

import { Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { byId, part } from "../dom.js";
import { command, notice, onTheme } from "../shell.js";
import { Body } from "./body.js";
import { Camera } from "./camera.js";
import { Figures } from "./figures.js";
import { Ground } from "./ground.js";
import { Overlay } from "./overlay.js";

/** Shadows draw everything twice. */
const MOST_WITH_SHADOWS = 600;

const CLICK_PX = 4;

export class Stage {
  /** @type {Map<string, Body>} */
  bodies = new Map();
  /** Null without WebGL. */
  renderer = openRenderer();
  camera;

  #world;
  #scene = new Scene();
  #ground = new Ground(this.#scene);
  #surface = part("overlay", HTMLCanvasElement);
  #figures;
  #overlay;
  #due = false;
  #newcomers = false;

  /** @param {import("../world.js").World} world */
  constructor(world) {
    this.#world = world;
    this.camera = new Camera(this.#surface, world, this.bodies, this.#redraw);
    this.#figures = new Figures(this.#scene, world, this.#redraw);
    this.#overlay = new Overlay(this.#surface, world, this.camera.lens);
    if (!this.renderer) {
      notice("webgl", "WebGL is off in this browser, so the world is shown as a map.", "warn");
      this.camera.setTop(true);
    }
    world.on(["objects"], () => {
      this.#newcomers = true;
    });
    world.on(["objects", "moved", "roster", "selection"], this.#redraw);
    onTheme(this.#redraw);
    new ResizeObserver(this.#redraw).observe(this.#surface);
    byId("scene").addEventListener("webglcontextrestored", this.#redraw);
    command("names", "n", () => {
      this.#overlay.names = !this.#overlay.names;
      byId("names").ariaPressed = String(this.#overlay.names);
      this.#redraw();
    });
    const pressed = new Vector2();
    this.#surface.addEventListener("pointerdown", (event) => pressed.set(event.offsetX, event.offsetY));
    this.#surface.onclick = (event) => {
      const at = new Vector2(event.offsetX, event.offsetY);
      if (at.distanceTo(pressed) < CLICK_PX) world.select(this.#pick(at) ?? "");
    };
    this.#surface.ondblclick = () => this.camera.approach();
  }

  #redraw = () => {
    if (!this.#due) requestAnimationFrame(() => this.draw());
    this.#due = true;
  };

  draw() {
    this.#due = false;
    const { clientWidth: width, clientHeight: height } = this.#surface;
    if (!width || !height) return;
    const now = performance.now();
    const { camera, renderer } = this;
    if (this.#newcomers) this.#matchBodies();
    let moving = false;
    for (const body of this.bodies.values()) moving = body.update(now, this.#world.running) || moving;
    camera.update(width / height, this.#newcomers);
    this.#newcomers = false;
    if (renderer) moving = this.#figures.draw(this.bodies.values(), camera.lens.position, now) || moving;
    const circles = this.#circles();
    if (renderer) {
      this.#ground.follow(camera.target, camera.distance, this.bodies.size <= MOST_WITH_SHADOWS);
      this.#ground.showCircles(circles);
      const pixels = new Vector2(width, height).multiplyScalar(Math.min(2, devicePixelRatio)).floor();
      if (!renderer.getSize(new Vector2()).equals(pixels)) renderer.setSize(pixels.x, pixels.y, false);
      renderer.render(this.#scene, camera.lens);
    }
    this.#overlay.draw(this.bodies.values(), circles, renderer ? `grid ${this.#ground.cell} m` : "", !renderer);
    if (moving && this.#world.running) this.#redraw();
  }

  #matchBodies() {
    const { objects } = this.#world;
    for (const id of this.bodies.keys()) {
      if (!objects.has(id)) this.bodies.delete(id);
    }
    for (const [id, object] of objects) {
      const body = this.bodies.get(id);
      if (body) body.object = object;
      else this.bodies.set(id, new Body(object));
    }
  }

  /** The bubbles' ranges, the awareness of the selected and of the viewing avatar, and a ring round the selection. */
  #circles() {
    const world = this.#world;
    /** @type {import("./ground.js").Circle[]} */
    const circles = world.bubbles
      .filter(({ range }) => range > 0)
      .map(({ name, center, range }) => {
        return {
          centre: new Vector3(...center),
          radius: range,
          tone: "connections",
          label: `${name}, range ${range} m`,
        };
      });
    for (const id of new Set([world.selectedId, world.avatarId])) {
      const body = this.bodies.get(id);
      if (!body) continue;
      const radius = world.awarenessOf(body.object);
      if (radius) circles.push({ centre: body.position, radius, tone: "accent", label: `awareness ${radius} m` });
      if (id !== world.selectedId) continue;
      for (const more of [0.3, 0.33, 0.36]) {
        circles.push({ centre: body.position, radius: body.reach * 1.3 + more, tone: "accent", label: "" });
      }
    }
    return circles;
  }

  /** @param {Vector2} at @returns {string | undefined} */
  #pick(at) {
    const ray = new Raycaster();
    const { clientWidth: width, clientHeight: height } = this.#surface;
    ray.setFromCamera(new Vector2((2 * at.x) / width - 1, 1 - (2 * at.y) / height), this.camera.lens);
    const hit = ray.intersectObject(this.#scene).find(({ object }) => object.userData.ids?.length);
    return this.#overlay.named(at) ?? hit?.object.userData.ids[hit.instanceId ?? 0] ?? this.#overlay.near(at);
  }
}

function openRenderer() {
  const canvas = part("scene", HTMLCanvasElement);
  const context = canvas.getContext("webgl2", { alpha: false, antialias: true });
  if (!context) return null;
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.shadowMap.enabled = true;
  return renderer;
}
