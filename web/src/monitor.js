// One running monitor: joins its canvas and controls to the app's worker.

/** @import { FromWorker, Input, Output, StartSource } from "./messages.js" */

import { Background, randomNumber } from "./background.js";
import { BrowserTools } from "./browser-tools.js";
import { Controls } from "./controls.js";
import { make } from "./dom.js";
import { Keyboard } from "./keyboard.js";
import { Pointers } from "./pointers.js";
import { ProgramWorker } from "./program-worker.js";
import { Prompt } from "./prompt.js";

/** The tube is drawn by the processor, so a large and dense screen gets a picture of a half or a third of its pixels. */
const MOST_PIXELS = 2_400_000;
const MOST_PIXEL_RATIO = 2;
const LEAST_SIZE = { width: 320, height: 200 };
/** A monitor of a new size is slow to build, so the old picture is stretched until the size has settled. */
const RESIZE_DELAY_MS = 100;

const CANVAS_LABEL = "Conway's Game of Life on a VGA monitor. F10 opens the menus, F1 explains, and Shift+Tab leaves.";

export class Monitor {
  #host;
  #isPage;
  #send = (/** @type {Input} */ input) => this.#worker.post({ type: "input", input });
  #worker = new ProgramWorker();
  #canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: CANVAS_LABEL });
  #fileInput = make("input", { type: "file", multiple: true, hidden: true });
  #prompt = new Prompt(this.#canvas);
  #tools = new BrowserTools(this.#prompt);
  #background = new Background(this.#send, this.#tools);
  #keyboard = new Keyboard(this.#send);
  #controls = new Controls(this.#send);
  #size;
  #resizeTimer = 0;
  #resizeObserver = new ResizeObserver(() => this.#resizeSoon());
  /** Aborting this removes the listeners that are outside the element. */
  #lifetime = new AbortController();
  /** @type {{ resolve: (report: object) => void, reject: (error: Error) => void }[]} */
  #awaitedReports = [];
  /** @type {Error | undefined} */
  #failure;

  /**
   * @param {HTMLElement} host The `<life-13h>`.
   * @param {HTMLElement} frame The element in its shadow tree that the monitor is to fill.
   * @param {StartSource} source
   */
  constructor(host, frame, source) {
    this.#host = host;
    this.#isPage = host.hasAttribute("page");
    frame.replaceChildren(
      this.#canvas,
      this.#controls.element,
      this.#controls.speech,
      this.#prompt.element,
      this.#fileInput,
    );
    this.#size = this.#measure();
    this.#worker.onMessage = (message) => this.#onMessage(message);
    const start = {
      source,
      site: this.#isPage ? location.href : new URL("../index.html", import.meta.url).href,
      ...this.#size,
      isTouchScreen: matchMedia("(pointer: coarse)").matches,
      prefersReducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
      unixMilliseconds: Date.now(),
      random: randomNumber(),
    };
    const canvas = this.#canvas.transferControlToOffscreen();
    this.#worker.post({ type: "start", start, canvas }, [canvas]);

    this.#listenToCanvas();
    this.#listenToDocument();
    if (this.#isPage) {
      this.#canvas.focus();
    }
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#send({ type: "visible", isVisible });
    if (!isVisible) {
      this.#background.endIdleWorkers();
    }
  }

