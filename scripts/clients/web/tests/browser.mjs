// A headless browser, a server of what was built, and a player's actions. The browser is Chromium, or Firefox
// if BROWSER is `firefox`. It is the one on the path, or the one in CHROMIUM or FIREFOX.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";

import { chromium, firefox } from "playwright-core";

const BUILT = new URL("../../../../target/packages/", import.meta.url);
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };

export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const ON_DISK = new URL("page/index.html", BUILT).href;

/** It sends no header but the type, unless the address asks for a policy. */
export async function serve() {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "file://");
    if (searchParams.has("policy")) response.setHeader("Content-Security-Policy", searchParams.get("policy"));
    response.setHeader("Content-Type", TYPES[pathname.split(".").pop()] ?? "text/plain");
    response.end(await readFile(new URL(`.${pathname}`, BUILT)).catch(() => ""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}/page/index.html`;
  return { address, close: () => server.close().closeAllConnections() };
}

export function launch() {
  const find = (names) => execSync(names.map((name) => `command -v ${name}`).join(" || "), { encoding: "utf8" }).trim();
  if (IS_FIREFOX) {
    // This channel drives an ordinary Firefox, by WebDriver BiDi.
    const executablePath = process.env.FIREFOX ?? find(["firefox-esr", "firefox"]);
    // Playwright loses a page that comes back from the back-forward cache.
    const firefoxUserPrefs = { "browser.sessionhistory.max_total_viewers": 0 };
    return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? find(["chromium"]),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** A browser and a server for the tests of one file. */
export async function useBrowser() {
  const [browser, server] = await Promise.all([launch(), serve()]);
  after(() => browser.close().then(server.close));

  /** Storage of its own, whose tabs close when the test ends, and must have thrown nothing. */
  async function newProfile(test, options) {
    const [profile, errors] = [await browser.newContext(options), []];
    // Firefox also reports what a policy blocks.
    profile.on("weberror", (report) => /Content-Security-Policy/.test(report.error()) || errors.push(report.error()));
    test.after(() => profile.close().then(() => assert.deepEqual(errors, [])));
    return profile;
  }

  /** The address may be whole, or only a query or a fragment. */
  async function openTab(profile, address = "") {
    const page = await profile.newPage();
    await page.goto(new URL(address, server.address).href);
    await page.locator("main").waitFor();
    return page;
  }

  const open = async (test, address, options) => openTab(await newProfile(test, options), address);
  return { address: server.address, newProfile, openTab, open };
}

export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const says = (page, text) => shows(page, ".status", text);
export const counts = (page, text) => shows(page, "#count", new RegExp(`^${text}$`));
export const tile = (page, number) => page.locator(`main [data-tile="${number}"]`);

/** Clicks buttons by the start of their names, in the dialog if one is open. */
export async function press(page, ...names) {
  for (const name of names) {
    const scope = page.locator("#app:not(:has(dialog[open])), dialog[open]");
    await scope
      .getByRole("button", { name: new RegExp(`^${name}`) })
      .first()
      .click();
  }
}

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

/** The board as a screen reader finds it. */
export async function boardOn(page) {
  await page.locator("main .board table").waitFor();
  const name = (cell) => parseInt(cell.firstChild.ariaLabel ?? cell.textContent) || 0;
  return page.evaluate(
    `[...document.querySelectorAll("main .board tr")].map((row) => [...row.cells].map(${name})).join("/")`,
  );
}

/** Waits until `read` gives what is expected. */
export async function becomes(read, expected) {
  let actual;
  for (let tries = 0; tries < 600 && (actual = await read()) !== expected; tries++) await setTimeout(50);
  assert.equal(actual, expected);
}

export const hasBoard = (page, board) => becomes(() => boardOn(page), board);

/** Deals a game through the dialog. The choices are the labels of its radio buttons. */
export async function dealGame(page, [rows, cols], ...choices) {
  await page.click("#kind");
  await page.getByLabel("Rows").selectOption(String(rows));
  await page.getByLabel("Columns").selectOption(String(cols));
  for (const name of choices) await page.getByRole("radio", { name, exact: true }).check();
  await press(page, "Start");
  await shows(page, "#kind", `${rows}×${cols}`);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function dragByMouse(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/** Wins the game on the board by the arrow keys, with no help from the page. */
export async function win(page, goal = "last") {
  const { runScript } = await import(new URL("npm/index.js", BUILT));
  const [, steps, path] = (await runScript(`load ${await boardOn(page)} goal=${goal}\nsolve`)).match(
    /steps=(\d+).* path=(.*)/,
  );
  const arrows = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown" };
  for (const [, letter, count] of path.matchAll(/(\D)(\d*)/g))
    await keys(page, ...Array(+count || 1).fill(arrows[letter]));
  await shows(page, ".win", "Well done");
  return Number(steps);
}
