// The one question that the page asks by itself, and not through the app: a line of text over the monitor.

import { make } from "./dom.js";

export class Prompt {
  #text = make("p");
  #accept = make("button", { className: "key" });
  #decline = make("button", { className: "key", textContent: "Cancel" });
  element = make(
    "div",
    { className: "prompt", role: "alertdialog", ariaLabel: "life13h", hidden: true },
    this.#text,
    this.#accept,
    this.#decline,
  );
  /** @type {(isAccepted: boolean) => void} */
  #answer = () => {};

  /** @param {HTMLElement} canvas It gets the keys back once the question is answered. */
  constructor(canvas) {
    for (const button of [this.#accept, this.#decline]) {
      button.onclick = () => {
        this.element.hidden = true;
        canvas.focus({ preventScroll: true });
        this.#answer(button === this.#accept);
      };
    }
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") {
        this.#decline.click();
      }
    };
  }

  /**
   * @param {string} text
   * @param {string} acceptLabel
   * @returns {Promise<boolean>}
   */
  ask(text, acceptLabel) {
    // A new question declines one that is still open.
    this.#answer(false);
    this.#text.textContent = text;
    this.#accept.textContent = acceptLabel;
    this.element.hidden = false;
    this.#accept.focus({ preventScroll: true });
    return new Promise((resolve) => {
      this.#answer = resolve;
    });
  }
}
