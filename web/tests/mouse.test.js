// The page with a mouse and a keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./site.js";
import { eventually, GLIDER, native, nativeReport, Visitor } from "./visitor.js";

test("worlds of every kind run as in the native program", async (context) => {
  const visitor = await Visitor.arrive(context);
  for (const keys of [
    "seed=1&gens=500",
    "seed=2&cells=9000&size=100x100&edges=wrap&symmetry=D8&gens=300",
    "seed=3&density=0.3&size=64x64&edges=open&rule=star-wars&gens=200",
    "seed=4&density=0.4&size=90x70&rule=B2-a3/S12-k3&gens=100",
    "seed=5&density=0.5&size=90x70&rule=R5,C0,M1,S34..58,B34..45,NM&gens=50",
    "seed=6&density=0.3&size=40x40&rule=WireWorld&gens=20",
    "seed=7&density=0.3&size=40x40&rule=B2/S34H&gens=20",
    "pattern=gosper-gun&gens=1e12",
  ]) {
    const flags = keys
      .split("&")
      .map((pair) => (pair.startsWith("pattern=") ? pair.slice("pattern=".length) : `--${pair}`));
    assert.deepEqual(await visitor.open(`${keys}&paused`), nativeReport(flags), keys);
  }
});

test("the canvas shows what the native program draws", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("seed=1&paused&scheme=fire&look=sharp&no-bezel");
  await visitor.press("Escape");
  const picture = join(ROOT, "target/native-picture.png");
  native([..."render --seed 1 --scheme fire --look sharp --no-bezel --window 640x480 -o".split(" "), picture]);
  const pixelsOf = (/** @type {Buffer} */ png) =>
    execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input: png });
  const expected = pixelsOf(readFileSync(picture));
  await eventually(async () => assert.ok(pixelsOf(await visitor.page.screenshot()).equals(expected)));
});

test("the bare page runs a soup, and R gives another", async (context) => {
  const visitor = await Visitor.arrive(context);
  const { seed } = await visitor.open("");
  await eventually(async () => assert.ok((await visitor.report()).generation > 3));
  await visitor.press("r", "Space");
  await eventually(async () => {
    const report = await visitor.report();
    assert.notEqual(report.seed, seed);
    assert.deepEqual(report, nativeReport([`--seed=${report.seed}`, `--gens=${report.generation}`]));
  });
});

test("the mouse draws and works the menus, and the keys step, rewind and undo", async (context) => {
  const visitor = await Visitor.arrive(context);
  const { mouse } = visitor.page;
  await visitor.open("cells=0&zoom=8&center=0,0&look=sharp&no-bezel");
  // A cell is 16 pixels wide here.
  await mouse.move(296, 250);
  await mouse.down();
  await mouse.move(344, 250, { steps: 6 });
  await mouse.up();
  await visitor.expectWorld({ population: 4 });
  await visitor.press("Space", "Space");
  await visitor.expectWorld({ generation: 2, population: nativeReport(["-", "--gens=2"], "4o!").population });
  await visitor.press("Backspace", "Home", "Control+z");
  await visitor.expectWorld({ generation: 0, population: 0 });

  await mouse.move(40, 60);
  await mouse.click(30, 10);
  await visitor.expectWords(/Pattern library/);
});

test("the library, the census, F2 and the tour work", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("pattern=r-pentomino&gens=1103&paused");
  await visitor.press("i");
  await visitor.expectWords(/block8/i);
  await visitor.press("i", "l");
  await visitor.page.keyboard.type("pulsar");
  await visitor.press("Enter", "F2");
  await visitor.expectWords(/period 3/i);
  await visitor.press("Escape", "F10", "ArrowLeft", "ArrowDown", "Enter");
  await visitor.expectWords(/Next/);
});

test("the demo plays, and a key ends it", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("demo&seed=1&no-intro");
  const pictures = new Set();
  await eventually(async () => {
    pictures.add((await visitor.page.screenshot()).toString("base64"));
    assert.ok(pictures.size >= 5);
  });
  assert.equal((await visitor.report()).generation, 0);
  await visitor.press("x");
  await eventually(async () => assert.ok((await visitor.report()).generation > 0));
});

test("copy and paste use the real clipboard", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("pattern=acorn&paused");
  await visitor.press("Control+a", "Control+c");
  await eventually(async () => assert.equal(nativeReport(["-"], await visitor.clipboard()).population, 7));

  await visitor.page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER);
  await visitor.press("Control+Shift+v");
  await visitor.expectWorld({ population: 5 });
});

test("Ctrl+V needs no permission", async (context) => {
  const visitor = await Visitor.arrive(context, { permissions: ["clipboard-write"] });
  await visitor.open("cells=0");
  await visitor.page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER);
  await visitor.press("Control+v");
  await visitor.expectWords(/Click to place/);
  await visitor.page.mouse.click(320, 240);
  await visitor.expectWorld({ population: 5 });
});

test("F11 fills the screen", async (context) => {
  const visitor = await Visitor.arrive(context);
  await visitor.open("cells=0");
  await visitor.press("F11");
  await visitor.page.waitForFunction(() => document.fullscreenElement?.localName === "life-13h");
});

test("slow work can be called off, and running out of memory leaves the world whole", async (context) => {
  const visitor = await Visitor.arrive(context);
  const soup = "seed=1&size=200x200&density=0.5&edges=open&rule=34-life";
  await visitor.open(`${soup}&paused`);
  await visitor.press("g");
  await visitor.page.keyboard.type("1e9\n");
  await visitor.expectWords(/Going to a generation/);
  await visitor.press("Escape");
  await visitor.page.locator(".panel").waitFor({ state: "hidden" });
  assert.ok((await visitor.report()).generation < 1e9);

  await visitor.open(`${soup}&memory=2&engine=tiles&speed=256`);
  await visitor.expectWords(/memory/);
  const report = await visitor.report();
  const flags = soup.split("&").map((pair) => `--${pair}`);
  assert.deepEqual(report, nativeReport([...flags, `--gens=${report.generation}`]));
});
