// The page's handle on a worker. All the monitors of a page share one compiled module.

/** @import { FromWorker, ToWorker } from "./messages.js" */

/** @type {Promise<WebAssembly.Module | null> | undefined} */
let compiled;

/**
 * A worker must come from the page's own origin, and this script may not. So the page makes a worker of one line, which
 * imports the real one, and says whether that went well.
 */
const WORKER_TEXT = `import(${JSON.stringify(new URL("worker.js", import.meta.url))})
  .then(() => postMessage(true), () => postMessage(false));`;
const WORKER_ADDRESS = URL.createObjectURL(new Blob([WORKER_TEXT], { type: "text/javascript" }));
const NOT_LOADED = "the program could not be loaded; the connection may be down, or the browser too old";

export class ProgramWorker {
  #worker = new Worker(WORKER_ADDRESS, { name: "life13h" });
  #isReady = this.#load();
  /** @type {(message: FromWorker) => void} */
  onMessage = () => {};

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} transferred
   * @returns {Promise<void>}
   */
  async post(message, transferred = []) {
    if (await this.#isReady) {
      this.#worker.postMessage(message, transferred);
    }
  }

  end() {
    this.onMessage = () => {};
    this.#worker.terminate();
  }

  /** @returns {Promise<boolean>} */
  async #load() {
    compiled ??= compile().catch(() => null);
    const module = compiled;
    const isImported = await new Promise((resolve) => {
      this.#worker.onmessage = (event) => resolve(event.data);
      this.#worker.onerror = () => resolve(false);
    });
    if (!isImported || (await module) === null) {
      // The next worker tries again.
      compiled = undefined;
      this.onMessage({ type: "failed", cause: NOT_LOADED });
      return false;
    }
    this.#worker.onmessage = (event) => this.onMessage(event.data);
    this.#worker.postMessage(await module);
    return true;
  }
}

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  // Compiling from the stream would need the server to know WebAssembly's media type.
  const response = await fetch(new URL("generated/program_bg.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}
