// <life-13h>. It starts its monitor only when it is first seen, or is asked for a report.

/** @import { StartSource } from "./messages.js" */

import { make } from "./dom.js";
import { Monitor } from "./monitor.js";
import { STYLE } from "./style.js";

const NEEDS_KEYPAD = matchMedia("(max-width: 600px), (pointer: coarse)");

export class LifeElement extends HTMLElement {
  #frame = make("div", { className: "frame" });
  /** @type {Promise<Monitor> | undefined} */
  #monitor;
  #isInView = false;
  #hasBeenTouched = false;
  #observer = new IntersectionObserver((entries) => {
    this.#isInView = entries[entries.length - 1].isIntersecting;
    this.#syncVisibility();
  });

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [STYLE];
    shadow.append(this.#frame);
    // A laptop may have a touch screen beside its mouse, and a finger cannot reach the menu bar.
    this.addEventListener("pointerup", (event) => {
      this.#hasBeenTouched ||= event.pointerType === "touch";
      this.#syncKeypad();
    });
  }

  connectedCallback() {
    this.#syncKeypad();
    this.#observer.observe(this);
    NEEDS_KEYPAD.addEventListener("change", this.#syncKeypad);
    document.addEventListener("visibilitychange", this.#syncVisibility);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
    NEEDS_KEYPAD.removeEventListener("change", this.#syncKeypad);
    document.removeEventListener("visibilitychange", this.#syncVisibility);
    // An element that is only being moved is back in the page by then, and keeps its world.
    queueMicrotask(() => this.isConnected || this.#end());
  }

  /** @returns {Promise<object>} The object that `life13h run --json` prints, for the world as it is now. */
  async report() {
    this.#monitor ??= this.#start();
    return (await this.#monitor).report();
  }

  #syncKeypad = () => {
    this.#frame.classList.toggle("has-keypad", NEEDS_KEYPAD.matches || this.#hasBeenTouched);
  };

  #syncVisibility = () => {
    const isVisible = this.#isInView && !document.hidden;
    if (isVisible) {
      this.#monitor ??= this.#start();
    }
    this.#withMonitor((monitor) => monitor.setVisible(isVisible));
  };

  #end() {
    this.#withMonitor((monitor) => monitor.end("the monitor was taken out of the page"));
    this.#monitor = undefined;
  }

  /**
   * Does nothing if the monitor has not been started, or could not be.
   * @param {(monitor: Monitor) => void} action
   */
  #withMonitor(action) {
    this.#monitor?.then(action, () => {});
  }

  /** @returns {Promise<Monitor>} */
  async #start() {
    try {
      return new Monitor(this, this.#frame, await this.#source());
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      this.#frame.replaceChildren(make("p", { className: "prompt", role: "alert" }, `life13h cannot start: ${cause}`));
      throw error;
    }
  }

  /** @returns {Promise<StartSource>} */
  async #source() {
    if (this.hasAttribute("page")) {
      return { type: "link", fragment: location.hash.slice(1) };
    }
    const pairs = [...this.attributes].map(({ name, value }) => `${name}=${encodeURIComponent(value)}`);
    return { type: "element", attributes: pairs.join("&"), pattern: await this.#pattern() };
  }

  /** @returns {Promise<{ name: string, bytes: Uint8Array } | null>} */
  async #pattern() {
    const address = this.getAttribute("src");
    if (address === null) {
      const text = this.textContent ?? "";
      return text.trim() === "" ? null : { name: "Pattern", bytes: new TextEncoder().encode(text) };
    }
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) {
      throw new Error(
        `${address} cannot be fetched (${response?.status ?? "no answer, or no permission from its server"})`,
      );
    }
    const name = new URL(response.url).pathname.split("/").pop() || "Pattern";
    return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
  }
}

// A page may include the script twice.
if (!customElements.get("life-13h")) {
  customElements.define("life-13h", LifeElement);
}
