// The BLAT assets that objects name, which the server turns into glTF.

import { Box3, Mesh, MeshLambertMaterial, MeshStandardMaterial, SkinnedMesh, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { notice } from "../shell.js";
import { Batch } from "./batch.js";

/**
 * @typedef {{
 *   root: import("three").Object3D, clips: import("three").AnimationClip[], height: number, reach: number,
 *   parts: {batch: Batch, matrix: import("three").Matrix4}[],
 * }} Model
 */

/** Any participant can name an asset, so the page asks for no more than this many. */
const MOST_MODELS = 1000;

export class Models {
  /** Undefined while one loads, and if it cannot. @type {Map<string, Model | undefined>} */
  #byName = new Map();
  #failures = 0;
  #scene;
  #loaded;

  /** @param {import("three").Scene} scene @param {() => void} loaded is told when another has arrived */
  constructor(scene, loaded) {
    this.#scene = scene;
    this.#loaded = loaded;
  }

  /** @param {string} name */
  get(name) {
    if (name && !this.#byName.has(name) && this.#byName.size < MOST_MODELS) {
      this.#byName.set(name, undefined);
      this.#load(name).catch((error) => this.#failed(name, error));
    }
    return this.#byName.get(name);
  }

  clearBatches() {
    for (const model of this.#byName.values()) {
      for (const part of model?.parts ?? []) part.batch.clear();
    }
  }

  /** @param {string} name */
  async #load(name) {
    const response = await fetch(`viewer/model?${new URLSearchParams({ asset: name })}`);
    if (!response.ok) throw new Error((await response.text()).trim());
    const warning = decodeURIComponent(response.headers.get("vwip-warning") ?? "");
    if (warning) notice("textures", `In ${name.slice(0, 80)}: ${warning}`, "warn");
    const gltf = await new GLTFLoader().parseAsync(await response.arrayBuffer(), "");
    const root = gltf.scene ?? new Mesh();
    root.updateMatrixWorld(true);
    /** @type {Model["parts"]} */
    const parts = [];
    root.traverse((mesh) => {
      if (!(mesh instanceof Mesh && mesh.material instanceof MeshStandardMaterial)) return;
      // Shadows need normals, even where shading is flat.
      if (!mesh.geometry.hasAttribute("normal")) mesh.geometry.computeVertexNormals();
      Object.assign(mesh, {
        material: matte(mesh.material),
        castShadow: true,
        receiveShadow: true,
        frustumCulled: false,
      });
      parts.push({ batch: new Batch(this.#scene, atRest(mesh), mesh.material.clone()), matrix: mesh.matrixWorld });
    });
    const bounds = new Box3().setFromObject(root);
    const { x, z } = bounds.getSize(new Vector3());
    this.#byName.set(name, {
      root,
      clips: gltf.animations,
      parts,
      height: Math.max(0, bounds.max.y),
      reach: Math.max(x, z) / 2,
    });
    this.#loaded();
  }

  /** @param {string} name @param {Error} error */
  #failed(name, error) {
    const others = this.#failures++ ? ` (and ${this.#failures - 1} more)` : "";
    notice(
      "models",
      `A plain shape stands in for ${name.slice(0, 80)}${others}: ${error.message.slice(0, 200)}`,
      "warn",
    );
  }
}

/** A batch has no joints, so a skinned mesh's vertices are first put where its joints hold them. @param {Mesh} mesh */
function atRest(mesh) {
  if (!(mesh instanceof SkinnedMesh)) return mesh.geometry;
  const geometry = mesh.geometry.clone();
  const [positions, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const [place, tip] = [new Vector3(), new Vector3()];
  for (let i = 0; i < positions.count; i++) {
    place.fromBufferAttribute(positions, i);
    mesh.applyBoneTransform(i, tip.fromBufferAttribute(normals, i).add(place));
    mesh.applyBoneTransform(i, place);
    tip.sub(place).normalize();
    positions.setXYZ(i, place.x, place.y, place.z);
    normals.setXYZ(i, tip.x, tip.y, tip.z);
  }
  return geometry;
}

/** BLAT has no gloss, and this material is much quicker to draw. @param {MeshStandardMaterial} material */
function matte({ color, map, vertexColors, flatShading, side, transparent, opacity }) {
  return new MeshLambertMaterial({ color, map, vertexColors, flatShading, side, transparent, opacity });
}
