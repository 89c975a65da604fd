// A board of one's own: typed, pasted, arranged or in a link.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  becomes,
  boardOn,
  centreOf,
  counts,
  dragByMouse,
  hasBoard,
  keys,
  press,
  says,
  shows,
  useBrowser,
  win,
} from "./browser.mjs";

const browser = await useBrowser();
const arranged = (page) => page.$$eval("dialog [data-tile]", (cells) => cells.map((it) => it.dataset.tile).join(""));
const cell = (page, number) => page.locator(`dialog [data-tile="${number}"]`);

test("a board is read as people type or paste it, and a mistake is named", async (context) => {
  const page = await browser.open(context);
  await press(page, "My board");
  for (const [text, tiles] of [
    ["1 2 3\n4   5\n7 8 6", "123405786"],
    ["Puzzle 7\r\n1\t2\t3\r\n\t4\t5\r\n", "123045"],
    ["1 0 2 4 5 3", "102453"],
    ["+---+---+\n| 1 | 2 |\n+---+---+\n|   | 3 |\n+---+---+", "1203"],
    ["[[1, null], [3, 2]]", "1032"],
  ]) {
    await page.fill("textarea", text);
    await becomes(() => arranged(page), tiles);
  }
  const large = Array.from({ length: 21 }, (_, row) => `${2 * row} ${2 * row + 1}`).join("/");
  for (const [text, words] of [
    ["1 2 3/4 5 5/7 8 0", /5 is repeated, and (tile )?6 is missing/i],
    ["", "no board"],
    ["1 2/0 3\n1 0/3 2", "more than one board"],
    [large, "at most 20 rows"],
  ]) {
    await page.fill("textarea", text);
    await shows(page, "#verdict", words);
    assert.equal(await page.getByRole("button", { name: "Play it" }).isDisabled(), true);
  }
  await page.fill("textarea", "Start:\n1 2 3\n4 _ 5\nGoal:\n1 2 3\n_ 4 5");
  await press(page, "Play it");
  await keys(page, "ArrowRight");
  await shows(page, ".win", "1 step");
});

test("tiles are arranged by taps and drags, and the way out is followed across a reload", async (context) => {
  const page = await browser.open(context);
  await press(page, "My board");
  await page.getByLabel("Rows").selectOption("2");
  await becomes(() => arranged(page), "12345670");
  await page.getByLabel("Columns").selectOption("3");
  await becomes(() => arranged(page), "123450");
  await cell(page, 4).click();
  await cell(page, 0).click();
  await shows(page, "#verdict", "two tiles are probably swapped");
  await dragByMouse(page, await centreOf(cell(page, 5)), await centreOf(cell(page, 4)));
  await becomes(() => page.inputValue("textarea"), "1 2 3\n_ 4 5");
  await press(page, "Solve it");
  await shows(page, ".caption", "Move 1 of 2 Slide 4 left");
  await press(page, "Next");
  await page.reload();
  await shows(page, ".caption", "Move 2 of 2 Slide 5 left");
});

test("a link to a board that cannot be solved offers a swap, or another goal", async (context) => {
  const page = await browser.open(context, "#board=1,2,3/4,5,6/0,8,7&metric=moves");
  await press(page, "Aim for “snail”");
  await shows(page, "#verdict", "can be solved");
  await page.getByRole("radio", { name: "gap last" }).check();
  await press(page, "Swap 7 and 8", "Play it");
  await hasBoard(page, "1,2,3/4,5,6/0,7,8");
  await counts(page, "0 moves");
});

test("a shared link carries the board, its goal and its metric", async (context) => {
  const page = await browser.open(context, "#board=1 0 2/5 4 3&goal=5,1,2/4,0,3&metric=moves");
  await keys(page, "ArrowRight");
  await counts(page, "1 move");
  await press(page, "More", "Share");
  assert.match(await page.inputValue("textarea"), /#board=1,0,2\/5,4,3&/);
  await page.getByRole("radio", { name: "as it is now" }).check();
  const friend = await browser.open(context, await page.inputValue("textarea"));
  assert.equal(await boardOn(friend), "0,1,2/5,4,3");
  await counts(friend, "0 moves");
  assert.equal(await win(friend, "5,1,2/4,0,3"), 2);
});

test("whatever is in a link stays text, and costs no game", async (context) => {
  const page = await browser.open(context, "#board=413/726/058");
  await keys(page, "ArrowDown");
  await counts(page, "1 step");
  const follow = (fields) => page.evaluate((hash) => (location.hash = hash), String(new URLSearchParams(fields)));
  for (const board of [
    "<img src=x onerror=alert(1)>",
    "1 2/0 3 goal=first path=L",
    "1 2/0 3\0--goal\0first",
    "--size",
  ]) {
    await follow({ board });
    await page.locator("#verdict .bad").waitFor();
    assert.equal(await page.inputValue("textarea"), board);
    assert.equal(await page.locator("img").count(), 0);
    await press(page, "Close");
  }
  await follow({ board: "1203", goal: "last path=L" });
  await shows(page, ".warnings", "The link’s goal");
  await follow({ board: "123456078", goal: "1230" });
  await shows(page, ".warnings", "does not fit");
  await follow({ board: "1203", metric: "moves apply" });
  await shows(page, ".warnings", "The link’s metric");
  await hasBoard(page, "4,1,3/0,2,6/7,5,8");
  await follow({ board: "1203" });
  await says(page, "Your other game is in Games");
});
