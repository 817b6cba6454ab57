// Shows the app's outline with the browser's own buttons and fields, which a finger and a screen reader can use.

/** @import { Outline, OutlineInput, PageState, Panel, PanelPart, PanelRow, Send } from "./messages.js" */

import { keepChildren, make } from "./dom.js";

export class Controls {
  #send;
  #inputsSent = 0;
  #keys = make("div", { className: "keys", role: "group", ariaLabel: "Keys of the monitor" });
  #title = make("h2");
  #parts = make("div", { className: "parts" });
  #buttons = make("div", { className: "buttons" });
  #panel = make("div", { className: "panel", role: "dialog", hidden: true }, this.#title, this.#parts, this.#buttons);
  /** The title and the kinds of the parts. While these stay the same, the panel is changed in place. */
  #panelShape = "";
  /** @type {string[]} */
  #spokenLines = [];
  element = make("div", { className: "controls" }, this.#keys, this.#panel);
  /** A screen reader speaks whatever is put here. */
  speech = make("div", { className: "speech", role: "status" });

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {PageState} state */
  show({ outline, outlineInputsHandled }) {
    // An outline that is older than the last input would undo what has been typed since.
    if (outlineInputsHandled !== this.#inputsSent) {
      return;
    }
    const hadFocus = this.element.matches(":focus-within");
    this.#showButtons(this.#keys, outline.keys, (key) => ({ key }));
    this.#keys.hidden = outline.panel?.isModal ?? false;
    this.#showPanel(outline.panel);
    this.#speak(outline);

    // The focus would otherwise fall back to the top of the page when its button goes.
    const visiblePart = this.#keys.hidden ? this.#panel : this.#keys;
    if (hadFocus && !this.element.querySelector(":scope > :not([hidden]) :focus")) {
      visiblePart.querySelector("button")?.focus({ preventScroll: true });
    }
  }

  /** @param {OutlineInput} input */
  #sendInput(input) {
    this.#inputsSent += 1;
    this.#send({ type: "outline", input });
  }

  /**
   * @param {HTMLElement} parent
   * @param {string[]} labels
   * @param {(index: number) => OutlineInput} inputFor
   */
  #showButtons(parent, labels, inputFor) {
    const buttons = keepChildren(parent, labels.length, (index) =>
      make("button", { className: "key", onclick: () => this.#sendInput(inputFor(index)) }),
    );
    for (const [index, button] of buttons.entries()) {
      button.textContent = labels[index];
    }
  }

  /** @param {Panel | null} panel */
  #showPanel(panel) {
    const shape = panel ? [panel.title, ...panel.parts.map((part) => part.type)].join() : "";
    if (shape !== this.#panelShape) {
      this.#panelShape = shape;
      this.#parts.replaceChildren();
    }
    this.#panel.hidden = !panel;
    if (!panel) {
      return;
    }
    this.#title.textContent = panel.title;
    this.#panel.ariaLabel = panel.title;
    this.#showButtons(this.#buttons, panel.buttons, (button) => ({ button }));
    const elements = keepChildren(this.#parts, panel.parts.length, (index) =>
      this.#makePart(panel.parts[index], index),
    );
    for (const [index, part] of panel.parts.entries()) {
      this.#showPart(part, index, elements[index]);
    }
  }

  /**
   * @param {PanelPart} part
   * @param {number} index
   * @returns {HTMLElement}
   */
  #makePart(part, index) {
    if (part.type !== "field" && part.type !== "textArea") {
      return make("div", { className: part.type });
    }
    /** @type {HTMLInputElement | HTMLTextAreaElement} */
    const field = make(part.type === "field" ? "input" : "textarea", { spellcheck: false, autocapitalize: "off" });
    field.oninput = () => this.#sendInput({ text: { part: index, text: field.value } });
    if (part.type === "field") {
      field.onkeydown = (event) => {
        if (event.key === "Enter" && !event.isComposing) {
          event.preventDefault();
          this.#sendInput({ button: 0 });
        }
      };
    }
    return make("label", {}, part.label, field);
  }

  /**
   * @param {PanelPart} part
   * @param {number} index
   * @param {HTMLElement} element
   */
  #showPart(part, index, element) {
    if ("rows" in part) {
      const buttons = keepChildren(element, part.rows.length, (row) =>
        make("button", { onclick: () => this.#sendInput({ row: { part: index, row } }) }, make("span"), make("span")),
      );
      for (const [row, button] of buttons.entries()) {
        showRow(part.rows[row], button);
      }
    } else if (part.type === "text") {
      element.textContent = part.text;
    } else {
      const field = /** @type {HTMLInputElement} */ (element.lastElementChild);
      // The app drops a last empty line, which the user is about to type on.
      if (field.value.trimEnd() !== part.text.trimEnd()) {
        field.value = part.text;
      }
    }
  }

  /**
   * Speaks only what is new, so that moving through a list does not repeat the whole dialog.
   * @param {Outline} outline
   */
  #speak({ message, panel }) {
    const lines = [message ?? "", panel?.title ?? ""];
    for (const part of panel?.parts ?? []) {
      if ("rows" in part) {
        const selected = part.rows.find((row) => row.isSelected);
        lines.push(selected ? `${selected.text} ${selected.detail}` : "");
      } else {
        lines.push("label" in part ? `${part.label} ${part.text}` : part.text);
      }
    }
    const newLines = lines.filter((line) => line !== "" && !this.#spokenLines.includes(line));
    this.#spokenLines = lines;
    if (newLines.length > 0) {
      this.speech.textContent = newLines.join("\n");
    }
  }
}

/**
 * @param {PanelRow} row
 * @param {HTMLButtonElement} button
 */
function showRow(row, button) {
  button.children[0].textContent = row.text;
  button.children[1].textContent = row.detail;
  button.disabled = row.isHeading;
  button.classList.toggle("dimmed", row.isDimmed);
  button.ariaCurrent = String(row.isSelected);
}
