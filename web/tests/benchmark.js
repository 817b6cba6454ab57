// Measures the web figures of docs/performance.md. Run web/build first, and then `npm run bench` in web/.
//
// COPY_LIFE may name a folder that holds a checkout of copy.sh's Life (github.com/copy/life), to compare HashLife with.

/** @import { Browser, Page } from "playwright-core" */
/** @import { StartSource } from "../src/messages.js" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchChromium, ROOT, SITE_FOLDER, Site } from "./site.js";

const FIRST_PICTURE_RUNS = 5;
const HASHLIFE_RUNS = 15;
const BOARD_GENERATIONS = 500_000;
const PHONE_SLOWDOWN = 4;
const PHONE_SECONDS = 10;
const HASHLIFE_WORKLOADS = Object.entries({
  primer: 14,
  turingmachine: 20,
  gunstar: 16,
  breeder1: 24,
  "3enginecordershipgun": 18,
});
const PROGRAM_FOLDER = readdirSync(SITE_FOLDER).find((name) => name.startsWith("program-"));

const site = await Site.start();
site.extraFiles.set("blank.html", "<title>Blank</title>");
const browser = await launchChromium();
const filter = process.argv[2] ?? "";
for (const measure of [
  measureDownload,
  measureFirstPicture,
  measurePicture,
  measurePhone,
  measureBoard,
  measureHashLife,
]) {
  if (measure.name.toLowerCase().includes(filter)) {
    await measure(browser);
  }
}
await browser.close();
site.stop();

/** @returns {Promise<void>} */
async function measureDownload() {
  let bytes = 0;
  for (const entry of readdirSync(SITE_FOLDER, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) {
      bytes += gzipSync(readFileSync(join(entry.parentPath, entry.name))).length;
    }
  }
  console.log(`download: ${(bytes / 1e6).toFixed(3)} MB for every file, gzipped`);
}

/**
 * Times from the arrival of the module to the moment at which the canvas takes the size of its first picture.
 * @param {Browser} browser
 * @returns {Promise<void>}
 */
async function measureFirstPicture(browser) {
  const times = [];
  for (let run = 0; run < FIRST_PICTURE_RUNS; run++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 960 } });
    await page.goto(site.address, { waitUntil: "commit" });
    const time = await page.waitForFunction(() => {
      if (document.querySelector("life-13h")?.shadowRoot?.querySelector("canvas")?.width !== 1280) {
        return false;
      }
      const entries = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
      return performance.now() - (entries.find((entry) => entry.name.endsWith(".wasm"))?.responseEnd ?? 0);
    });
    times.push(Number(await time.jsonValue()));
    await page.close();
  }
  console.log(`first picture at 1280x960: ${median(times).toFixed(0)} ms (median)`);
}

/**
 * @param {Browser} browser
 * @returns {Promise<void>}
 */
async function measurePicture(browser) {
  const page = await pageWithProgram(browser);
  const { drawTimes } = await runSession(page, link("seed=1&cells=24000&edges=wrap&no-intro&fps=70"), [1280, 960], 5);
  const milliseconds = median(drawTimes);
  const nativeMilliseconds = nativeFigure("monitor", /([\d.]+) ms a frame/);
  const ratio = (milliseconds / nativeMilliseconds).toFixed(2);
  console.log(`picture at 1280x960: ${milliseconds.toFixed(2)} ms, ${ratio}x the native ${nativeMilliseconds} ms`);
  await page.close();
}

/**
 * @param {Browser} browser
 * @returns {Promise<void>}
 */
async function measurePhone(browser) {
  const page = await pageWithProgram(browser);
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: PHONE_SLOWDOWN });
  // This is the canvas of a phone that is held sideways, which is the larger of its two.
  const { report, drawTimes } = await runSession(page, link("seed=1&no-intro"), [1068, 780], PHONE_SECONDS);
  const rate = (report.generation / PHONE_SECONDS).toFixed(1);
  console.log(
    `phone, ${PHONE_SLOWDOWN}x slower: ${rate} generations a second, ${median(drawTimes).toFixed(1)} ms a picture`,
  );
  await page.close();
}

/**
 * @param {Browser} browser
 * @returns {Promise<void>}
 */
async function measureBoard(browser) {
  const page = await pageWithProgram(browser);
  // A seek would skip the generations of a board that has settled. A fast run computes every one.
  const keys = `seed=1&density=0.37&no-intro&fps=70&speed=${BOARD_GENERATIONS}`;
  const seconds = 3;
  const { report } = await runSession(page, link(keys), [320, 200], seconds);
  const rate = report.generation / seconds;
  const nativeRate = nativeFigure("board 320x200 dead", /(\d+) gen\/s/);
  console.log(`board 320x200: ${rate.toFixed(0)} gen/s, ${(rate / nativeRate).toFixed(2)}x the native ${nativeRate}`);
  await page.close();
}

/**
 * Each side reads the file into a new universe and runs it. The best run counts, so both have been compiled by then.
 * @param {Browser} browser
 * @returns {Promise<void>}
 */
