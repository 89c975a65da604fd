// Walking through a solution or a review, and learning by stages.

import assert from "node:assert/strict";
import { test } from "node:test";

import { becomes, boardOn, counts, hasBoard, keys, press, says, shows, useBrowser, win } from "./browser.mjs";

const START = "4,1,3/7,2,6/0,5,8";
const FIVE = "#board=13,2,24,7,19/4,21,9,15,1/18,6,0,11,23/10,16,3,20,5/8,22,14,12,17";
const browser = await useBrowser();
const texts = async (page, selector) => String(await page.locator(selector).allTextContents());

test("a solution plays, and is walked both ways while the game waits", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  await press(page, "Solve");
  await page.getByLabel("Pace").fill("9");
  await shows(page, ".caption", "Solved");
  await shows(page, ".summary", "6 steps, and there is no shorter way");
  assert.equal(await texts(page, ".moves li"), "7,4,1,2,5,8");
  await press(page, "Back$");
  await keys(page, "ArrowLeft", "ArrowLeft", "ArrowRight");
  await hasBoard(page, "1,2,3/4,0,6/7,5,8");
  await press(page, "4 down");
  await hasBoard(page, "4,1,3/0,2,6/7,5,8");
  await keys(page, "End", "Escape");
  await hasBoard(page, START);
  await press(page, "Review");
  await says(page, "Make some moves first");
});

test("the solver's moves are not called the player's, until they are made again by hand", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  await keys(page, "ArrowDown");
  await press(page, "Solve", "4 down", "Next", "Next", "Play from here");
  await counts(page, "3 steps");
  await keys(page, "ArrowUp", "r");
  await shows(page, ".summary", "You made 2 steps, and the solver 2, with 2 to go");
  await press(page, "1 left, solver");
  await shows(page, ".caption", "The solver slid 1 left");
  await press(page, "Play from here");
  await keys(page, "ArrowLeft", "r");
  await shows(page, ".summary", "You made 2 steps, and the solver 1,");
});

test("a review shows every mistake on its board, with the better move", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  for (let count = 0; count < 9; count++) await keys(page, "ArrowLeft", "ArrowRight");
  await keys(page, "ArrowDown", "ArrowLeft", "ArrowRight");
  await counts(page, "21 steps");
  await win(page);
  await press(page, "Review");
  await shows(
    page,
    ".summary",
    /You made 26 steps. The shortest way takes 6, so 20 were wasted. There were 10 mistakes/,
  );
  await shows(page, ".caption", "Move 1 of 26 You slid 5 left. Better: 7 down.");
  await keys(page, ...Array(8).fill("m"));
  await press(page, "Next mistake");
  await shows(page, ".caption", "Move 20 of 26 You slid 2 left. Better: 4 down.");
  await hasBoard(page, "4,1,3/0,2,6/7,5,8");
  assert.equal(await texts(page, ".tile.mistake, .tile.better"), "2,4");
});

test("where not every move can be judged, a review says why", async (context) => {
  const page = await browser.open(context, FIVE);
  await keys(page, "ArrowLeft", "ArrowRight", "r");
  await shows(page, ".summary", "too hard for every move to be judged");
});

test("a learner sees each stage, and is hinted within it", async (context) => {
  const page = await browser.open(context, "#board=867/254/301");
  await press(page, "Learn", "Row by row");
  await shows(page, ".stage", "Bring home 1–3");
  assert.equal(await texts(page, "main > .frame .placing"), "1,2,3");
  await press(page, "Solve");
  await becomes(
    async () => (await texts(page, ".moves h2")).replace(/ \d+ steps?/g, ""),
    "Tiles 1–3,Tiles 4, 7,Tiles 5, 6, 8",
  );
  await press(page, "End", "Look for a shorter one");
  await shows(page, ".summary", "31 steps, and there is no shorter way");
  await keys(page, "Escape");

  const stages = new Set();
  for (let steps = 1; !(await page.isVisible(".win")); steps++) {
    await keys(page, "h");
    await says(page, /^Slide/);
    stages.add(await page.textContent(".stage h2"));
    await keys(page, "Enter");
    await counts(page, `${steps} steps?`);
  }
  assert.deepEqual([...stages], ["Bring home 1–3", "Bring home 4, 7", "Bring home 5, 6, 8"]);
  await press(page, "Review");
  await shows(page, ".summary", /You made 0 steps, and the solver 35.* no mistake/);
});

test("from midway, a shorter way keeps the moves that are made", async (context) => {
  const page = await browser.open(context, "#board=867/254/301");
  await press(page, "Learn", "Row by row", "Solve", "End", "Start", "Next");
  const board = await boardOn(page);
  await press(page, "Look for a shorter one from here");
  await shows(page, ".caption", "Move 2 of 31");
  await hasBoard(page, board);
});

test("a review sets each stage's split beside its par", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  await keys(page, "ArrowLeft", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowUp", "r");
  await becomes(() => texts(page, ".summary tbody tr > *"), "Tiles 1–3,6,4,Tiles 5, 6, 8,1 so far,2");
});
