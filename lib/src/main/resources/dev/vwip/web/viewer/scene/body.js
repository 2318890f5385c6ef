// Where an object is drawn. It glides to each new pose, in the time that lay between its last two.

import { Quaternion, Vector3 } from "three";

const SHORTEST_GLIDE_MS = 40;
const LONGEST_GLIDE_MS = 400;
/** After a rest there is no interval to go by. */
const FIRST_GLIDE_MS = 120;

export class Body {
  position = new Vector3();
  rotation = new Quaternion();
  /** Metres from its position to its top, as it was last drawn. */
  height = 1;
  /** Metres from its middle to its side. */
  reach = 0.5;

  #from = new Vector3();
  #to = new Vector3();
  #fromRotation = new Quaternion();
  #toRotation = new Quaternion();
  /** @type {number[] | undefined} */
  #location;
  #began = Number.NEGATIVE_INFINITY;
  #duration = FIRST_GLIDE_MS;
  #speed = 0;

  /** @param {import("../world.js").WorldObject} object */
  constructor(object) {
    this.object = object;
  }

  /** Metres a second. It lingers a little, so that a late update does not stop a walk. @param {number} now */
  speedAt(now) {
    return now - this.#began < LONGEST_GLIDE_MS ? this.#speed : 0;
  }

  /** Returns whether it is still on its way. @param {number} now @param {boolean} gliding */
  update(now, gliding) {
    // Each update brings a new array.
    if (this.object.location !== this.#location) this.#aim(now);
    const share = gliding ? Math.min(1, (now - this.#began) / this.#duration) : 1;
    this.#place(share);
    return gliding && this.speedAt(now) + (1 - share) > 0;
  }

  /** @param {number} share */
  #place(share) {
    // From the end backwards, so that rounding cannot leave it beside its place.
    this.position.lerpVectors(this.#to, this.#from, 1 - share);
    this.rotation.slerpQuaternions(this.#fromRotation, this.#toRotation, share);
  }

  /** @param {number} now */
  #aim(now) {
    const first = !this.#location;
    const interval = now - this.#began;
    this.#place(Math.min(1, interval / this.#duration));
    this.#from.copy(this.position);
    this.#fromRotation.copy(this.rotation);
    this.#location = this.object.location;
    // A capture may hold NaN and infinities, which arrive as text.
    const [x = 0, y = 0, z = 0] = this.#location.map((metres) => (Number.isFinite(metres) ? metres : 0));
    const metres = Math.hypot(x - this.#to.x, y - this.#to.y, z - this.#to.z);
    this.#to.set(x, y, z);
    this.#toRotation.fromArray(this.object.orientation.map((part) => (Number.isFinite(part) ? part : 0))).normalize();
    if (first) {
      this.#place(1);
      return;
    }
    const steady = interval < LONGEST_GLIDE_MS;
    this.#duration = steady ? Math.max(SHORTEST_GLIDE_MS, 0.7 * this.#duration + 0.3 * 1.2 * interval) : FIRST_GLIDE_MS;
    this.#speed = (metres * 1200) / this.#duration;
    this.#began = now;
  }
}
