// What the tests share: a visitor with a fresh browser profile, and the native program to check results against.

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { LifeElement } from "../src/element.js" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { launchChromium, ROOT, Site } from "./site.js";

/** @typedef {{ generation: number, population: number, rule: string, seed: number | null, bounds: object | null }} Report */

export const GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n";
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const NATIVE_PROGRAM = join(ROOT, "target/debug/life13h");
/** A test waits this long for something to happen, so that a slow machine does not fail it. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** @type {Browser} */
let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

/**
 * @param {string[]} commandLine
 * @param {string | Buffer} [input]
 * @returns {string}
 */
export function native(commandLine, input) {
  return execFileSync(NATIVE_PROGRAM, commandLine, { input, encoding: "utf8", stdio: "pipe" });
}

/**
 * @param {string[]} commandLine What follows `run`.
 * @param {string | Buffer} [input]
 * @returns {Report}
 */
export function nativeReport(commandLine, input) {
  return JSON.parse(native(["run", ...commandLine, "--json"], input));
}

/**
 * Looks again and again until a check passes.
 * @param {() => Promise<unknown>} check
 * @returns {Promise<void>}
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    try {
      await check();
      return;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
  await check();
}

export class Visitor {
  /**
   * The test fails if a page throws, or asks any other host for anything.
   * @param {TestContext} test
   * @param {BrowserContextOptions} options
   * @returns {Promise<Visitor>}
   */
  static async arrive(test, options = {}) {
    const site = await Site.start();
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 640, height: 480 }, permissions, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!/^blob:|^http:\/\/127\.0\.0\.1:/.test(request.url())) {
        faults.push(request.url());
      }
    });
    test.after(async () => {
      await context.close();
      site.stop();
      assert.deepEqual(faults, []);
    });
    return new Visitor(site, context, await context.newPage());
  }

  /**
   * @param {Site} site
   * @param {BrowserContext} context
   * @param {Page} page
   */
  constructor(site, context, page) {
    this.site = site;
    this.context = context;
    this.page = page;
  }

  /** @returns {Promise<Visitor>} */
  async newTab() {
    return new Visitor(this.site, this.context, await this.context.newPage());
  }

  /**
   * @param {string} keys The part of a link after its `#`.
   * @returns {Promise<Report>}
   */
  async open(keys) {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.site.address}#${keys}`);
    return this.report();
  }

  /**
   * @param {number} index Which of the page's monitors.
   * @returns {Promise<Report>}
   */
  async report(index = 0) {
    const monitor = this.page.locator("life-13h").nth(index);
    return /** @type {Report} */ (await monitor.evaluate((/** @type {LifeElement} */ element) => element.report()));
  }

  /**
   * @param {Partial<Report>} fields
   * @returns {Promise<void>}
   */
  async expectWorld(fields) {
    await eventually(async () => {
      const report = await this.report();
      assert.deepEqual(report, { ...report, ...fields });
    });
  }

  /**
   * Waits until the words are in a message or a dialog, as a screen reader would hear them.
   * @param {RegExp} words
   * @returns {Promise<void>}
   */
  async expectWords(words) {
    await eventually(async () => {
      assert.match((await this.page.locator(".speech, .panel:not([hidden])").allTextContents()).join("\n"), words);
    });
  }

  /**
   * @param {string[]} keys
   * @returns {Promise<void>}
   */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /**
   * @param {string} label The start of the text of a large key, a button or a row.
   * @returns {Locator}
   */
  button(label) {
    return this.page.getByRole("button", { name: new RegExp(`^${label}`) }).last();
  }

  /**
   * @param {string[]} labels
   * @returns {Promise<void>}
   */
  async tap(...labels) {
    for (const label of labels) {
      await this.button(label).tap();
    }
  }

  /**
   * Works the menus by the keyboard.
   * @returns {Promise<void>}
   */
  async openRecent() {
    await this.press("F10", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  }

  /**
   * @param {Record<string, string | Buffer>} files
   * @returns {Promise<void>}
   */
  async chooseFiles(files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Control+o")]);
    await chooser.setFiles(
      Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
    );
  }

  /**
   * @param {() => Promise<void>} action
   * @returns {Promise<{ name: string, bytes: Buffer }>}
   */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** @returns {Promise<string>} */
  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @returns {Promise<string[]>} */
  storedPaths() {
    return this.page.evaluate(async () => {
      /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
      const resultOf = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await resultOf(indexedDB.open("life13h"));
      const paths = await resultOf(database.transaction("files").objectStore("files").getAllKeys());
      database.close();
      return paths.map(String);
    });
  }
}
