// Writes docs/page.png: three screens of the built page, at a phone's size.

import { fileURLToPath } from "node:url";

import { ON_DISK, keys, launch, press, says, shows } from "../tests/browser.mjs";

const browser = await launch();

async function screen(board, colorScheme, act) {
  const viewport = { width: 375, height: 680 };
  const page = await browser.newPage({ viewport, colorScheme, deviceScaleFactor: 2, reducedMotion: "reduce" });
  await page.goto(`${ON_DISK}#board=${board}`);
  await page.locator("main").waitFor();
  await act(page);
  await page.evaluate(() => document.activeElement.blur());
  await page.mouse.move(0, 0);
  return `<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`;
}

const screens = [
  await screen("1,2,3,4/10,7,14,8/9,15,6,12/5,11,13,0", "light", async (page) => {
    await press(page, "Learn", "Row by row");
    await keys(page, "ArrowRight", "ArrowDown", "h");
    await says(page, /^Slide/);
  }),
  await screen("1,6,4,8/2,3,7,11/5,10,15,12/9,13,14,0", "dark", async (page) => {
    await press(page, "Solve", "2 right");
  }),
  await screen("4,1,3/7,2,6/0,5,8", "light", async (page) => {
    await keys(page, ..."Down Left Right Down Left Up Left Right Up Left".split(" ").map((it) => `Arrow${it}`), "r");
    await shows(page, ".caption", "Better");
  }),
];

const page = await browser.newPage({ viewport: { width: 1180, height: 684 }, deviceScaleFactor: 1.25 });
await page.setContent(`<style>
  body { display: flex; justify-content: space-between; margin: 0 }
  img { width: 375px; border: 2px solid #8888; border-radius: 20px }
</style>${screens.join("")}`);
await page.screenshot({
  path: fileURLToPath(new URL("../../../../docs/page.png", import.meta.url)),
  omitBackground: true,
});
await browser.close();
