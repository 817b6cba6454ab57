// Passes on the keys, except those that the browser should keep.

/** @import { Send } from "./messages.js" */

/** The browser goes on to raise a paste event for these, which brings the clipboard's text. */
const PASTE_KEYS = ["Ctrl+v", "Ctrl+Shift+v"];

export class Keyboard {
  #send;
  #repeats = 0;
  /**
   * The function keys and the Ctrl keys that the app has a use for.
   * @type {string[]}
   */
  shortcuts = [];

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const name = nameOf(event);
    if (name === null) {
      return;
    }
    const isShortcut = /^(Ctrl\+|F\d)/.test(name);
    if (isShortcut && !this.shortcuts.includes(name)) {
      return;
    }
    if (!PASTE_KEYS.includes(name)) {
      event.preventDefault();
    }
    this.#repeats = event.repeat ? this.#repeats + 1 : 0;
    this.#send({ type: "key", name, repeats: this.#repeats });
  }
}

/**
 * @param {KeyboardEvent} event
 * @returns {string | null} The name that src/browser/keys.rs knows, or null for a key that is always the browser's.
 */
function nameOf(event) {
  // Tab is the app's, so Shift+Tab is the way out of the monitor for someone who has no mouse.
  if (event.key === "Tab" && event.shiftKey) {
    return null;
  }
  // On many layouts, brackets are typed with AltGr or with Option.
  const typesSign = /^[^a-z0-9]$/i.test(event.key);
  if (event.altKey) {
    return typesSign ? event.key : null;
  }
  if (!event.ctrlKey && !event.metaKey) {
    return event.key;
  }
  // A layout without Latin letters has its shortcuts where the American layout has them.
  const letter = typesSign && event.code.startsWith("Key") ? event.code.slice("Key".length) : event.key;
  return `Ctrl+${event.shiftKey ? "Shift+" : ""}${letter.toLowerCase()}`;
}