  /** @returns {Promise<object>} */
  report() {
    if (this.#failure) {
      return Promise.reject(this.#failure);
    }
    this.#send({ type: "report" });
    return new Promise((resolve, reject) => this.#awaitedReports.push({ resolve, reject }));
  }

  /** @param {string} cause */
  end(cause) {
    this.#worker.end();
    this.#background.end();
    this.#resizeObserver.disconnect();
    this.#lifetime.abort();
    this.#failure = new Error(cause);
    for (const { reject } of this.#awaitedReports.splice(0)) {
      reject(this.#failure);
    }
  }

  #listenToCanvas() {
    const canvas = this.#canvas;
    const isActive = () => this.#isPage || this.#host.matches(":focus-within, :fullscreen");
    new Pointers(canvas, this.#send, () => this.#size, isActive);
    this.#resizeObserver.observe(canvas);
    canvas.onkeydown = (event) => this.#keyboard.onKeyDown(event);
    // The user may be about to copy something else.
    canvas.onblur = () => this.#tools.setPastedText(undefined);
    canvas.ondragover = (event) => event.preventDefault();
    canvas.ondrop = (event) => {
      event.preventDefault();
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length > 0) {
        this.#background.openFiles(files);
      } else {
        this.#send({ type: "link", text: event.dataTransfer?.getData("text/plain") ?? "" });
      }
    };
    this.#fileInput.onchange = () => {
      this.#background.openFiles([...(this.#fileInput.files ?? [])]);
      // Otherwise the same file could not be chosen twice running.
      this.#fileInput.value = "";
    };
  }

  #listenToDocument() {
    const options = { signal: this.#lifetime.signal };
    const onFullScreenChange = () => this.#send({ type: "fullScreen", isOn: this.#host.matches(":fullscreen") });
    document.addEventListener("fullscreenchange", onFullScreenChange, options);
    // Browsers differ in where they send this event when the focus is not in a text field.
    const onPaste = (/** @type {ClipboardEvent} */ event) => {
      if (this.#canvas.matches(":focus")) {
        this.#tools.setPastedText(event.clipboardData?.getData("text/plain"));
      }
    };
    document.addEventListener("paste", onPaste, options);
    if (this.#isPage) {
      const onHashChange = () => location.hash !== "" && this.#send({ type: "link", text: location.href });
      window.addEventListener("hashchange", onHashChange, options);
    }
  }

  /** @returns {{ width: number, height: number }} */
  #measure() {
    const width = Math.max(this.#canvas.clientWidth, 1);
    const height = Math.max(this.#canvas.clientHeight, 1);
    const fullRatio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    // A whole divisor keeps the scan lines even when the browser enlarges the picture.
    const divisor = Math.ceil(fullRatio * Math.sqrt((width * height) / MOST_PIXELS));
    const ratio = Math.max(fullRatio / divisor, LEAST_SIZE.width / width, LEAST_SIZE.height / height);
    return { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  }

  #resizeSoon() {
    clearTimeout(this.#resizeTimer);
    this.#resizeTimer = window.setTimeout(() => {
      const size = this.#measure();
      if (size.width !== this.#size.width || size.height !== this.#size.height) {
        this.#size = size;
        this.#send({ type: "resized", ...size });
      }
    }, RESIZE_DELAY_MS);
  }

  /**
   * @param {FromWorker} message
   * @returns {Promise<void>}
   */
  async #onMessage(message) {
    if (message.type === "outputs") {
      for (const output of message.outputs) {
        this.#carryOut(output);
      }
    } else if (message.type === "failed") {
      this.end(message.cause);
      if (
        await this.#prompt.ask(
          `life13h has stopped: ${message.cause}. What was autosaved is under File, Recent.`,
          "Reload",
        )
      ) {
        location.reload();
      }
    }
  }

  /**
   * @param {Output} output
   * @returns {Promise<void>}
   */
  async #carryOut(output) {
    switch (output.type) {
      case "shortcuts":
        this.#keyboard.shortcuts = output.names;
        break;
      case "state":
        this.#controls.show(output);
        this.#canvas.style.cursor = output.hidesPointer ? "none" : "";
        if (this.#isPage) {
          document.title = output.title;
        }
        break;
      case "fullScreen":
        if (!(await this.#tools.setFullScreen(this.#host, output.isOn))) {
          this.#send({ type: "notice", text: "This browser allows no full screen here" });
        }
        break;
      case "chooseFiles":
        await this.#tools.chooseFiles(this.#fileInput);
        break;
      case "download":
        this.#tools.download(output);
        break;
      case "startJob":
        await this.#background.startJob(output.request, output.job, output.readsClipboard, output.storageUse);
        break;
      case "cancelJob":
        this.#background.cancelJob(output.request);
        break;
      case "record":
        this.#background.record(output.step, output.isLast);
        break;
      case "report":
        this.#awaitedReports.shift()?.resolve(JSON.parse(output.json));
        break;
    }
  }
}
