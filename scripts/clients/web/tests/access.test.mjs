// Every screen fits a small phone, and passes the accessibility checker in both colour schemes.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { IS_FIREFOX, counts, dealGame, keys, press, says, shows, useBrowser } from "./browser.mjs";

const LINK = "#board=4,1,3/7,2,6/0,5,8";
const browser = await useBrowser();

/** What sticks out of the window or the panel, and does not scroll. */
function overflow() {
  const sticksOut = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const box = element.closest("dialog, .panel");
    const scrolls = box && getComputedStyle(box).overflowY === "auto";
    const floor = box?.getBoundingClientRect().bottom ?? innerHeight;
    return left < 0 || right > innerWidth || (!scrolls && (top < 0 || bottom > floor + 1));
  };
  const parts = document.querySelectorAll("button, .board, h1, p:not(.unseen), select, textarea, .choice label");
  return [...parts]
    .filter((it) => it.checkVisibility() && sticksOut(it))
    .map((element) => element.outerHTML.slice(0, 100));
}

async function assertSound(page, name) {
  assert.deepEqual(await page.evaluate(overflow), [], name);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
    name,
  );
}

for (const [colorScheme, width, height] of [
  ["light", 320, 568],
  ["dark", 568, 320],
]) {
  test(`every screen at ${width}x${height}, ${colorScheme}`, async (context) => {
    const page = await browser.open(context, LINK, {
      colorScheme,
      viewport: { width, height },
      reducedMotion: "reduce",
    });
    await page.evaluate(axe.source);
    await keys(page, "ArrowLeft", "ArrowRight", "ArrowDown", "h");
    await says(page, /^Slide/);
    await assertSound(page, "a hint");
    const more = ["Records", "Picture", "Share", "The goal", "Help"].map((name) => ["More", name]);
    for (const names of [["3×3"], ["My board"], ["Games"], ["Learn"], ["More"], ...more]) {
      await press(page, ...names);
      await assertSound(page, names.at(-1));
      await keys(page, "Escape");
    }
    await press(page, "Review");
    await shows(page, ".caption", "Better");
    await assertSound(page, "a review");
    await press(page, "Back to", "Learn", "Row by row");
    await shows(page, ".stage", "Bring home");
    await page.click(".stage summary");
    await assertSound(page, "a stage");
    await press(page, "Solve", "End");
    await assertSound(page, "a solution");
    await press(page, "Play from here");
    await shows(page, ".win", "Solved");
    await assertSound(page, "a win");
    await dealGame(page, [10, 10]);
    assert.deepEqual(await page.evaluate(overflow), []);
    await press(page, "Solve", "End", "Back$", "Play from here");
    await counts(page, "\\d{3,} steps");
    assert.deepEqual(await page.evaluate(overflow), []);
  });
}

test("a screen reader is told the board as a table, and each move", async (context) => {
  const page = await browser.open(context, "#board=1,2/0,3");
  const rows = (await page.getByRole("table", { name: "Board" }).ariaSnapshot()).match(/row\b(?!group)|button ".*"/g);
  assert.deepEqual(rows, ["row", 'button "1, home"', 'button "2, home"', "row", 'button "gap"', 'button "3"']);
  await keys(page, "ArrowDown");
  await shows(page, "[aria-live=polite]", /^1 down$/);
});

const skip = IS_FIREFOX && "a test cannot change these settings of Firefox";
test("the page follows dark mode and reduced motion", { skip }, async (context) => {
  const page = await browser.open(context, LINK);
  const look = () =>
    page.$eval(".tile", (tile) => [
      getComputedStyle(document.body).backgroundColor,
      getComputedStyle(tile).transitionDuration,
    ]);
  const [light, moving] = await look();
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  const [dark, still] = await look();
  assert.ok(light.match(/\d+/)[0] > 200 && dark.match(/\d+/)[0] < 50);
  assert.deepEqual([moving === "0s", still], [false, "0s"]);
});
