/** The things in a panel that a mouse, a finger or the arrow keys can move. */

import { asPlain } from "./text.js";

/** @typedef {import("../formulas/plane.js").Point} Point */
/**
 * @typedef {object} Handle
 * @property {string} label What it is, for a screen reader.
 * @property {Point} at
 * @property {(to: Point) => void} move Gets a point inside the panel.
 * @property {(right: number, up: number) => void} [nudge] For an arrow key, where a
 *   small step in the plane does not suit, as on a circle.
 * @property {() => void} [tap] For a click without a drag, Enter or Space.
 * @property {() => void} [remove] For Delete, or a drag out of the panel.
 * @property {boolean} [quiet] Show the ring only under the pointer or the focus.
 * @property {boolean} [inCrowd] One of many points, which share a Tab stop. N and P
 *   lead to the next and to the previous one.
 */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
};
/** @type {Record<string, number>} */
const STEPS = { n: 1, p: -1 };
const PIXELS_IN_A_TAP = 4;

export class Handles {
  /**
   * @param {import("./panel.js").Panel} panel
   * @param {() => void} changed
   */
  constructor(panel, changed) {
    this.panel = panel;
    this.changed = changed;
    /** @type {Handle[]} */
    this.all = [];
    /** @type {HTMLElement[]} */
    this.rings = [];
    /** The index of the crowd's Tab stop. */
    this.stop = 0;
  }

  /** Put a ring on each handle. Rings outlive a frame, so that they keep the focus. */
  place() {
    for (const ring of this.rings.splice(this.all.length)) {
      if (ring.matches(":focus")) this.rings.at(-1)?.focus();
      ring.remove();
    }
    this.all.forEach((handle, index) => {
      this.rings[index] ??= this.newRing(index);
      const ring = this.rings[index];
      const [left, top] = this.panel.pixel(handle.at);
      ring.classList.toggle("quiet", Boolean(handle.quiet));
      ring.classList.toggle("in-crowd", Boolean(handle.inCrowd));
      ring.style.left = `${(100 * left) / this.panel.width}%`;
      ring.style.top = `${(100 * top) / this.panel.height}%`;
      ring.ariaLabel = asPlain(handle.label);
      ring.ariaDescription = handle.inCrowd ? "N goes to the next point, and P back." : null;
    });
    this.setStop(this.stop);
  }

  /** The indices of the handles that share a Tab stop. */
  crowd() {
    return this.all.flatMap((handle, index) => (handle.inCrowd ? [index] : []));
  }

  /** Make this the crowd's Tab stop, or its first point if this is gone. @param {number} wanted */
  setStop(wanted) {
    const crowd = this.crowd();
    this.stop = crowd.includes(wanted) ? wanted : crowd[0];
    this.rings.forEach((ring, index) => {
      ring.tabIndex = crowd.includes(index) && index !== this.stop ? -1 : 0;
    });
  }

  /** @param {number} index */
  newRing(index) {
    const ring = this.panel.area.appendChild(document.createElement("div"));
    ring.className = "handle";
    ring.role = "application";
    ring.ariaRoleDescription = "handle, moved by the arrow keys";
    ring.onfocus = () => this.all[index].inCrowd && this.setStop(index);
    ring.onpointerdown = (event) => this.drag(event);
    // :focus-visible would not do: it also matches the focus that a drag gives.
    ring.onkeyup = () => this.panel.area.classList.add("by-keys");
    ring.onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (this.press(this.all[index], event)) {
        event.preventDefault();
        event.stopPropagation();
        this.changed();
      }
    };
    return ring;
  }

  /** Return whether the key meant something. @param {Handle} handle @param {KeyboardEvent} event */
  press(handle, { key, shiftKey }) {
    if (key in ARROWS) {
      const [right, up] = ARROWS[key].map((sign) => sign * (shiftKey ? 5 : 1));
      const [left, top] = this.panel.pixel(handle.at);
      if (handle.nudge) handle.nudge(right, up);
      else {
        // Keys can come faster than frames.
        handle.at = this.panel.point([left + 6 * right, top - 6 * up]);
        handle.move(handle.at);
      }
      return true;
    }
    const step = STEPS[key.toLowerCase()];
    if (step && handle.inCrowd) {
      const crowd = this.crowd();
      this.rings[crowd[(crowd.indexOf(this.stop) + step + crowd.length) % crowd.length]].focus();
      return true;
    }
    const { tap, remove } = handle;
    const action = { " ": tap, Backspace: remove, Delete: remove, Enter: tap }[key];
    action?.();
    return Boolean(action);
  }

  /** @param {PointerEvent} down */
  drag(down) {
    if (down.button) return;
    const start = this.panel.pixelOf(down);
    const gaps = this.all.map(({ at }) => {
      const [left, top] = this.panel.pixel(at);
      return [left - start[0], top - start[1]];
    });
    // Rings overlap where points are close, and the nearest is meant.
    const lengths = gaps.map((gap) => Math.hypot(...gap));
    const index = lengths.indexOf(Math.min(...lengths));
    const ring = this.rings[index];
    let hasMoved = false;
    down.preventDefault();
    this.panel.area.classList.remove("by-keys");
    ring.focus({ preventScroll: true });
    ring.setPointerCapture(down.pointerId);
    ring.onpointermove = (event) => {
      const [left, top] = this.panel.pixelOf(event);
      hasMoved ||= Math.hypot(left - start[0], top - start[1]) > PIXELS_IN_A_TAP;
      if (!hasMoved) return;
      const [across, below] = gaps[index];
      this.all[index].move(this.panel.point([left + across, top + below]));
      this.changed();
    };
    ring.onpointerup = (event) => {
      const [left, top] = this.panel.pixelOf(event);
      const { width, height } = this.panel;
      if (!hasMoved) this.all[index].tap?.();
      else if (Math.min(left, top, width - left, height - top) < 0) {
        this.all[index].remove?.();
      }
      this.changed();
    };
    ring.onlostpointercapture = () => {
      ring.onpointermove = ring.onpointerup = null;
    };
  }
}