async function measureHashLife(browser) {
  const peerFolder = process.env.COPY_LIFE;
  if (peerFolder === undefined) {
    console.log("hashlife: left out, since COPY_LIFE is not set");
    return;
  }
  let product = 1;
  for (const [name, log2Generations] of HASHLIFE_WORKLOADS) {
    const text = readFileSync(join(peerFolder, "examples", `${name}.rle`), "utf8");
    const page = await pageWithProgram(browser);
    for (const script of ["life.js", "formats.js"]) {
      await page.addScriptTag({ path: join(peerFolder, script) });
    }
    const best = { ours: Infinity, peer: Infinity };
    for (let run = 0; run < HASHLIFE_RUNS; run++) {
      const ours = await runOurs(page, text, log2Generations);
      const peer = await runPeer(page, text, log2Generations);
      assert.equal(ours.population, peer.population);
      best.ours = Math.min(best.ours, ours.milliseconds);
      best.peer = Math.min(best.peer, peer.milliseconds);
    }
    await page.close();
    product *= best.peer / best.ours;
    console.log(
      `hashlife ${name} 2^${log2Generations}: ${best.ours.toFixed(0)} ms, ${(best.peer / best.ours).toFixed(1)}x copy.sh`,
    );
  }
  console.log(`hashlife, geometric mean: ${(product ** (1 / HASHLIFE_WORKLOADS.length)).toFixed(1)}x copy.sh`);
}

/**
 * @param {Browser} browser
 * @returns {Promise<Page>}
 */
async function pageWithProgram(browser) {
  const page = await browser.newPage();
  await page.goto(`${site.address}blank.html`);
  await page.evaluate(async (folder) => {
    const program = await import(`./${folder}/generated/program.js`);
    const response = await fetch(`${folder}/generated/program_bg.wasm`);
    await program.default({ module_or_path: await response.arrayBuffer() });
  }, PROGRAM_FOLDER);
  return page;
}

/**
 * Runs a session for a time, and then until it reports. It runs on the page's own thread, because Chromium cannot
 * throttle a worker. Its jobs are not done.
 * @param {Page} page
 * @param {StartSource} source
 * @param {[number, number]} size
 * @param {number} seconds
 * @returns {Promise<{ report: { generation: number, population: number }, drawTimes: number[] }>}
 */
function runSession(page, source, [width, height], seconds) {
  const start = {
    source,
    site: "",
    width,
    height,
    isTouchScreen: false,
    prefersReducedMotion: false,
    unixMilliseconds: 0,
    random: 1,
  };
  return page.evaluate(
    async ({ folder, start, seconds }) => {
      const { Session } = await import(`./${folder}/generated/program.js`);
      const context = new OffscreenCanvas(start.width, start.height).getContext("2d", { alpha: false });
      const session = new Session(start, { list: () => [] });
      const endAt = performance.now() + seconds * 1000;
      /** @type {number[]} */
      const drawTimes = [];
      /** @type {object[]} */
      const inputs = [{ type: "visible", isVisible: true }];
      for (;;) {
        if (performance.now() >= endAt) {
          inputs.push({ type: "report" });
        }
        for (const output of session.update(performance.now(), inputs.splice(0))) {
          if (output.type === "report") {
            return { report: JSON.parse(output.json), drawTimes };
          }
        }
        const drawnFrom = performance.now();
        session.draw({
          onPicture(/** @type {Uint32Array<ArrayBuffer>} */ rgba) {
            drawTimes.push(performance.now() - drawnFrom);
            const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.byteLength);
            context?.putImageData(new ImageData(pixels, start.width, start.height), 0, 0);
          },
        });
        const wait = Math.min(session.nextUpdate() ?? Infinity, endAt) - performance.now();
        if (wait > 0) {
          await new Promise((resolve) => setTimeout(resolve, Math.ceil(wait)));
        }
      }
    },
    { folder: PROGRAM_FOLDER, start, seconds },
  );
}

/**
 * @param {Page} page
 * @param {string} text
 * @param {number} log2Generations
 * @returns {Promise<{ population: number, milliseconds: number }>}
 */
function runOurs(page, text, log2Generations) {
  return page.evaluate(
    async ({ folder, text, log2Generations }) => {
      const { populationAfter } = await import(`./${folder}/generated/program.js`);
      const startedAt = performance.now();
      const population = populationAfter(new TextEncoder().encode(text), 1n << BigInt(log2Generations));
      return { population, milliseconds: performance.now() - startedAt };
    },
    { folder: PROGRAM_FOLDER, text, log2Generations },
  );
}

/**
 * Has copy.sh's engine read a pattern and make one jump.
 * @param {Page} page
 * @param {string} text
 * @param {number} log2Generations
 * @returns {Promise<{ population: number, milliseconds: number }>}
 */
function runPeer(page, text, log2Generations) {
  return page.evaluate(
    ({ text, log2Generations }) => {
      const [LifeUniverse, formats] = ["LifeUniverse", "formats"].map((name) => Reflect.get(window, name));
      const startedAt = performance.now();
      const universe = new LifeUniverse();
      const { field_x: xs, field_y: ys } = formats.parse_pattern(text.trim());
      const bounds = universe.get_bounds(xs, ys);
      universe.make_center(xs, ys, bounds);
      universe.setup_field(xs, ys, bounds);
      universe.set_step(log2Generations);
      universe.next_generation(true);
      return { population: universe.root.population, milliseconds: performance.now() - startedAt };
    },
    { text, log2Generations },
  );
}

/**
 * @param {string} fragment
 * @returns {StartSource}
 */
function link(fragment) {
  return { type: "link", fragment };
}

/**
 * Runs one workload of `cargo bench`.
 * @param {string} workload
 * @param {RegExp} figure
 * @returns {number}
 */
function nativeFigure(workload, figure) {
  const output = execFileSync("cargo", ["bench", "--quiet", "--", workload], { cwd: ROOT, encoding: "utf8" });
  return Number(figure.exec(output)?.[1]);
}

/**
 * @param {number[]} numbers
 * @returns {number}
 */
function median(numbers) {
  return numbers.toSorted((first, second) => first - second)[Math.floor(numbers.length / 2)];
}
