// The page's handle on a worker. All the workers of a page share one copy of the program, which is kept in memory, so
// that a drawing can still be saved after the connection, or this version of the site, has gone.

/** @import { FromWorker, ToWorker } from "./messages.js" */
/** @typedef {{ module: Promise<WebAssembly.Module>, scriptAddress: Promise<string> }} Program */

const IMPORTS_OF_WORKER = ["./generated/program.js", "./storage.js"];
const NOT_LOADED = "the program could not be loaded; the connection may be down, or the browser too old";

/** @type {Program | undefined} */
let program;

export class ProgramWorker {
  /** Its value is null if the worker could not be started. */
  #worker = this.#start().catch(() => this.#fail());
  /** @type {(message: FromWorker) => void} */
  onMessage = () => {};

  /**
   * @param {ToWorker} message
   * @param {Transferable[]} transferred
   * @returns {Promise<void>}
   */
  async post(message, transferred = []) {
    (await this.#worker)?.postMessage(message, transferred);
  }

  /** @returns {Promise<void>} */
  async end() {
    this.onMessage = () => {};
    (await this.#worker)?.terminate();
  }

  /** @returns {Promise<Worker>} */
  async #start() {
    program ??= { module: fetchModule(), scriptAddress: fetchScripts() };
    // The worker starts while the module is still on its way.
    const [module, worker] = await Promise.all([program.module, program.scriptAddress.then(startWorker)]);
    worker.onmessage = (event) => this.onMessage(event.data);
    worker.postMessage(module);
    return worker;
  }

  /** @returns {null} */
  #fail() {
    // The next worker tries afresh.
    program = undefined;
    this.onMessage({ type: "failed", cause: NOT_LOADED });
    return null;
  }
}

/**
 * @param {string} scriptAddress
 * @returns {Promise<Worker>}
 */
async function startWorker(scriptAddress) {
  const worker = new Worker(scriptAddress, { name: "life13h" });
  const isImported = await new Promise((resolve) => {
    worker.onmessage = (event) => resolve(event.data);
    worker.onerror = () => resolve(false);
  });
  if (!isImported) {
    worker.terminate();
    throw new Error(NOT_LOADED);
  }
  return worker;
}

/** @returns {Promise<WebAssembly.Module>} */
async function fetchModule() {
  // Compiling from the stream would need the server to know WebAssembly's media type.
  const response = await fetchFile("generated/program_bg.wasm");
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @returns {Promise<string>} The address of the script that a worker starts with. */
async function fetchScripts() {
  const names = ["worker.js", ...IMPORTS_OF_WORKER];
  const [workerText, ...importedTexts] = await Promise.all(names.map(async (name) => (await fetchFile(name)).text()));
  let linkedText = workerText;
  for (const [index, name] of IMPORTS_OF_WORKER.entries()) {
    linkedText = linkedText.replace(`"${name}"`, `"${addressInMemory(importedTexts[index])}"`);
  }
  // A sandboxed frame cannot make a worker of a module. So a plain script imports it, and says whether that went well.
  const starter = `import("${addressInMemory(linkedText)}").then(() => postMessage(true), () => postMessage(false));`;
  return addressInMemory(starter);
}

/**
 * @param {string} name
 * @returns {Promise<Response>}
 */
function fetchFile(name) {
  return fetch(new URL(name, import.meta.url));
}

/**
 * @param {string} script
 * @returns {string}
 */
function addressInMemory(script) {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}
