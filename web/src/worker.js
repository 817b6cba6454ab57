// What runs in every worker. Its messages decide whether it runs the app, does jobs, or records.

/** @import { FromWorker, Input, JobOrder, JobResult, Start, StorageUse, StoredFile, ToWorker } from "./messages.js" */

import instantiate, { perform, Recorder, Session } from "./generated/program.js";
import { StorageView, store } from "./storage.js";

const PROGRESS_INTERVAL_MS = 100;

/** Runs a session, and puts its pictures on the canvas. */
class AppLoop {
  #session;
  #context;
  /** @type {Input[]} */
  #inputs = [];
  #timer = 0;
  /** A timer waits 4 ms at the least, which would slow a busy world. A message to oneself comes at once. */
  #wakeChannel = new MessageChannel();
  #isWaking = false;

  /**
   * @param {Session} session
   * @param {OffscreenCanvas} canvas
   */
  constructor(session, canvas) {
    this.#session = session;
    this.#context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#wakeChannel.port1.onmessage = () => this.#update();
  }

  /** @param {Input} input */
  add(input) {
    this.#inputs.push(input);
    this.#updateSoon();
  }

  /**
   * @param {Uint32Array<ArrayBuffer>} rgba
   * @param {number} width
   * @param {number} height
   */
  onPicture(rgba, width, height) {
    const canvas = this.#context.canvas;
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.byteLength);
    this.#context.putImageData(new ImageData(pixels, width, height), 0, 0);
  }

  #updateSoon() {
    clearTimeout(this.#timer);
    if (!this.#isWaking) {
      this.#isWaking = true;
      this.#wakeChannel.port2.postMessage(null);
    }
  }

  #update() {
    this.#isWaking = false;
    try {
      const outputs = this.#session.update(performance.now(), this.#inputs.splice(0));
      if (outputs.length > 0) {
        post({ type: "outputs", outputs });
      }
      this.#session.draw(this);
    } catch (error) {
      postFailure(error);
      return;
    }
    const wait = (this.#session.nextUpdate() ?? Infinity) - performance.now();
    if (wait <= 0) {
      this.#updateSoon();
    } else if (wait < Infinity) {
      this.#timer = setTimeout(() => this.#updateSoon(), Math.ceil(wait));
    }
  }
}

// Opening the storage is slow the first time, so that begins before the app asks for its settings.
const storageAtStart = StorageView.open("optional", []);
/** @type {WebAssembly.Memory} */
let memory;
/** @type {AppLoop | undefined} */
let app;
/** @type {Recorder | undefined} */
let recorder;

// Each message waits until the one before it has been dealt with.
let previous = Promise.resolve();
self.onmessage = (/** @type {MessageEvent<WebAssembly.Module | ToWorker>} */ event) => {
  previous = previous.then(() => onMessage(event.data)).catch(postFailure);
};

/**
 * @param {WebAssembly.Module | ToWorker} message
 * @returns {Promise<void>}
 */
async function onMessage(message) {
  if (!("type" in message)) {
    memory = (await instantiate({ module_or_path: message })).memory;
  } else if (message.type === "start") {
    await startApp(message.start, message.canvas);
  } else if (message.type === "input") {
    app?.add(message.input);
  } else if (message.type === "job") {
    await doJob(message.order, message.storageUse, message.chosenFiles);
  } else {
    recorder ??= new Recorder();
    post({ type: "recorded", download: recorder.takeStep(message.step) });
  }
}

/**
 * @param {Start} start
 * @param {OffscreenCanvas} canvas
 * @returns {Promise<void>}
 */
async function startApp(start, canvas) {
  app = new AppLoop(new Session(start, await storageAtStart), canvas);
}

/**
 * @param {JobOrder} order
 * @param {StorageUse} storageUse
 * @param {StoredFile[]} chosenFiles
 * @returns {Promise<void>}
 */
async function doJob(order, storageUse, chosenFiles) {
  let reportedAt = performance.now();
  const listener = {
    /** @param {number} generations */
    onProgress(generations) {
      if (performance.now() - reportedAt >= PROGRESS_INTERVAL_MS) {
        reportedAt = performance.now();
        post({ type: "progress", generations });
      }
    },
  };
  /** @type {JobResult} */
  const result = perform(order, await StorageView.open(storageUse, chosenFiles), listener);
  const changes = result.changes.splice(0);
  if (storageUse === "required") {
    await store(changes);
  } else if (changes.length > 0) {
    // These are only copies for Recent, so a failure to keep them is not worth a message.
    await store(changes).catch(() => {});
  }
  post({ type: "jobDone", result, memoryBytes: memory.buffer.byteLength });
}

/** @param {unknown} error */
function postFailure(error) {
  // A module that runs out of memory stops just as one that panics does, so the two cannot be told apart.
  const hasStopped = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  const ownWords = error instanceof Error ? error.message : String(error);
  post({ type: "failed", cause: hasStopped ? "the browser ran out of memory, or the program has a fault" : ownWords });
}

/** @param {FromWorker} message */
function post(message) {
  postMessage(message);
}
