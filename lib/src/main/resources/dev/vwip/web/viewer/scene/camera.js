// The camera: orbit, top view, frame and follow.

import { Box3, PerspectiveCamera, Sphere, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { byId, part } from "../dom.js";
import { command, onKey } from "../shell.js";

const FIELD_DEGREES = 36;
const USUAL_TILT = 1.02;
const USUAL_TURN = 0.55;
/** A framing is made for a flat world, so a tall object counts as this much taller. */
const HEADROOM = 1.7;

export class Camera {
  lens = new PerspectiveCamera(FIELD_DEGREES);
  /** Until the user moves the camera, it frames each new object that lies outside what it has framed. */
  automatic = true;
  following = false;
  top = false;

  #controls;
  #world;
  #bodies;
  #changed;
  #framed = new Sphere();

  /**
   * @param {HTMLElement} surface @param {import("../world.js").World} world
   * @param {Map<string, import("./body.js").Body>} bodies @param {() => void} changed
   */
  constructor(surface, world, bodies, changed) {
    this.#world = world;
    this.#bodies = bodies;
    this.#changed = changed;
    this.#controls = new OrbitControls(this.lens, surface);
    Object.assign(this.#controls, { screenSpacePanning: false, minDistance: 1, maxDistance: 1e6 });
    this.#controls.addEventListener("change", changed);
    this.#controls.addEventListener("start", () => {
      this.automatic = false;
    });
    this.lens.position.set(0, 0, 30);
    this.setTop(false);
    command("frame", "0", () => this.#frame(this.#extent()));
    command("ranges", "b", () => this.#frame(this.#ranges()));
    command("top", "t", () => this.setTop(!this.top));
    command("follow", "f", () => this.setFollowing(!this.following));
    onKey("q", () => this.#nudge(-0.15, 1));
    onKey("e", () => this.#nudge(0.15, 1));
    for (const key of ["+", "="]) onKey(key, () => this.#nudge(0, 0.8));
    onKey("-", () => this.#nudge(0, 1.25));
    world.on(["selection"], () => {
      part("follow", HTMLButtonElement).disabled = !this.#followedId;
      if (!this.#followedId) this.setFollowing(false);
    });
  }

  get target() {
    return this.#controls.target;
  }

  get distance() {
    return this.lens.position.distanceTo(this.target);
  }

  /** The way it looks, in radians about Y, as an object's facing is. */
  get heading() {
    return this.#controls.getAzimuthalAngle();
  }

  /** One's own avatar is followed whatever is selected, so that one can walk up to a thing and use it. */
  get #followedId() {
    return (document.body.dataset.mode === "joined" && this.#world.avatarId) || this.#world.selectedId;
  }

  /** From the top, north is -Z. @param {boolean} top */
  setTop(top) {
    this.top = top;
    byId("top").ariaPressed = String(top);
    this.#controls.maxPolarAngle = top ? 0 : Math.PI / 2 - 0.03;
    this.#place(new Spherical(this.distance, top ? 0 : USUAL_TILT, top ? 0 : USUAL_TURN));
  }

  /** @param {boolean} following */
  setFollowing(following) {
    this.following = following && this.#followedId !== "";
    this.automatic &&= !this.following;
    byId("follow").ariaPressed = String(this.following);
    this.#changed();
  }

  /** Goes close to the selected object, and follows it. */
  approach() {
    this.setFollowing(true);
    const body = this.#bodies.get(this.#followedId);
    if (this.following) this.#place(this.#orbit(), Math.max(16, 5 * Math.max(body?.height ?? 0, body?.reach ?? 0)));
  }

  /** Comes before each drawing. @param {number} aspect @param {boolean} newcomers whether objects have come or gone */
  update(aspect, newcomers) {
    const resized = aspect !== this.lens.aspect;
    this.lens.aspect = aspect;
    const body = this.following && this.#bodies.get(this.#followedId);
    if (body) {
      const shift = new Vector3(0, body.height / 2, 0).add(body.position).sub(this.target);
      this.target.add(shift);
      this.lens.position.add(shift);
    } else if (this.automatic && (newcomers || resized)) {
      const extent = this.#extent();
      const outside = extent.center.distanceTo(this.#framed.center) + extent.radius > this.#framed.radius * 1.15;
      if (resized || outside || this.#framed.isEmpty()) this.#frame(extent);
      this.automatic = true;
    }
    this.lens.near = this.distance / 50;
    this.lens.far = this.distance * 50 + 2000;
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
  }

  #extent() {
    const places = [...this.#bodies.values()].map((body) => body.position);
    const sphere = new Sphere().setFromPoints(places, new Box3().setFromPoints(places).getCenter(new Vector3()));
    let radius = Math.max(6, sphere.radius + 2);
    for (const { position, reach, height } of this.#bodies.values()) {
      radius = Math.max(radius, Math.hypot(position.distanceTo(sphere.center) + reach, HEADROOM * height));
    }
    return sphere.set(sphere.center, radius);
  }

  #ranges() {
    const spheres = this.#world.bubbles.map(({ center, range }) => new Sphere(new Vector3(...center), range * 1.15));
    return spheres.reduce((all, one) => all.union(one), this.#extent());
  }

  /** Seen at a slant, a flat world takes less of the window's height than of its width. @param {Sphere} sphere */
  #frame(sphere) {
    this.setFollowing(false);
    this.automatic = false;
    const orbit = this.#orbit();
    const room = Math.min(this.lens.aspect, 1 / Math.min(1, Math.cos(orbit.phi) + 0.27));
    this.#framed.copy(sphere);
    this.target.copy(sphere.center);
    this.#place(orbit, sphere.radius / room / Math.tan((FIELD_DEGREES * Math.PI) / 360));
  }

  /** @param {number} turn @param {number} zoom */
  #nudge(turn, zoom) {
    const orbit = this.#orbit();
    orbit.theta += turn;
    this.automatic = false;
    this.#place(orbit, orbit.radius * zoom);
  }

  #orbit() {
    return new Spherical(this.distance, this.#controls.getPolarAngle(), this.heading);
  }

  /** @param {Spherical} orbit */
  #place(orbit, distance = orbit.radius) {
    orbit.radius = distance;
    this.lens.position.setFromSpherical(orbit.makeSafe()).add(this.target);
    this.#controls.update();
    this.#changed();
  }
}
