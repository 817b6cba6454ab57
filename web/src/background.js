// The workers that do one monitor's jobs and recordings.

/** @import { JobOrder, JobResult, Send, StorageUse, StoredFile } from "./messages.js" */
/** @import { BrowserTools } from "./browser-tools.js" */

import { ProgramWorker } from "./program-worker.js";

/** A module's memory never shrinks, so a worker is ended once it has grown past this. */
const MOST_IDLE_MEMORY_BYTES = 64 << 20;
const MOST_IDLE_WORKERS = 2;

/** @returns {number} */
export function randomNumber() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export class Background {
  #send;
  #tools;
  #visit = { unixSeconds: Math.floor(Date.now() / 1000), random: randomNumber() };
  /** @type {Map<string, StoredFile>} */
  #chosenFiles = new Map();
  /** @type {Map<number, ProgramWorker>} */
  #workerByRequest = new Map();
  /** @type {ProgramWorker[]} */
  #idleWorkers = [];
  /** @type {ProgramWorker | undefined} */
  #recorder;
  #hasEnded = false;

  /**
   * @param {Send} send
   * @param {BrowserTools} tools
   */
  constructor(send, tools) {
    this.#send = send;
    this.#tools = tools;
  }

  /**
   * Lets jobs read these files, and tells the app of them.
   * @param {File[]} files
   */
  openFiles(files) {
    for (const file of files) {
      this.#chosenFiles.set(file.name, { path: `files/${file.name}`, modified: Date.now(), content: file });
    }
    this.#send({ type: "filesChosen", names: files.map((file) => file.name) });
  }

  /**
   * @param {number} request
   * @param {Uint8Array} job
   * @param {boolean} readsClipboard
   * @param {StorageUse} storageUse
   * @returns {Promise<void>}
   */
  async startJob(request, job, readsClipboard, storageUse) {
    const worker = this.#idleWorkers.pop() ?? new ProgramWorker();
    this.#workerByRequest.set(request, worker);
    worker.onMessage = (message) => {
      if (message.type === "progress") {
        this.#send({ type: "jobProgress", request, generations: message.generations });
      } else if (message.type === "jobDone") {
        this.#workerByRequest.delete(request);
        this.#release(worker, message.memoryBytes);
        this.#finishJob(request, message.result);
      } else if (message.type === "failed") {
        this.cancelJob(request);
        this.#send({ type: "jobFailed", request, cause: message.cause });
      }
    };
    const clipboard = readsClipboard ? await this.#tools.readClipboard() : null;
    /** @type {JobOrder} */
    const order = { job, clipboard, visit: this.#visit, random: randomNumber() };
    worker.post({ type: "job", order, storageUse, chosenFiles: [...this.#chosenFiles.values()] }, [job.buffer]);
  }

  /** @param {number} request */
  cancelJob(request) {
    this.#workerByRequest.get(request)?.end();
    this.#workerByRequest.delete(request);
  }

  /**
   * @param {Uint8Array} step
   * @param {boolean} isLast
   */
  record(step, isLast) {
    this.#recorder ??= this.#startRecorder();
    this.#recorder.post({ type: "record", step });
    if (isLast) {
      this.#recorder = undefined;
    }
  }

  /** A job that is under way finishes first, since it may be storing a drawing. */
  end() {
    this.#hasEnded = true;
    this.#recorder?.end();
    this.endIdleWorkers();
  }

  endIdleWorkers() {
    for (const worker of this.#idleWorkers.splice(0)) {
      worker.end();
    }
  }

  /**
   * @param {ProgramWorker} worker
   * @param {number} memoryBytes
   */
  #release(worker, memoryBytes) {
    if (this.#hasEnded || memoryBytes > MOST_IDLE_MEMORY_BYTES || this.#idleWorkers.length >= MOST_IDLE_WORKERS) {
      worker.end();
    } else {
      this.#idleWorkers.push(worker);
    }
  }

  /**
   * @param {number} request
   * @param {JobResult} result
   * @returns {Promise<void>}
   */
  async #finishJob(request, result) {
    if (result.download) {
      this.#tools.download(result.download);
    }
    if (result.clipboard !== null && !(await this.#tools.writeClipboard(result.clipboard))) {
      this.#send({ type: "jobFailed", request, cause: "the browser does not let this page use the clipboard" });
      return;
    }
    this.#send({ type: "jobDone", request, reply: result.reply });
  }

  /** @returns {ProgramWorker} */
  #startRecorder() {
    const worker = new ProgramWorker();
    worker.onMessage = (message) => {
      if (message.type === "failed") {
        worker.end();
        this.#recorder = undefined;
        this.#send({ type: "recordingFailed", cause: message.cause });
      } else if (message.type === "recorded" && message.download) {
        worker.end();
        this.#tools.download(message.download);
        this.#send({ type: "recordingSaved", name: message.download.name });
      } else {
        this.#send({ type: "frameRecorded" });
      }
    };
    return worker;
  }
}
