// No game is lost: not by leaving, a new game, another tab, a later release or a want of storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  ON_DISK,
  becomes,
  counts,
  dealGame,
  hasBoard,
  keys,
  press,
  serve,
  shows,
  useBrowser,
  win,
} from "./browser.mjs";

const [LINK, MOVED] = ["#board=4,1,3/7,2,6/0,5,8", "4,1,3/0,2,6/7,5,8"];
const SAMPLE = JSON.parse(readFileSync(new URL("stored/1.json", import.meta.url), "utf8"));
const browser = await useBrowser();

async function moveDown(page) {
  await keys(page, "ArrowDown");
  await hasBoard(page, MOVED);
  return page;
}

/** Opens the list of games, which must have these lengths. */
async function lists(page, ...lengths) {
  await press(page, "Games");
  const listed = async () => (await page.locator(".saved p span").allTextContents()).map((it) => it.split(" ·")[0]);
  await (lengths.length
    ? becomes(async () => String(await listed()), String(lengths))
    : shows(page, "dialog", "You have no"));
}

/** Opens the page on these entries of `localStorage`. */
async function openWith(context, entries) {
  const profile = await browser.newProfile(context);
  const other = await profile.newPage();
  await other.goto(new URL("none.txt", browser.address).href);
  const texts = Object.entries(entries).map(([key, it]) => [key, typeof it === "string" ? it : JSON.stringify(it)]);
  await other.evaluate((texts) => texts.forEach(([key, text]) => localStorage.setItem(key, text)), texts);
  return browser.openTab(profile);
}

for (const [where, address] of Object.entries({ served: "", "on a disk": ON_DISK })) {
  test(`${where}, a reload, Back and a new visit all find the same game`, async (context) => {
    const page = await moveDown(await browser.open(context, address + LINK));
    await keys(page, "ArrowDown", "u");
    await page.locator("[aria-live]", { hasText: "4 up" }).waitFor({ state: "attached" });
    await page.reload();
    await hasBoard(page, MOVED);
    await page.goto("about:blank");
    await page.goBack();
    await hasBoard(page, MOVED);
    await shows(page, "#kind", "3×3");
    await press(page, "Redo");
    await counts(page, "2 steps");
    await hasBoard(await browser.openTab(page.context(), address), "0,1,3/4,2,6/7,5,8");
  });
}

test("Undo brings back a game that was replaced, and the list keeps it until it is won or deleted", async (context) => {
  const page = await moveDown(await browser.open(context, LINK));
  await keys(page, "n");
  await dealGame(page, [2, 5]);
  await keys(page, "u", "u");
  await hasBoard(page, MOVED);
  await press(page, "More", "Start again");
  await keys(page, "ArrowLeft", "ArrowLeft");
  await counts(page, "2 steps");
  await keys(page, "n");
  await lists(page, "2 steps", "1 step");
  await press(page, "Delete 3×3", "Keep", "Delete 3×3", "Delete$");
  await page.locator(".saved li").nth(1).waitFor({ state: "detached" });
  await press(page, "Resume");
  await hasBoard(page, MOVED);
  await win(page);
  await lists(page);
});

test("a solution that is being followed outlasts its tab, until it is closed", async (context) => {
  const first = await browser.open(context, LINK);
  await press(first, "Solve", "2 up");
  await shows(first, ".caption", "Move 4 of 6");
  const second = await browser.openTab(first.context());
  await shows(second, ".caption", "Move 4 of 6 Slide 2 up");
  await press(second, "Back to");
  await lists(second);
});

test("two tabs that play one game keep a copy each", async (context) => {
  const first = await moveDown(await browser.open(context, LINK));
  const second = await browser.openTab(first.context());
  await keys(second, "ArrowLeft", "ArrowLeft");
  await counts(second, "3 steps");
  await first.bringToFront();
  await lists(first, "3 steps");
  await keys(first, "Escape", "ArrowDown");
  await counts(first, "2 steps");
  await Promise.all([first.reload(), second.reload()]);
  await Promise.all([counts(first, "2 steps"), counts(second, "3 steps")]);
  await win(first);
  await lists(first, "3 steps");
});

