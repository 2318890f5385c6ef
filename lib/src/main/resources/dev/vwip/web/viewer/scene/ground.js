// The light, and the ground with its grid and the circles on it.

import {
  BufferGeometry,
  Color,
  DirectionalLight,
  Float32BufferAttribute,
  HemisphereLight,
  LineBasicMaterial,
  LineLoop,
  LineSegments,
  Mesh,
  PlaneGeometry,
  ShadowMaterial,
  Vector3,
} from "three";
import { colour } from "../shell.js";

/** @typedef {{centre: Vector3, radius: number, tone: string, label: string}} Circle */

const GRID_REACH_CELLS = 32;
const SUNWARD = new Vector3(-0.55, 0.75, 0.45).normalize();
const SHADOW_PIXELS = 2048;

/** The points of a circle of radius 1 on the ground. */
export const ROUND = Array.from({ length: 128 }, (_, i) =>
  new Vector3().setFromCylindricalCoords(1, (i * Math.PI) / 64, 0),
);
const RING = new BufferGeometry().setFromPoints(ROUND);

export class Ground {
  /** The side of a cell of the grid, in metres. */
  cell = 1;

  #scene;

  #background = new Color();
  #sun = new DirectionalLight(0xfff3e0, 2.1);
  #grid = fadingGrid();
  #shadows = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.16, depthWrite: false }),
  );
  /** @type {LineLoop<BufferGeometry, LineBasicMaterial>[]} */
  #rings = [];

  /** @param {import("three").Scene} scene */
  constructor(scene) {
    this.#scene = scene;

    scene.background = this.#background;
    this.#shadows.receiveShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    scene.add(new HemisphereLight(0xe8f0ff, 0x9a9484, 1.7), this.#sun, this.#sun.target, this.#grid, this.#shadows);
  }

  /** Sizes everything to what the camera sees. @param {Vector3} target @param {number} distance @param {boolean} shadows */
  follow(target, distance, shadows) {
    const decade = 10 ** Math.floor(Math.log10(distance / 12));
    this.cell = decade * ([5, 2].find((factor) => factor * decade <= distance / 12) ?? 1);
    const snap = (/** @type {number} */ metres) => Math.round(metres / this.cell) * this.cell;
    this.#grid.scale.setScalar(this.cell);
    this.#grid.position.set(snap(target.x), -distance / 600, snap(target.z));
    this.#grid.material.color.set(colour("grid"));
    this.#background.set(colour("ground"));

    const half = 2 ** (Math.ceil(2 * Math.log2(Math.max(16, distance))) / 2);
    const sun = this.#sun;
    sun.castShadow = shadows;
    sun.target.position.copy(target).round();
    sun.position.copy(sun.target.position).addScaledVector(SUNWARD, 2 * half);
    Object.assign(sun.shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 4 * half });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.normalBias = (3 * half) / SHADOW_PIXELS;
    this.#shadows.visible = shadows;
    this.#shadows.scale.setScalar(3 * half);
    this.#shadows.position.set(target.x, -0.02, target.z);
  }

  /** @param {Circle[]} circles */
  showCircles(circles) {
    while (this.#rings.length < circles.length) {
      const ring = new LineLoop(RING, new LineBasicMaterial());
      this.#rings.push(ring);
      this.#scene.add(ring);
    }
    this.#rings.forEach((ring, i) => {
      const circle = circles[i];
      ring.visible = circle !== undefined;
      if (!circle) return;
      ring.position.copy(circle.centre).y += 0.08;
      ring.scale.setScalar(circle.radius);
      ring.material.color.set(colour(circle.tone));
    });
  }
}

/** Cells of side 1, which fade out with distance from the middle. */
function fadingGrid() {
  const points = [];
  for (let a = -GRID_REACH_CELLS; a < GRID_REACH_CELLS; a++) {
    for (let b = -GRID_REACH_CELLS; b < GRID_REACH_CELLS; b++) {
      if (Math.hypot(a, b) > GRID_REACH_CELLS) continue;
      points.push(new Vector3(a, 0, b), new Vector3(a + 1, 0, b), new Vector3(a, 0, b), new Vector3(a, 0, b + 1));
    }
  }
  const colours = points.flatMap((point) => [1, 1, 1, Math.max(0, 1 - point.length() / GRID_REACH_CELLS)]);
  const lines = new BufferGeometry()
    .setFromPoints(points)
    .setAttribute("color", new Float32BufferAttribute(colours, 4));
  return new LineSegments(lines, new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }));
}
