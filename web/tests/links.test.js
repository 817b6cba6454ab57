// Links, and monitors in other people's pages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, Site } from "./site.js";
import { eventually, GLIDER, nativeReport, Visitor } from "./visitor.js";

test("a copied link opens the same world in another tab and in the native program", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("seed=1&size=60x40&rule=highlife&gens=9&paused&scheme=amber");
  await visitor.page.mouse.click(320, 240);
  await visitor.press("Control+l");
  await eventually(async () => assert.ok((await visitor.clipboard()).startsWith(`${visitor.site.address}#data=`)));
  const link = await visitor.clipboard();
  const expected = { ...(await visitor.report()), seed: null };

  assert.deepEqual(await (await visitor.newTab()).open(link.split("#")[1]), expected);
  assert.deepEqual(nativeReport([link]), expected);
});

test("the links of earlier releases open as they do in the native program", async (context) => {
  const visitor = await Visitor.arrive(context);
  for (const { link } of JSON.parse(readFileSync(join(ROOT, "tests/stored/links.json"), "utf8"))) {
    assert.deepEqual(await visitor.open(link.split("#")[1]), nativeReport([link]), link);
  }
});

test("a link that is followed in an open page can be undone", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("cells=0");
  await visitor.page.mouse.click(320, 240);
  await visitor.page.goto(`${visitor.site.address}#pattern=acorn&paused`);
  await visitor.expectWorld({ population: 7 });
  await visitor.press("Control+z");
  await visitor.expectWorld({ population: 1 });
});

test("a damaged link says so, and text in a link stays text", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("data=H4sIAAAAAAAA");
  await visitor.expectWords(/link is damaged/);

  const markup = "<img src=x onerror=alert(1)>";
  await visitor.open(`paused&rle=${encodeURIComponent(`#N ${markup}\n#C ${markup}\n${GLIDER}`)}`);
  await visitor.press("F2");
  await visitor.expectWords(/<img src=x/);
  assert.ok((await visitor.page.title()).includes(markup));
  assert.equal(await visitor.page.locator("img").count(), 0);
});

/**
 * Opens a page on another origin, with three monitors that are far apart.
 * @param {import("node:test").TestContext} context
 * @returns {Promise<Visitor>}
 */
async function openBlog(context) {
  const visitor = await Visitor.arrive(context, { viewport: { width: 800, height: 600 } });
  visitor.site.allowsOtherOrigins = true;
  const blog = await Site.start();
  context.after(() => blog.stop());
  blog.extraFiles.set("row.rle", "10o!");
  blog.extraFiles.set(
    "post.html",
    `<!doctype html><title>A post</title>
    <script type="module" src="${visitor.site.address}life13h.js"></script>
    <life-13h seed="1" cells="4000" fps="30" no-intro style="margin-bottom: 2000px"></life-13h>
    <life-13h scheme="amber" paused style="margin-bottom: 2000px">${GLIDER}</life-13h>
    <life-13h src="row.rle" gens="15" paused></life-13h>`,
  );
  await visitor.page.goto(`${blog.address}post.html`);
  return visitor;
}

test("several monitors share a page, and one that is out of view stands still", async (context) => {
  const visitor = await openBlog(context);
  await eventually(async () => assert.ok((await visitor.report(0)).generation > 2));
  assert.equal(await visitor.page.locator("canvas").count(), 1);
  assert.deepEqual(await visitor.report(1), nativeReport(["-"], GLIDER));
  assert.deepEqual(await visitor.report(2), nativeReport(["-", "--gens=15"], "10o!"));
  assert.equal(await visitor.page.title(), "A post");

  await visitor.page.locator("life-13h").nth(1).scrollIntoViewIfNeeded();
  await eventually(async () => {
    const { generation } = await visitor.report(0);
    await visitor.page.waitForTimeout(500);
    assert.equal((await visitor.report(0)).generation, generation);
  });
});

test("a monitor takes the wheel and the keys only after a click, which draws nothing", async (context) => {
  const visitor = await openBlog(context);
  const scrolled = () => visitor.page.evaluate(() => scrollY);
  await visitor.report(0);
  await visitor.page.mouse.move(300, 300);
  await visitor.page.mouse.wheel(0, 100);
  await eventually(async () => assert.equal(await scrolled(), 100));

  const second = visitor.page.locator("life-13h").nth(1);
  await visitor.report(1);
  await second.click({ position: { x: 150, y: 250 } });
  const position = await scrolled();
  await visitor.page.mouse.wheel(0, 100);
  await visitor.press("Space");
  await eventually(async () => assert.deepEqual(await visitor.report(1), nativeReport(["-", "--gens=1"], GLIDER)));
  assert.equal(await scrolled(), position);

  await visitor.press("Shift+Tab");
  assert.equal(await second.evaluate((element) => element.matches(":focus-within")), false);
});
