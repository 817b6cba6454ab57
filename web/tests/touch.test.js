// The page on a phone, by the fingers alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, nativeReport, PHONE, Visitor } from "./visitor.js";

/** The cells that solve each challenge, as the pixels of mode 13h that they are at. */
const FIRST_CHAPTER = [
  { title: "The fourth corner", pixels: "168,85" },
  { title: "Close the ring", pixels: "136,77 184,77" },
  { title: "Five alive", pixels: "144,61 160,61 144,77 176,77 160,93" },
  { title: "Prop up the slope", pixels: "152,53 168,69 184,85" },
];

/**
 * Puts fingers down at the first positions, moves them through the others, and lifts them.
 * @param {Visitor} visitor
 * @param {[x: number, y: number][][]} steps Each step has a position for each finger.
 * @param {() => Promise<unknown>} whileResting What is awaited before the fingers first move.
 * @returns {Promise<void>}
 */
async function touch(visitor, steps, whileResting = async () => {}) {
  const devTools = await visitor.context.newCDPSession(visitor.page);
  for (const [index, positions] of steps.entries()) {
    const touchPoints = positions.map(([x, y], id) => ({ x, y, id }));
    await devTools.send("Input.dispatchTouchEvent", { type: index === 0 ? "touchStart" : "touchMove", touchPoints });
    if (index === 0) {
      await whileResting();
    }
  }
  // Fingers that lift in mid-move start a fling, and the browser would spend the next tap on stopping that.
  await visitor.page.waitForTimeout(500);
  await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a tap draws, the large keys run it, and turning the phone keeps the world", async (context) => {
  const visitor = await Visitor.arrive(context, PHONE);
  await visitor.open("cells=0&zoom=16&center=0,0");
  for (const x of [185, 201, 217]) {
    await visitor.page.touchscreen.tap(x, 146);
  }
  await visitor.expectWorld({ population: 3 });
  await visitor.tap("Step", "Step", "Back");
  await visitor.expectWorld({ generation: 1, population: 3 });
  const before = await visitor.report();

  await visitor.page.setViewportSize({ width: 844, height: 390 });
  await eventually(async () => assert.equal(await visitor.page.locator("canvas").getAttribute("height"), "390"));
  assert.deepEqual(await visitor.report(), before);
  await visitor.tap("Run");
  await eventually(async () => assert.ok((await visitor.report()).generation > 2));
  await visitor.tap("New soup", "Pause");
  await eventually(async () => {
    const report = await visitor.report();
    assert.deepEqual(report, nativeReport([`--seed=${report.seed}`, `--gens=${report.generation}`]));
  });
});

test("two fingers pan and pinch, and a long press selects", async (context) => {
  const visitor = await Visitor.arrive(context, PHONE);
  await visitor.open("pattern=glider&paused&zoom=4&center=0,0");
  /** @type {[number, number][][]} */
  const pinch = [0, 10, 20, 40].map((step) => [
    [170 - step, 140 + step],
    [220 + step, 140 + step],
  ]);
  await touch(visitor, pinch);
  await visitor.tap("Menu", "Copy as link");
  await eventually(async () => {
    const [, zoom, y] = /zoom=(\d+):1&center=-?\d+,(-?\d+)/.exec(await visitor.clipboard()) ?? [];
    assert.ok(Number(zoom) > 4 && Number(y) < 0, await visitor.clipboard());
  });
  await visitor.expectWorld({ population: 5 });

  await touch(visitor, [[[60, 110]], [[200, 200]], [[340, 250]]], () => visitor.page.waitForTimeout(1500));
  await visitor.tap("Clear");
  await visitor.expectWorld({ population: 0 });
});

test("lists and text fields can be worked by a finger", async (context) => {
  const visitor = await Visitor.arrive(context, PHONE);
  await visitor.open("cells=0");
  await visitor.tap("Menu", "Pattern library");
  await visitor.page.getByRole("textbox").tap();
  await visitor.page.keyboard.insertText("r-pent");
  await visitor.tap("R-pentomino");
  await visitor.expectWorld({ population: 5 });

  await visitor.tap("Menu");
  await visitor.page.locator(".tabs").getByText("Run").tap();
  await visitor.tap("Go to a generation");
  await visitor.page.getByRole("textbox").fill("1103");
  await visitor.press("Enter");
  await visitor.expectWorld(nativeReport(["r-pentomino", "--gens=1103"]));
});

