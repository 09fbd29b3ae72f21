/** The frame of a live figure: its hint, panels, readout and controls, and when to draw. */

import { Panel } from "./panel.js";
import { asHtml, asPlain, grouped } from "./text.js";

/** @typedef {import("./panel.js").Color} Color */
/** @typedef {HTMLElement & {numbers?: object}} Host */

/** Runs `start` to fill the figure, and again for a reset. */
export class Figure {
  /** @param {Host} host @param {string} style @param {(figure: Figure) => void} start */
  constructor(host, style, start) {
    this.host = host;
    this.start = start;
    this.root = host.attachShadow({ mode: "open" });
    this.root.innerHTML = `<style>${style}</style><p class="hint"></p><div class="panels"></div>
      <div class="readout" role="status"></div>
      <div class="controls"><span class="own"></span><span class="last"><span class="own"></span>
      <button type="button" class="reset">Reset</button></span></div>`;
    /** @type {Panel[]} */
    this.panels = [];
    /** @type {() => object} */
    this.paint = () => ({});
    /** @type {(() => void) | null} */
    this.step = null;
    this.isDue = false;
    this.part(".reset").onclick = () => this.reset();
    // Otherwise JupyterLab and the slides take the keys and swipes for themselves.
    host.dataset.lmSuppressShortcuts = host.dataset.preventSwipe = "true";
    this.part(".controls").onkeydown = (event) => {
      const isInput = event.target instanceof HTMLInputElement;
      if (isInput ? /^(Arrow|Home|End)/.test(event.key) : /^( |Enter)$/.test(event.key)) {
        event.stopPropagation();
      }
    };
    this.reset();
    new ResizeObserver(() => this.changed()).observe(host);
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  reset() {
    this.panels = [];
    this.step = null;
    this.part(".panels").replaceChildren();
    this.part(".own").replaceChildren();
    this.start(this);
    // The last control wraps with the Reset button, which would look lost on a line alone.
    const last = [...this.part(".own").children].slice(-1);
    this.part(".last .own").replaceChildren(...last);
    this.frame();
  }

  /** Ask for a frame. Controls and handles do so themselves. */
  changed() {
    this.host.ariaBusy = "true";
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.step?.();
      this.frame();
    });
  }

  frame() {
    // A hidden figure has no size. The observer calls again when it shows.
    if (this.host.clientWidth) {
      for (const panel of this.panels) panel.clear();
      this.host.numbers = this.paint();
      for (const panel of this.panels) panel.show();
    }
    if (this.step) this.changed();
    else if (!this.isDue) this.host.ariaBusy = "false";
  }

  /**
   * Say how to draw a frame. `paint` returns its inputs and results, which the tests
   * hold to the Python package's.
   * @param {() => object} paint
   */
  draw(paint) {
    this.paint = paint;
  }

  /**
   * Call `update` in each frame with the share of the time that has gone, ending at 1.
   * @param {number} milliseconds @param {(share: number) => void} update
   */
  animate(milliseconds, update) {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const began = performance.now();
    this.step = () => {
      const share = isStill ? 1 : Math.min((performance.now() - began) / milliseconds, 1);
      if (share === 1) this.step = null;
      update(share);
    };
    this.changed();
  }

  /** Say in one line what to try. @param {string} text */
  hint(text) {
    this.part(".hint").innerHTML = asHtml(text);
  }

  /** @param {import("./panel.js").Layout} layout */
  panel(layout) {
    const panel = new Panel(layout, () => this.changed());
    this.panels.push(panel);
    this.part(".panels").append(panel.element);
    return panel;
  }

  /** Show results: each is a name, a value and perhaps a colour. @param {[string, string, Color?][]} items */
  readout(items) {
    const markup = items.map(
      ([name, value, color = "ink"]) =>
        `<span>${asHtml(name)} <b style="--color:var(--${color})">${asHtml(value)}</b></span> `,
    );
    const box = this.part(".readout");
    if (box.innerHTML !== markup.join("")) box.innerHTML = markup.join("");
  }

  /** @param {string} text @param {() => void} press */
  button(text, press) {
    const button = this.part(".own").appendChild(document.createElement("button"));
    button.type = "button";
    button.innerHTML = asHtml(text);
    button.onclick = () => {
      press();
      this.changed();
    };
    return button;
  }

  /**
   * A slider over a list of values. Read its `value` when you draw, and `set` it to move it.
   * @template T
   * @param {string} label @param {T[]} values @param {T} value
   * @param {{format?: (value: T) => string, change?: () => void}} options
   */
  slider(label, values, value, { format, change } = {}) {
    const row = this.part(".own").appendChild(document.createElement("label"));
    row.innerHTML = `<span>${asHtml(label)}</span><input type="range" max="${values.length - 1}"><b></b>`;
    const [, input, shown] = /** @type {HTMLInputElement[]} */ ([...row.children]);
    const texts = values.map(format ?? ((v) => (typeof v === "number" ? grouped(v) : `${v}`)));
    const setting = { value, set: (/** @type {T} */ to) => show(values.indexOf(to)) };
    const show = (/** @type {number} */ index) => {
      input.valueAsNumber = index;
      setting.value = values[index];
      input.ariaValueText = shown.textContent = texts[index];
    };
    input.ariaLabel = asPlain(label);
    shown.style.minWidth = `${Math.max(...texts.map((text) => text.length))}ch`;
    show(values.indexOf(value));
    input.oninput = () => {
      show(input.valueAsNumber);
      change?.();
      this.changed();
    };
    return setting;
  }

  /**
   * A row of buttons of which one is down. Read its `value` when you draw.
   * @template {string} T
   * @param {string} label @param {T[]} values @param {() => void} [change]
   */
  choice(label, values, change) {
    const row = document.createElement("span");
    row.className = "choice";
    row.role = "group";
    row.ariaLabel = asPlain(label);
    row.innerHTML = `<span>${asHtml(label)}</span>`;
    const setting = { value: values[0] };
    const show = () => {
      buttons.forEach((button, index) => {
        button.ariaPressed = `${values[index] === setting.value}`;
      });
    };
    const buttons = values.map((value) =>
      this.button(value, () => {
        setting.value = value;
        show();
        change?.();
      }),
    );
    show();
    row.append(...buttons);
    this.part(".own").append(row);
    return setting;
  }
}

/**
 * Bring to life each element of this tag, whenever it joins the page.
 * @param {string} tag @param {string} style @param {(figure: Figure) => void} start
 */
export function define(tag, style, start) {
  if (customElements.get(tag)) return;
  customElements.define(
    tag,
    class extends HTMLElement {
      connectedCallback() {
        if (!this.shadowRoot) new Figure(this, style, start);
      }
    },
  );
}
