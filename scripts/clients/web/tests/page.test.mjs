// The page in headless Chromium: the one on the path, or the one in CHROMIUM.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const BUILT = new URL("../../../../target/packages/", import.meta.url);
const ON_DISK = new URL("page/index.html", BUILT).href;
const POLICY = "default-src 'self' 'wasm-unsafe-eval'";
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

// It sends no header but the type, unless the address asks for a policy.
const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, "file://");
  const type = { html: "text/html", css: "text/css", js: "text/javascript" }[pathname.split(".").pop()];
  if (searchParams.has("policy")) response.setHeader("Content-Security-Policy", searchParams.get("policy"));
  response.setHeader("Content-Type", type ?? "text/plain");
  response.end(await readFile(new URL(`.${pathname}`, BUILT)).catch(() => ""));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const SERVED = `http://127.0.0.1:${server.address().port}/page/index.html`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(() => browser.close().then(() => server.close()));

async function open(context, address, device) {
  const [page, errors] = [await browser.newPage(device), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error));
  context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(address);
  return page;
}

const shows = (page, id, hasText) => page.locator(id, { hasText }).waitFor();
const steps = (page, count) => shows(page, "#count", new RegExp(`^${count} step`));

async function chooseSize(page, side) {
  await page.selectOption("#size", String(side));
  await page.locator("#board button").nth(side * side - 2).waitFor();
  await page.locator("#board button").nth(side * side - 1).waitFor({ state: "detached" });
}

/** Presses Hint, and gives the direction that it names. */
async function hint(page) {
  await page.click("#hint");
  await shows(page, "#status", /^Slide/);
  return (await page.textContent("#status")).match(/left|right|up|down/)[0];
}

test("from a disk: clicks, keys, Review and Solve", async (context) => {
  const page = await open(context, ON_DISK);
  await hint(page);
  await shows(page, "#status", "Exactly");
  await chooseSize(page, 3);
  await hint(page);
  await page.click(".hinted");
  await steps(page, 1);
  await page.keyboard.press("u");
  await steps(page, 0);
  const direction = await hint(page);
  await page.keyboard.press(`Arrow${direction[0].toUpperCase()}${direction.slice(1)}`);
  await steps(page, 1);
  await page.click("#review");
  await shows(page, "#status", "You made 1 and wasted 0");
  await page.click("#solve");
  await shows(page, "#status", /Solved by a shortest path|solved already/);
  assert.equal(await page.locator(".home").count(), 8);
});

test("on a phone: taps and swipes, and the largest board fits", async (context) => {
  const page = await open(context, SERVED, PHONE);
  await hint(page);
  await page.tap(".hinted");
  await steps(page, 1);
  const [x, y] = { left: [-80, 0], right: [80, 0], up: [0, -80], down: [0, 80] }[await hint(page)];
  const screen = await page.context().newCDPSession(page);
  for (const [type, ...touchPoints] of [
    ["touchStart", { x: 160, y: 220 }],
    ["touchMove", { x: 160 + x, y: 220 + y }],
    ["touchEnd"],
  ]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await steps(page, 2);
  await chooseSize(page, 10);
  const extent = await page.evaluate(() => ["scrollWidth", "scrollHeight"].map((it) => document.documentElement[it]));
  assert.deepEqual(extent, Object.values(PHONE.viewport));
});

test("Stop halts a solution, and the game goes on", async (context) => {
  const page = await open(context, SERVED);
  await chooseSize(page, 10);
  await page.click("#solve");
  await page.click("#stop");
  await shows(page, "#status", "Stopped");
  await hint(page);
  const made = parseInt(await page.textContent("#count"));
  await page.click(".hinted");
  await steps(page, made + 1);
});

/** Stops an endless search twice, in the middle of a game, and then asks for a proof. */
async function stopSearches() {
  const { Slide } = await import("/npm/index.js");
  const engine = new Slide({ flags: ["--size", "9", "--goal", "snail"] });
  await engine.send("solve fast apply");
  await engine.send("undo 500");
  const before = await engine.send("history");
  const [controller, heard] = [new AbortController(), []];
  const onProgress = (progress) => progress.length && heard.push(progress) && controller.abort();
  const stopped = await engine.send("solve optimal", { signal: controller.signal, onProgress });
  await engine.send("hint optimal", { signal: AbortSignal.timeout(1) });
  const after = await engine.send("history");
  await engine.send("new 4 1");
  return { before, heard, stopped, after, next: await engine.send("solve"), memory: typeof SharedArrayBuffer };
}

test("without shared memory, the page hears an endless search and can stop it", async (context) => {
  const page = await open(context, SERVED);
  let restarts = 0;
  page.on("worker", (worker) => worker.on("close", () => restarts++));
  const seen = await page.evaluate(stopSearches);
  assert.equal(restarts, 0);
  assert.equal(seen.memory, "undefined");
  assert.ok(seen.stopped.steps <= seen.heard[0].length);
  assert.deepEqual(seen.after, seen.before);
  assert.equal(seen.next.optimal, true);
});

test("where the worker may request no blob, a restart stops a search and keeps the game", async (context) => {
  const page = await open(context, `${SERVED}?policy=${POLICY}; worker-src blob:`);
  const seen = await page.evaluate(stopSearches);
  assert.equal(seen.stopped.optimal, false);
  assert.deepEqual(seen.after, seen.before);
  assert.equal(seen.next.optimal, true);
});

test("a policy that forbids the worker is named", async (context) => {
  await shows(await open(context, `${SERVED}?policy=${POLICY}`), "#status", "allow worker-src blob:");
});