test("the first chapter of challenges and a gate are played by touch, and are remembered", async (context) => {
  const visitor = await Visitor.arrive(context, PHONE);
  await visitor.open("cells=0&look=sharp&no-bezel");
  /** @type {(x: number, y: number) => Promise<[number, number]>} */
  const placeOfPixel = async (x, y) => {
    const box = (await visitor.page.locator("canvas").boundingBox()) ?? assert.fail("there is no canvas");
    // The sharp look enlarges the picture by a whole number, and leaves a border round it.
    const width = Number(await visitor.page.locator("canvas").getAttribute("width"));
    const share = (width - (width % 320)) / width;
    return [box.x + box.width * (0.5 + share * (x / 320 - 0.5)), box.y + box.height * (0.5 + share * (y / 200 - 0.5))];
  };

  await visitor.tap("Menu", "Help", "Challenges", "Play");
  for (const { title, pixels } of FIRST_CHAPTER) {
    await visitor.expectWords(new RegExp(title));
    for (const pixel of pixels.split(" ")) {
      const [x, y] = pixel.split(",").map(Number);
      await visitor.page.touchscreen.tap(...(await placeOfPixel(x, y)));
    }
    await visitor.tap("Run");
    await visitor.expectWords(/Solved/);
    await visitor.tap("Next");
  }
  await visitor.tap("List", "Build a NOT gate", "Play", "Place gosper gun", "Flip");
  await touch(visitor, [[await placeOfPixel(150, 90)], [await placeOfPixel(200, 40)]]);
  await visitor.tap("Run");
  await visitor.expectWords(/Every row of the truth table is right/);

  await eventually(async () => {
    await visitor.open("cells=0");
    await visitor.tap("Menu", "Help", "Challenges");
    assert.match((await visitor.page.locator(".panel h2").textContent()) ?? "", /5 of 25 solved/);
  });
});

test("a search fills a list of finds in the background, and a tap opens the soup of one", async (context) => {
  const visitor = await Visitor.arrive(context, PHONE);
  await visitor.open("cells=0");
  await visitor.tap("Menu");
  await visitor.page.locator(".tabs").getByText("Soup").tap();
  await visitor.tap("Search for rare objects");
  await visitor.page.locator(".panel h2", { hasText: /finds in \d{3,} soups/ }).waitFor();
  await visitor.tap("Stop", "Blinker", "Show me");
  await visitor.expectWords(/Blinker, at generation/);
});

test("on every screen the keys and the menu are in view, and large enough for a finger", async (context) => {
  const visitor = await Visitor.arrive(context, PHONE);
  await visitor.open("cells=0");
  for (const [width, height] of [
    [320, 568],
    [390, 844],
    [844, 390],
    [1024, 768],
  ]) {
    await visitor.page.setViewportSize({ width, height });
    for (const [label, selector] of [
      ["Menu", ".keys button"],
      ["Close", ".tabs button, .buttons button"],
    ]) {
      await visitor.button(label).waitFor();
      for (const button of await visitor.page.locator(selector).all()) {
        const box = await button.boundingBox();
        const isGood =
          box && Math.min(box.width, box.height) >= 44 && box.x + box.width <= width && box.y + box.height <= height;
        assert.ok(isGood, `${await button.textContent()} at ${width}x${height}: ${JSON.stringify(box)}`);
      }
      await visitor.tap(label);
    }
  }
});

test("someone who prefers reduced motion gets a paused world", async (context) => {
  const visitor = await Visitor.arrive(context, { ...PHONE, reducedMotion: "reduce" });
  await visitor.open("seed=1&no-intro");
  await visitor.button("Run").waitFor();
  assert.equal((await visitor.report()).generation, 0);
});
