// The package in a browser, under each kind of policy.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ON_DISK, press, says, shows, useBrowser } from "./browser.mjs";

const POLICY = "default-src 'self' 'wasm-unsafe-eval'";
const TRUSTED = `${POLICY}; worker-src blob:; require-trusted-types-for 'script'`;

const browser = await useBrowser();
const open = (context, policy) => browser.open(context, policy ? `?policy=${policy}` : "");

/** Stops an endless search twice, in the middle of a game, and then asks for a proof. */
async function stopSearches() {
  const { Slide } = await import("/npm/index.js");
  const engine = new Slide({ flags: ["--size", "9", "--goal", "snail"] });
  await engine.send("solve time=0 apply");
  await engine.send("undo 500");
  const before = await engine.send("history");
  const [controller, heard] = [new AbortController(), []];
  const onProgress = (progress) => progress.length && heard.push(progress) && controller.abort();
  const stopped = await engine.send("solve optimal", { signal: controller.signal, onProgress });
  await engine.send("hint optimal", { signal: AbortSignal.timeout(1) });
  const after = await engine.send("history");
  await engine.send("new 4 1 depth=30");
  return { before, heard, stopped, after, next: await engine.send("solve"), memory: typeof SharedArrayBuffer };
}

test("without shared memory, the page hears an endless search and can stop it", async (context) => {
  const page = await open(context);
  let restarts = 0;
  page.on("worker", (worker) => worker.on("close", () => restarts++));
  const seen = await page.evaluate(stopSearches);
  assert.equal(restarts, 0);
  assert.equal(seen.memory, "undefined");
  assert.ok(seen.stopped.steps <= seen.heard[0].length);
  assert.deepEqual(seen.after, seen.before);
  assert.equal(seen.next.optimal, true);
});

test("where the worker may request no blob, a pause or a restart stops a search and keeps the game", async (context) => {
  const page = await open(context, `${POLICY}; worker-src blob:`);
  const seen = await page.evaluate(stopSearches);
  assert.equal(seen.stopped.optimal, false);
  assert.deepEqual(seen.after, seen.before);
  assert.equal(seen.next.optimal, true);
});

test("on a disk, Stop takes the shorter way that has been found", async (context) => {
  const board = "32,27,6,29,22,13/26,10,19,28,2,34/20,4,7,0,30,33/8,21,11,9,16,25/23,14,15,1,18,24/3,5,35,17,31,12";
  const page = await browser.open(context, `${ON_DISK}#board=${board}`);
  await press(page, "Learn", "Row by row", "Solve", "End", "Look for a shorter one");
  await says(page, /and 19\d\./);
  await press(page, "Stop");
  await shows(page, ".summary", /^1[89]\d steps/);
});

test("a policy that forbids the worker is named", async (context) => {
  await shows(await open(context, POLICY), "[role=alert]", "allow worker-src blob:");
});

test("the engine runs under Trusted Types, or names the policy that it needs", async (context) => {
  for (const policy of [TRUSTED, `${TRUSTED}; trusted-types slide-puzzle`]) {
    const page = await open(context, `${policy}#board=123/456/078`);
    await press(page, "Hint");
    await says(page, "Slide 7 left");
  }
  await shows(await open(context, `${TRUSTED}; trusted-types other`), "[role=alert]", "trusted-types slide-puzzle");
});
