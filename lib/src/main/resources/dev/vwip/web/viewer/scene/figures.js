// Gives each object its shape: its mesh where there is one, and otherwise a box, or a pawn for an avatar.

import { BoxGeometry, Color, LatheGeometry, Matrix4, MeshLambertMaterial, Vector2, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Batch } from "./batch.js";
import { Models } from "./models.js";
import { Puppet } from "./puppet.js";

/** @typedef {import("./body.js").Body} Body */

/** Only so many of the nearest are animated. The others are copies in one batch, at rest. */
const MOST_PUPPETS = 64;

const GAITS = ["idle", "walk", "run"];
const WALKING_SPEED = 0.2;
const RUNNING_SPEED = 2.5;
const PAWN_HEIGHT = 1.7;

/** A model's front is +Z, and an object's is -Z. */
const ABOUT_TURN = new Matrix4().makeRotationY(Math.PI);

const matrix = new Matrix4();
const partMatrix = new Matrix4();
const scale = new Vector3();
const tint = new Color();

export class Figures {
  #scene;
  #world;
  #models;
  #boxes;
  #pawns;
  /** @type {Map<string, Puppet>} */
  #puppets = new Map();

  /** @param {import("three").Scene} scene @param {import("../world.js").World} world @param {() => void} changed */
  constructor(scene, world, changed) {
    this.#scene = scene;
    this.#world = world;
    this.#models = new Models(scene, changed);
    this.#boxes = new Batch(scene, new BoxGeometry().translate(0, 0.5, 0), new MeshLambertMaterial());
    this.#pawns = new Batch(scene, pawn(), new MeshLambertMaterial({ flatShading: true }));
  }

  /** Returns whether an animation is playing. @param {Iterable<Body>} bodies @param {Vector3} eye @param {number} now */
  draw(bodies, eye, now) {
    this.#boxes.clear();
    this.#pawns.clear();
    this.#models.clearBatches();
    const animated = [];
    for (const body of bodies) {
      const look = this.#world.appearanceOf(body.object);
      const model = this.#models.get(look.mesh);
      const clip = model && this.#clipOf(body, look, model, now);
      if (!model?.parts.length) this.#drawPlain(body, look);
      else if (clip) animated.push({ body, look, model, clip, distance: body.position.distanceToSquared(eye) });
      else this.#drawStill(body, look, model);
    }
    animated.sort((a, b) => a.distance - b.distance);
    for (const { body, look, model } of animated.splice(MOST_PUPPETS)) this.#drawStill(body, look, model);

    const spare = this.#puppets;
    this.#puppets = new Map();
    for (const { body, look, model, clip } of animated) {
      const { id } = body.object;
      const old = spare.get(id);
      const puppet = old?.model === model && spare.delete(id) ? old : new Puppet(model, id);
      if (puppet !== old) this.#scene.add(puppet.root);
      this.#puppets.set(id, puppet);
      puppet.pose(place(body, look, model), tint.set(look.tint || "#ffffff"), clip, this.#world.clock() + hash(id));
    }
    for (const puppet of spare.values()) puppet.dispose();
    return animated.length > 0;
  }

  /**
   * The clip for its gait, from the asset that its state names for that, or else from its mesh's own file.
   *
   * @param {Body} body @param {import("../world.js").Appearance} look @param {import("./models.js").Model} model @param {number} now
   */
  #clipOf(body, look, model, now) {
    if (!model.clips.length && !look.idle && !look.walk && !look.run) return undefined;
    const speed = this.#world.speeds ? (this.#world.speeds.get(body.object.id) ?? 0) : body.speedAt(now);
    /** @param {"idle" | "walk" | "run"} gait */
    const clip = (gait) => {
      const clips = this.#models.get(look[gait])?.clips ?? [];
      const only = clips.length === 1 ? clips.find((one) => !GAITS.includes(one.name)) : undefined;
      return [...clips, ...model.clips].find((one) => one.name === gait) ?? only;
    };
    return (speed > RUNNING_SPEED && clip("run")) || (speed > WALKING_SPEED && clip("walk")) || clip("idle");
  }

  /** @param {Body} body @param {import("../world.js").Appearance} look @param {import("./models.js").Model} model */
  #drawStill(body, look, model) {
    place(body, look, model);
    tint.set(look.tint || "#ffffff");
    for (const part of model.parts)
      part.batch.add(body.object.id, partMatrix.multiplyMatrices(matrix, part.matrix), tint);
  }

  /** With no tint, its colour is its owner's. @param {Body} body @param {import("../world.js").Appearance} look */
  #drawPlain(body, look) {
    const { object } = body;
    const avatar = this.#world.isAvatar(object);
    const side = avatar ? 1 : Math.max(0.2, object.radius || 0.8);
    body.height = avatar ? PAWN_HEIGHT : side;
    body.reach = side / 2;
    if (look.tint) tint.set(look.tint);
    else tint.setHSL(hash(object.owner_id ?? object.id), avatar ? 0.7 : 0.45, avatar ? 0.34 : 0.42);
    matrix.compose(body.position, body.rotation, scale.setScalar(side));
    (avatar ? this.#pawns : this.#boxes).add(object.id, matrix, tint);
  }
}

/** @param {Body} body @param {import("../world.js").Appearance} look @param {import("./models.js").Model} model */
function place(body, look, model) {
  scale.fromArray(look.scale);
  body.height = model.height * scale.y;
  body.reach = model.reach * Math.max(scale.x, scale.z);
  return matrix.compose(body.position, body.rotation, scale).multiply(ABOUT_TURN);
}

/** A chess pawn, with a visor that shows where it faces. */
function pawn() {
  const outline = [
    new Vector2(0.34, 0),
    new Vector2(0.22, 1.1),
    new Vector2(0.06, 1.22),
    new Vector2(0.22, 1.36),
    new Vector2(0.2, 1.58),
    new Vector2(0, PAWN_HEIGHT),
  ];
  return mergeGeometries([new LatheGeometry(outline, 7), new BoxGeometry(0.28, 0.08, 0.2).translate(0, 1.48, -0.2)]);
}

/** A number from 0 to 1. @param {string} id */
function hash(id) {
  return ((Number.parseInt(id.slice(0, 4), 16) + Number.parseInt(id.slice(-4), 16)) * 0.618034) % 1;
}
