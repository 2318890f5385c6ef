// A copy of a model with joints of its own, which an animation moves.

import { AnimationMixer, Mesh, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

export class Puppet {
  #mixer;
  /** @type {import("three").AnimationClip | undefined} */
  #clip;
  /** @type {{material: import("three").MeshLambertMaterial, colour: import("three").Color}[]} */
  #paints = [];

  /** @param {import("./models.js").Model} model @param {string} id its object's */
  constructor(model, id) {
    this.model = model;
    this.root = clone(model.root);
    this.root.matrixAutoUpdate = false;
    this.root.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      mesh.userData.ids = [id];
      mesh.material = mesh.material.clone();
      this.#paints.push({ material: mesh.material, colour: mesh.material.color.clone() });
    });
    this.#mixer = new AnimationMixer(this.root);
  }

  /**
   * The pose depends on the time alone, so a capture shows the same one whenever it is at that moment.
   *
   * @param {import("three").Matrix4} matrix @param {import("three").Color} tint
   * @param {import("three").AnimationClip | undefined} clip @param {number} seconds
   */
  pose(matrix, tint, clip, seconds) {
    this.root.matrix.copy(matrix);
    this.root.matrixWorldNeedsUpdate = true;
    for (const { material, colour } of this.#paints) material.color.copy(colour).multiply(tint);
    if (clip !== this.#clip) {
      this.#mixer.stopAllAction();
      if (clip) this.#mixer.clipAction(clip).play();
      this.#clip = clip;
    }
    this.#mixer.setTime(seconds);
  }

  dispose() {
    this.root.removeFromParent();
    this.root.traverse((mesh) => mesh instanceof SkinnedMesh && mesh.skeleton.dispose());
    for (const { material } of this.#paints) material.dispose();
  }
}
