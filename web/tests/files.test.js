// Opening, downloading, and the browser's storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT } from "./site.js";
import { eventually, GLIDER, nativeReport, Visitor } from "./visitor.js";

/**
 * @param {Visitor} visitor
 * @param {number} count
 * @returns {Promise<void>}
 */
async function expectStoredDrawings(visitor, count) {
  await eventually(async () => {
    assert.equal((await visitor.storedPaths()).filter((path) => path.startsWith("drawings/")).length, count);
  });
}

test("a chosen file and a dropped one open, and a bad one says why not", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("cells=0");
  const withRuleTable = readFileSync(join(ROOT, "tests/stored/carrying.mc"));
  await visitor.chooseFiles({ "carrying.mc.gz": gzipSync(withRuleTable) });
  await visitor.expectWorld(nativeReport(["-"], withRuleTable));

  const dataTransfer = await visitor.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "glider.rle"));
    return transfer;
  }, GLIDER);
  await visitor.page.locator("canvas").dispatchEvent("drop", { dataTransfer });
  await visitor.expectWorld({ population: 5 });

  await visitor.chooseFiles({ "<b>notes.txt": "Dear diary" });
  await visitor.expectWords(/<b>notes.txt: .*is not RLE/);
  await visitor.expectWorld({ population: 5 });
});

test("saves, screenshots and recordings are downloads", async (context) => {
  const visitor = await Visitor.arrive(context);
  const report = await visitor.open("seed=1&gens=40&paused");
  const saved = await visitor.download(() => visitor.press("Control+s", "Enter"));
  assert.match(saved.name, /\.rle$/);
  assert.deepEqual(nativeReport(["-"], saved.bytes), { ...report, seed: null });
  await visitor.expectWords(/Saved/);

  const screenshot = await visitor.download(() => visitor.press("F12"));
  assert.deepEqual([screenshot.bytes.readUInt32BE(16), screenshot.bytes.readUInt32BE(20)], [640, 480]);
  const recording = await visitor.download(() => visitor.press("F9", "Space", "F9"));
  assert.equal(recording.bytes.toString("latin1", 0, 6), "GIF89a");
});

test("the drawings of two tabs, and a setting, outlive their tabs", async (context) => {
  const first = await Visitor.arrive(context);
  const second = await first.newTab();
  await first.open("cells=0");
  await second.open("cells=0");
  await first.page.mouse.click(300, 240);
  await expectStoredDrawings(first, 1);
  await second.page.mouse.click(300, 240);
  await second.press("c");
  await expectStoredDrawings(second, 2);
  await eventually(async () => assert.ok((await second.storedPaths()).includes("settings.toml")));
  await first.page.close();
  await second.page.close();

  const third = await first.newTab();
  await third.open("pattern=glider&paused");
  await third.openRecent();
  await third.expectWords(/Drawing.*Drawing/);
  await third.press("Enter");
  await third.expectWorld({ population: 1 });
  await third.press("Control+l");
  await eventually(async () => assert.match(await third.clipboard(), /scheme=green$/));
});

test("what the first release with a page stored still opens", async (context) => {
  const visitor = await Visitor.arrive(context);
  visitor.site.extraFiles.set("blank.html", "<title>Blank</title>");
  await visitor.page.goto(`${visitor.site.address}blank.html`);
  await visitor.page.evaluate(async (text) => {
    const opening = indexedDB.open("life13h", 1);
    opening.onupgradeneeded = () => {
      const table = opening.result.createObjectStore("files", { keyPath: "path" });
      table.put({
        path: "drawings/drawing-1798600000-0000abcd-0.rle",
        modified: 1798600000000,
        content: new Blob([text]),
      });
      table.put({
        path: "settings.toml",
        modified: 1798600000000,
        content: new TextEncoder().encode('scheme = "amber"\n'),
      });
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    opening.result.close();
  }, GLIDER);
  await visitor.open("cells=0");
  await visitor.openRecent();
  await visitor.expectWords(/Recent.*Drawing/);
  await visitor.press("Enter");
  await visitor.expectWorld({ population: 5 });
  await visitor.press("Control+l");
  await eventually(async () => assert.match(await visitor.clipboard(), /scheme=amber$/));
});

test("full storage is told, and the drawing can still be downloaded", async (context) => {
  const visitor = await Visitor.arrive(context);
  const devTools = await visitor.context.newCDPSession(visitor.page);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(visitor.site.address).origin, quotaSize: 1 });
  await visitor.open("cells=0");
  await visitor.page.mouse.click(300, 240);
  await visitor.expectWords(/not being autosaved: the browser's storage is full/);
  const saved = await visitor.download(() => visitor.press("Escape", "Control+s", "Enter"));
  assert.equal(nativeReport(["-"], saved.bytes).population, 1);
});

test("forbidden storage is told, and the rest works", async (context) => {
  const visitor = await Visitor.arrive(context);
  // A sandboxed frame has no origin, and so no storage.
  visitor.site.allowsOtherOrigins = true;
  visitor.site.extraFiles.set(
    "outer.html",
    '<iframe sandbox="allow-scripts" src="index.html#cells=0" width="620" height="460"></iframe>',
  );
  await visitor.page.goto(`${visitor.site.address}outer.html`);
  const frame = visitor.page.frameLocator("iframe");
  await frame.getByRole("status").filter({ hasText: /./ }).waitFor({ state: "attached" });
  await visitor.page.mouse.click(300, 240);
  await frame.getByRole("status").filter({ hasText: "does not let this page store" }).waitFor({ state: "attached" });
});

test("a drawing is stored even after the site has gone", async (context) => {
  const visitor = await Visitor.arrive(context, { serviceWorkers: "block" });
  await visitor.open("cells=0");
  visitor.site.stop();
  await visitor.page.mouse.click(300, 240);
  await expectStoredDrawings(visitor, 1);
});

test("after one visit it can be installed, and works offline", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("cells=0");
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  const devTools = await visitor.context.newCDPSession(visitor.page);
  assert.deepEqual((await devTools.send("Page.getAppManifest")).errors, []);

  visitor.site.stop();
  assert.equal((await visitor.open("pattern=pulsar&paused")).population, 48);
  await visitor.press("F2");
  await visitor.expectWords(/period 3/i);
});
