// Serves the built site as the plainest static host would, and starts Chromium.

/** @import { AddressInfo } from "node:net" */
/** @import { Browser } from "playwright-core" */

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE_FOLDER = join(ROOT, "target/web");
const SUB_PATH = "/some/sub-path/";
/** @type {Record<string, string>} */
const MEDIA_TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".svg": "image/svg+xml" };

export class Site {
  /**
   * Files that a test adds beside the built ones, or puts in their place.
   * @type {Map<string, string | Buffer>}
   */
  extraFiles = new Map();
  /** @type {string[]} */
  requestedFiles = [];
  /** Only a page on another origin needs the header that this adds. */
  allowsOtherOrigins = false;
  address = "";

  #server = createServer((request, response) => {
    const path = new URL(request.url ?? "", this.address).pathname;
    const name = path.slice(SUB_PATH.length) || "index.html";
    const onDisk = join(SITE_FOLDER, name);
    const content = this.extraFiles.get(name) ?? (existsSync(onDisk) ? readFileSync(onDisk) : undefined);
    if (!path.startsWith(SUB_PATH) || content === undefined) {
      response.writeHead(404).end();
      return;
    }
    this.requestedFiles.push(name);
    response.setHeader("Content-Type", MEDIA_TYPES[extname(name)] ?? "application/octet-stream");
    if (this.allowsOtherOrigins) {
      response.setHeader("Access-Control-Allow-Origin", "*");
    }
    response.end(content);
  });

  /** @returns {Promise<Site>} */
  static async start() {
    const site = new Site();
    await new Promise((resolve) => site.#server.listen(0, "127.0.0.1", () => resolve(null)));
    const { port } = /** @type {AddressInfo} */ (site.#server.address());
    site.address = `http://127.0.0.1:${port}${SUB_PATH}`;
    return site;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}

/** @returns {Promise<Browser>} */
export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
