// Many copies of one shape, drawn in one call.

import { InstancedBufferAttribute, InstancedMesh } from "three";

export class Batch {
  #scene;
  #mesh;
  /** The object of each copy. @type {string[]} */
  #ids = [];

  /** @param {import("three").Scene} scene @param {import("three").BufferGeometry} geometry @param {import("three").Material | import("three").Material[]} material */
  constructor(scene, geometry, material) {
    this.#scene = scene;
    this.#mesh = this.#make(geometry, material, 16);
  }

  clear() {
    this.#ids.length = 0;
    this.#mesh.count = 0;
    this.#mesh.visible = false;
    this.#mesh.boundingSphere = null;
  }

  /** @param {string} id @param {import("three").Matrix4} matrix @param {import("three").Color} colour */
  add(id, matrix, colour) {
    if (this.#ids.length === this.#mesh.instanceMatrix.count) this.#grow();
    const mesh = this.#mesh;
    mesh.setMatrixAt(this.#ids.length, matrix);
    mesh.setColorAt(this.#ids.length, colour);
    mesh.count = this.#ids.push(id);
    mesh.visible = true;
    if (mesh.count === 1) {
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  #grow() {
    const old = this.#mesh;
    this.#mesh = this.#make(old.geometry, old.material, 4 * old.count);
    this.#mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    const colours = new Float32Array(3 * this.#mesh.instanceMatrix.count);
    colours.set(old.instanceColor?.array ?? []);
    this.#mesh.instanceColor = new InstancedBufferAttribute(colours, 3);
    old.removeFromParent().dispose();
  }

  /** @param {import("three").BufferGeometry} geometry @param {import("three").Material | import("three").Material[]} material @param {number} capacity */
  #make(geometry, material, capacity) {
    const mesh = new InstancedMesh(geometry, material, capacity);
    Object.assign(mesh, { count: 0, visible: false, frustumCulled: false, castShadow: true, receiveShadow: true });
    mesh.userData.ids = this.#ids;
    this.#scene.add(mesh);
    return mesh;
  }
}
