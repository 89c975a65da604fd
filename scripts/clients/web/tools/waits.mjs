// How long a player waits in the built page, from the key to the change on the screen. Each run is a new visit.

import { ON_DISK, dealGame, launch } from "../tests/browser.mjs";

const RUNS = 7;
/** Each has a name, a side, a key, and what then shows. */
const WAITS = [
  ["A move on 10x10", 10, ["ArrowLeft", "ArrowRight"], "#count", "[1-9]"],
  ["The first hint on 10x10", 10, ["h"], ".status", "^Slide"],
  ["The first hint on 4x4, which builds tables", 4, ["h"], ".status", "^Slide"],
  ["Solve on 5x5, until its first move is made", 5, ["s"], ".caption", "Move 2 "],
  ["Solve on 10x10, until its first move is made", 10, ["s"], ".caption", "Move 2 "],
];

function time([keys, selector, pattern]) {
  const began = performance.now();
  for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return new Promise((resolve) => {
    const isShown = () => new RegExp(pattern).test(document.querySelector(selector)?.textContent ?? "");
    const look = () => (isShown() ? resolve(performance.now() - began) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

const browser = await launch();
console.log("| Wait | Median | Longest |\n| --- | --- | --- |");
for (const [name, side, ...wait] of WAITS) {
  const times = [];
  while (times.length < RUNS) {
    const page = await browser.newPage();
    await page.goto(ON_DISK);
    await dealGame(page, [side, side]);
    // The player looks at the board.
    await page.waitForTimeout(500);
    times.push(Math.round(await page.evaluate(time, wait)));
    await page.close();
  }
  times.sort((one, other) => one - other);
  console.log(`| ${name} | ${times[RUNS >> 1]} ms | ${times.at(-1)} ms |`);
}
await browser.close();
