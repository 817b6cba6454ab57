// The browser's storage: one IndexedDB table of files. src/browser/storage.rs says what is in it.

/** @import { Change, StorageUse, StoredFile } from "./messages.js" */

const DATABASE = "life13h";
const TABLE = "files";
/**
 * A larger file is stored as a blob, which is only a handle, so that listing every file stays quick. A smaller one is
 * stored as its bytes, because WebKit refuses blobs in a private window.
 */
const MOST_PLAIN_BYTES = 64 << 10;

/** What one job may read. */
export class StorageView {
  /** @type {Map<string, StoredFile>} */
  #files = new Map();
  /** @type {Set<string>} */
  #keptPaths = new Set();

  /**
   * @param {StorageUse} storageUse
   * @param {StoredFile[]} chosenFiles The files that the user has chosen in this page.
   * @returns {Promise<StorageView>}
   */
  static async open(storageUse, chosenFiles) {
    const stored = await readAll(storageUse);
    const view = new StorageView();
    view.#keptPaths = new Set(stored.map((file) => file.path));
    const oldestFirst = [...stored, ...chosenFiles].sort((first, second) => first.modified - second.modified);
    for (const file of oldestFirst) {
      view.#files.set(file.path, file);
    }
    return view;
  }

  /** @returns {{ path: string, size: number, modified: number, isKept: boolean }[]} */
  list() {
    const entries = [];
    for (const { path, modified, content } of this.#files.values()) {
      const size = content instanceof Blob ? content.size : content.length;
      entries.push({ path, modified, size, isKept: this.#keptPaths.has(path) });
    }
    return entries;
  }

  /**
   * @param {string} path
   * @returns {Uint8Array}
   */
  read(path) {
    const { content } = /** @type {StoredFile} */ (this.#files.get(path));
    return content instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(content)) : content;
  }

  /**
   * @param {number} unixMilliseconds
   * @returns {string}
   */
  dateInWords(unixMilliseconds) {
    // The monitor's font has only Latin letters, and the rest of its words are English.
    return new Date(unixMilliseconds).toLocaleString("en-GB", {
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
    });
  }
}

/**
 * Makes all the changes or none, and fails with words for the user.
 * @param {Change[]} changes
 * @returns {Promise<void>}
 */
export async function store(changes) {
  try {
    await inTransaction("readwrite", (table) => {
      for (const change of changes) {
        if (change.type === "write") {
          const content = change.bytes.length > MOST_PLAIN_BYTES ? new Blob([change.bytes]) : change.bytes;
          table.put({ path: change.path, modified: Date.now(), content });
        } else {
          table.delete(change.path);
        }
      }
    });
  } catch (error) {
    throw failureInWords(error);
  }
}

/**
 * @param {StorageUse} storageUse
 * @returns {Promise<StoredFile[]>}
 */
async function readAll(storageUse) {
  if (storageUse === "none") {
    return [];
  }
  try {
    const request = await inTransaction("readonly", (table) => table.getAll());
    return request.result;
  } catch (error) {
    // A job that stores must not go on, or it would write over files that it could not see.
    if (storageUse === "required") {
      throw failureInWords(error);
    }
    return [];
  }
}

/**
 * @param {unknown} error
 * @returns {Error}
 */
function failureInWords(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "the browser's storage is full" : "the browser does not let this page store anything";
  return new Error(`${cause}. File, Save still downloads your work`);
}

/**
 * No connection is left open, so that an old tab never keeps a later version from upgrading the database.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => T} work
 * @returns {Promise<T>}
 */
function inTransaction(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "path" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(TABLE, mode);
        const outcome = work(transaction.objectStore(TABLE));
        transaction.oncomplete = () => resolve(outcome);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      } finally {
        opening.result.close();
      }
    };
  });
}
