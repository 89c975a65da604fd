// Playing in the page: by mouse, keys and touch, with the clock, records, hints and a picture.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  IS_FIREFOX,
  ON_DISK,
  becomes,
  boardOn,
  centreOf,
  counts,
  dealGame,
  dragByMouse,
  hasBoard,
  keys,
  press,
  says,
  shows,
  tile,
  useBrowser,
  win,
} from "./browser.mjs";

const START = "4,1,3/7,2,6/0,5,8";
const browser = await useBrowser();

test("from a disk: clicks, keys, undo and redo", async (context) => {
  const page = await browser.open(context, `${ON_DISK}#board=${START}`);
  await tile(page, 1).click();
  await tile(page, 4).click();
  await hasBoard(page, "0,1,3/4,2,6/7,5,8");
  await counts(page, "2 steps");
  await keys(page, "ArrowDown", "ArrowLeft", "ArrowUp");
  await counts(page, "4 steps");
  await keys(page, "u", "Control+z");
  await counts(page, "2 steps");
  await keys(page, "d");
  await hasBoard(page, "1,0,3/4,2,6/7,5,8");
  await tile(page, 2).focus();
  await keys(page, "Space");
  await hasBoard(page, "1,2,3/4,0,6/7,5,8");
  await press(page, "Undo", "Undo");
  await counts(page, "2 steps");
  await press(page, "Redo");
  await counts(page, "3 steps");
});

async function dragByFinger(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  for (const [type, ...touchPoints] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

for (const [name, drag] of Object.entries({ mouse: dragByMouse, finger: dragByFinger })) {
  const hasTouch = drag === dragByFinger;
  const skip = hasTouch && IS_FIREFOX && "Playwright moves a finger only in Chromium";
  test(`a drag by ${name} slides only a tile that can go that way`, { skip }, async (context) => {
    const page = await browser.open(context, `#board=${START}`, { hasTouch });
    for (const [number, right, down] of [
      [2, -40, 0],
      [1, 0, 40],
      [5, 40, 0],
      [0, -40, 0],
      [8, -40, 0],
    ]) {
      const { x, y } = await centreOf(tile(page, number));
      await drag(page, { x, y }, { x: x + right, y: y + down });
    }
    await hasBoard(page, "4,1,3/7,2,6/5,8,0");
    await tile(page, 6)[hasTouch ? "tap" : "click"]();
    await counts(page, "3 steps");
  });
}

test("a dialog that is closed changes nothing, and gives the arrows back", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  await page.click("#kind");
  await page.getByLabel("Rows").focus();
  await keys(page, "ArrowDown", "Escape", "ArrowDown");
  await hasBoard(page, "4,1,3/0,2,6/7,5,8");
});

test("a game has the size, goal, difficulty and metric that were chosen, and so has the next", async (context) => {
  const page = await browser.open(context);
  await dealGame(page, [2, 3], "snail", "easy", "moves");
  await press(page, "Hint", "Do it");
  await counts(page, "1 move");
  await press(page, "New");
  await counts(page, "0 moves");
  await shows(page, "[aria-live]", "The board is now");
  assert.equal(await win(page, "snail"), 6);
  await hasBoard(page, "1,2,3/0,5,4");
  await shows(page, ".win", "Only a fully mixed game");
});

test("in moves, a push counts one, and a hint names the whole push", async (context) => {
  const page = await browser.open(context, "#board=023/186/457&metric=moves");
  await keys(page, "h");
  await says(page, "Slide 3 left. Exactly 9 moves to go.");
  await keys(page, "Enter");
  await hasBoard(page, "2,3,0/1,8,6/4,5,7");
  await counts(page, "1 move");
});

test("a win tells the time and stays, and a hint then has the page's own words", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  await win(page);
  const words = await page.textContent(".win");
  assert.match(words, /6 steps in \d:\d\d\.\d/);
  await keys(page, "ArrowRight", "x", "h");
  await says(page, /^This board is solved. New deals another.$/);
  await page.reload();
  await shows(page, ".win", words);
});

test("the clock starts with the first move, and a pause or a dialog stops it", async (context) => {
  const profile = await browser.newProfile(context);
  await profile.addInitScript(() => (performance.now = () => globalThis.seconds * 1000 || 0));
  const page = await browser.openTab(profile, `#board=${START}`);
  const wait = (seconds) => page.evaluate((more) => (globalThis.seconds = (globalThis.seconds ?? 0) + more), seconds);
  await wait(100);
  await keys(page, "ArrowDown");
  await counts(page, "1 step");
  await wait(61);
  await press(page, "Pause");
  await wait(100);
  await keys(page, "ArrowDown");
  assert.equal(await page.locator("main table").count(), 0);
  await press(page, "Go on", "More");
  await wait(100);
  await press(page, "Close");
  await counts(page, "1 step");
  await wait(4);
  await keys(page, "p");
  await shows(page, "#clock", "1:05");
  await page.reload();
  await counts(page, "1 step");
  await wait(2.5);
  await win(page);
  await shows(page, ".win", "1:07.5");
});

test("only the first win of a fully mixed game without help sets a record, in its own kind", async (context) => {
  const page = await browser.open(context);
  await dealGame(page, [2, 2]);
  const steps = await win(page);
  await shows(page, ".win", "Your first record");
  await keys(page, "u", "d");
  await shows(page, ".win", "Only a fully mixed game");
  await keys(page, "n", "h");
  await says(page, /^Slide/);
  await win(page);
  await shows(page, ".win", "Only a fully mixed game");
  await dealGame(page, [2, 2], "moves");
  await counts(page, "0 moves");
  await win(page);
  await shows(page, ".win", "Your first record");
  await press(page, "More", "Records");
  await shows(page, "dialog tr", new RegExp(`gap last, in steps.*${steps} mean ${steps}.0`));
  assert.equal(await page.locator("dialog tbody tr").count(), 2);
});

test("Stop ends a search, and the game goes on", async (context) => {
  const page = await browser.open(context);
  await dealGame(page, [6, 6]);
  const board = await boardOn(page);
  await keys(page, "s", "Escape");
  await keys(page, "h");
  await says(page, /^Slide .* At most/);
  assert.equal(await boardOn(page), board);
  await press(page, "Do it");
  await counts(page, "1 step");
});

test("a picture is cut into the tiles and kept, and a file that is none is refused", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 300, height: 240 } });
  await press(page, "More", "Picture");
  await page.setInputFiles("[type=file]", { name: "<b>.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await shows(page, "dialog", "cannot read <b>.png as a picture");
  await page.setInputFiles("[type=file]", { name: "mine.png", mimeType: "image/png", buffer });
  await page.getByRole("radio", { name: "hide" }).check();
  await page.reload();
  const { width, height } = await tile(page, 1).boundingBox();
  assert.ok(Math.abs(width / height - 300 / 240) < 0.02);
  const background = () => page.$eval("main .tile.home", (it) => getComputedStyle(it).backgroundImage.slice(0, 10));
  assert.equal(await background(), 'url("blob:');
  assert.equal(await page.isVisible("main .tile.home span"), false);
  await press(page, "More", "Picture", "Remove");
  await becomes(background, "none");
});

test("keys that come at once are taken in order, and no hint is about an earlier board", async (context) => {
  const page = await browser.open(context, `#board=${START}`);
  await page.evaluate(() => {
    for (const key of ["ArrowDown", "h", "ArrowDown", "s", "ArrowLeft", "p"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await shows(page, ".paused", "Paused");
  await counts(page, "3 steps");
  await press(page, "Hint");
  await says(page, "Slide 2 up. Exactly 3 steps");
});