test("the stored sample opens whole, and what is written today has its shape", async (context) => {
  const page = await openWith(context, SAMPLE);
  await hasBoard(page, "1,0,3/4,2,6/7,5,8");
  await counts(page, "2 moves");
  await shows(page, "#clock", /1:2\d|1:[3-5]\d/);
  await page.locator(".pictured.unnumbered").first().waitFor();
  await lists(page, "2 moves", "1 step", "0 steps");
  await press(page, "Close", "More", "Records");
  await shows(page, "dialog tr", /4×4 snail, in steps2:11.7 mean 2:25.8164 mean 170.0/);
  await press(page, "Close", "Redo", "Review");
  await shows(page, ".summary", "You made 2 moves, and the solver 1");
  await press(page, "Back to", "Games");
  await page.getByRole("button", { name: "Resume" }).last().click();
  await shows(page, ".caption", "Move 2 of 2 Slide 5 left");
  await press(page, "Back to");
  await dealGame(page, [2, 2]);
  await win(page);
  const shapes = (entries) =>
    new Set(Object.entries(entries).map(([key, value]) => `${key.split(":")[1]}: ${Object.keys(value).sort()}`));
  const stored = await page.evaluate(() => Object.entries(localStorage).map(([key, text]) => [key, JSON.parse(text)]));
  assert.deepEqual(shapes(Object.fromEntries(stored)), shapes(SAMPLE));
});

test("what is damaged is set aside, and what a later release wrote is left as it is", async (context) => {
  const game = Object.values(SAMPLE).find((it) => it.start);
  const later = '{"version":2,"wins":[]}';
  const page = await openWith(context, {
    "slide:game:cut": '{"version":1,"id":"cut","sta',
    "slide:game:illegal": { ...game, id: "illegal", path: "RRRR" },
    "slide:game:command": { ...game, id: "command", goal: "last path=D" },
    "slide:records": later,
  });
  await shows(page, ".warnings", "damaged");
  await dealGame(page, [2, 2]);
  await win(page);
  await shows(page, ".warnings", "later version");
  const stored = await page.evaluate(() => ({ ...localStorage }));
  assert.equal(stored["slide:records"], later);
  assert.equal(Object.keys(stored).filter((key) => key.startsWith("slide:aside:game:")).length, 3);
  await lists(page);
});

test("where storage is refused, the page says so and holds its games in memory", async (context) => {
  const profile = await browser.newProfile(context);
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(globalThis, { localStorage: { get }, sessionStorage: { get } });
  });
  const page = await moveDown(await browser.openTab(profile, LINK));
  await shows(page, ".warnings", "refuses storage");
  await press(page, "Dismiss", "New");
  await lists(page, "1 step");
  assert.equal(await page.textContent(".warnings"), "");
});

test("where storage is full, the page says so, and saves its games once there is room", async (context) => {
  const page = await browser.open(context, LINK);
  await page.evaluate(() => {
    for (let length = 2 ** 23; length >= 1; length /= 2) {
      try {
        localStorage.setItem(`filler${length}`, "x".repeat(length));
      } catch {
        // A shorter one may fit.
      }
    }
  });
  await moveDown(page);
  await shows(page, ".warnings", "storage is full");
  await press(page, "More", "Start again");
  await page.evaluate(() => localStorage.clear());
  await keys(page, "ArrowLeft", "ArrowLeft");
  await counts(page, "2 steps");
  await lists(await browser.openTab(page.context()), "2 steps", "1 step");
});

test("a page that was served once opens with the server gone", async (context) => {
  const server = await serve();
  context.after(server.close);
  const page = await moveDown(await browser.open(context, server.address + LINK));
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  server.close();
  await hasBoard(await browser.openTab(page.context(), server.address), MOVED);
});
