// The package under Node. PACKAGE is a folder where it is installed, and SLIDE the command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";

import { testAnyClient } from "../../shared-tests.mjs";

const installed = createRequire(join(process.env.PACKAGE, "index.js")).resolve("slide-puzzle");
const { ClientClosed, EngineDied, Slide, runScript } = await import(installed);

function start(context, ...flags) {
  const engine = new Slide({ flags });
  context.after(() => engine.close());
  return engine;
}

async function assertSameBytes(script, flags) {
  const { stdout } = spawnSync(process.env.SLIDE, flags, { input: script, encoding: "utf8", maxBuffer: Infinity });
  assert.match(stdout, /ok/);
  assert.equal(await runScript(script, { flags }), stdout);
}

test("every script gives the bytes of the command", async (context) => {
  const folder = join(import.meta.dirname, "../../..");
  const names = readdirSync(folder).filter((name) => name.endsWith(".txt"));
  assert.ok(names.includes("tour.txt"));
  for (const name of names) {
    const script = readFileSync(join(folder, name));
    await context.test(name, async () => {
      await assertSameBytes(script, ["--seed", "1"]);
      await assertSameBytes(script, ["--seed", "1", "--format", "json", "--with-board"]);
    });
  }
});

test("so do tables, the beam and large numbers, although an address has 32 bits", async () => {
  const script = readFileSync(join(import.meta.dirname, "parity.txt"));
  await assertSameBytes(script, ["--seed=9007199254740991", "--size=3", "--goal=snail", "--depth=9"]);
});

test("a script may be UTF-16, and may stop its own search", async () => {
  await assertSameBytes(Buffer.from("\ufeffnew 3 1\r\nsolve\r\nquit\r\nshow", "utf16le"), []);
  assert.match(await runScript("new 9 1\nsolve optimal\nstop"), /optimal=false.*\nok\n$/);
});

test("the example of the manual", () => {
  const page = readFileSync(join(import.meta.dirname, "../../../../docs/packages.md"), "utf8");
  const input = /```js\n(.*?)```/s.exec(page)[1];
  const run = spawnSync(process.execPath, ["--input-type=module"], { input, cwd: process.env.PACKAGE, encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
  assert.match(run.stdout, /^ok steps=\d+ .*optimal=true/m);
});

testAnyClient(start);

test("engines without a seed deal different boards", async (context) => {
  assert.notDeepEqual(await start(context).send("state"), await start(context).send("state"));
});

test("time= ends an endless search, which reports its progress, and the clock runs", async (context) => {
  const [engine, heard] = [start(context, "--size", "9"), []];
  const reply = await engine.send("solve optimal time=1 progress=0.05", { onProgress: (it) => heard.push(it) });
  assert.ok(reply.steps <= heard.at(-1).length);
  assert.ok((await engine.send("time")).game >= heard.at(-1).time);
});

test("a signal stops its own search and no later one, and the game stays", async (context) => {
  const [engine, controller] = [start(context, "--size", "9"), new AbortController()];
  await engine.send("solve time=0 apply");
  await engine.send("undo 500");
  const before = await engine.send("history");
  const stopped = engine.send("solve optimal", { signal: controller.signal, onProgress: () => controller.abort() });
  assert.equal((await stopped).optimal, false);
  assert.deepEqual(await engine.send("history"), before);
  engine.stop();
  await engine.send("new 4 1 depth=40");
  assert.equal((await engine.send("solve")).bound, 40);
});

test("each way of having no engine has its own error", async (context) => {
  await assert.rejects(start(context, "--bail").send("show"), { name: "EngineDied", message: /"--bail"/ });
  await assert.rejects(runScript("show", { flags: ["--size", "1"] }), { message: /2 to 100/ });

  const left = start(context);
  await left.send("quit");
  await assert.rejects(left.send("show"), EngineDied);

  const closed = start(context, "--size", "9");
  await assert.rejects(closed.send("solve optimal", { onProgress: () => closed.close() }), ClientClosed);
  await assert.rejects(closed.send("show"), ClientClosed);
});
