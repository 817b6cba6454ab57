// What only the page's own thread may do: the clipboard, downloads, the file dialog and full screen.
//
// Most of these are allowed only just after a click or a key. The app answers from a worker, which may be too late,
// and then the user is asked for one more click.

/** @import { Download, JobOrder } from "./messages.js" */
/** @import { Prompt } from "./prompt.js" */

/** How long a browser is given to start a download. */
const DOWNLOAD_TIME_MS = 60_000;

export class BrowserTools {
  #prompt;
  /** @type {string | undefined} */
  #pastedText;

  /** @param {Prompt} prompt */
  constructor(prompt) {
    this.#prompt = prompt;
  }

  /**
   * Ctrl+V brings the clipboard's text with it, so the browser need not ask the user whether the page may read it.
   * @param {string | undefined} text
   */
  setPastedText(text) {
    this.#pastedText = text;
  }

  /** @returns {Promise<JobOrder["clipboard"]>} */
  async readClipboard() {
    const pastedText = this.#pastedText;
    this.#pastedText = undefined;
    try {
      return { Ok: pastedText ?? (await this.#withGesture("Paste", () => navigator.clipboard.readText())) };
    } catch {
      return { Err: "the browser does not let this page read the clipboard; Ctrl+V may still work" };
    }
  }

  /**
   * @param {string} text
   * @returns {Promise<boolean>} Whether the browser allowed it.
   */
  async writeClipboard(text) {
    this.#pastedText = undefined;
    try {
      await this.#withGesture("Copy", () => navigator.clipboard.writeText(text));
      return true;
    } catch {
      return false;
    }
  }

  /** @param {Download} download */
  download({ name, bytes }) {
    const link = document.createElement("a");
    link.download = name;
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME_MS);
  }

  /**
   * @param {HTMLInputElement} fileInput
   * @returns {Promise<void>}
   */
  async chooseFiles(fileInput) {
    if (
      navigator.userActivation.isActive ||
      (await this.#prompt.ask("The browser needs one more click.", "Choose files"))
    ) {
      fileInput.click();
    }
  }

  /**
   * @param {HTMLElement} element
   * @param {boolean} isOn
   * @returns {Promise<boolean>} Whether the browser allowed it.
   */
  async setFullScreen(element, isOn) {
    try {
      await (isOn ? this.#withGesture("Full screen", () => element.requestFullscreen()) : document.exitFullscreen());
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @template T
   * @param {string} label What the button says, if another click is needed.
   * @param {() => Promise<T>} action It throws at once if the browser has no such feature.
   * @returns {Promise<T>}
   */
  #withGesture(label, action) {
    return action().catch(async (refusal) => {
      if (await this.#prompt.ask("The browser needs one more click.", label)) {
        return action();
      }
      throw refusal;
    });
  }
}
