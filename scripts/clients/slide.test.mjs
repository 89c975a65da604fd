// The Node client against the real engine, whose path is in SLIDE.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { testAnyClient } from "./shared-tests.mjs";
import { ClientClosed, EngineDied, EngineNotFound, Slide } from "./slide.mjs";

function start(context, ...flags) {
  const engine = new Slide({ flags, program: process.env.SLIDE });
  context.after(() => engine.close());
  return engine;
}

testAnyClient(start);

test("a signal stops its own search and no other", async (context) => {
  const engine = start(context, "--size", "9");
  const [first, second] = [new AbortController(), new AbortController()];
  let reports = 0;
  const onProgress = () => (++reports === 1 ? second : first).abort();
  const running = engine.send("solve optimal", { signal: first.signal, onProgress });
  const waiting = engine.send("reset", { signal: second.signal });
  assert.equal((await running).optimal, false);
  assert.ok(reports >= 2);
  await assert.rejects(waiting, { name: "AbortError" });
  assert.deepEqual(await engine.send("solved?"), { solved: false });
});

test("a callback that throws stops the search, and later replies keep their turn", async (context) => {
  const engine = start(context, "--size", "9");
  const onProgress = () => assert.fail("mine");
  await assert.rejects(engine.send("solve optimal progress=0.05", { onProgress }), /mine/);
  assert.deepEqual(await engine.send("solved?"), { solved: false });
});

test("Ctrl-C, which goes to the whole process group, leaves the engine and its game", () => {
  const script = `
    import { Slide } from ${JSON.stringify(import.meta.resolve("./slide.mjs"))};
    const engine = new Slide({ flags: ["--size", "9"], program: process.env.SLIDE });
    process.on("SIGINT", () => engine.stop());
    const onProgress = () => process.kill(0, "SIGINT");
    const { optimal } = await engine.send("solve optimal progress=0.05", { onProgress });
    console.log(optimal, (await engine.send("state")).size.join("x"));
    engine.close();`;
  const options = { detached: true, encoding: "utf8", timeout: 60_000 };
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], options);
  assert.deepEqual([stdout, stderr], ["false 9x9\n", ""]);
});

test("each way of having no engine has its own error", async (context) => {
  await assert.rejects(new Slide({ program: "no-such-engine" }).send("show"), EngineNotFound);

  const won = start(context, "--until-solved");
  await won.send("load 1 2/0 3");
  assert.equal((await won.send("left")).solved, true);
  await assert.rejects(won.send("show"), EngineDied);

  const closed = start(context, "--size", "9");
  await assert.rejects(closed.send("solve optimal", { onProgress: () => closed.close() }), ClientClosed);
  await assert.rejects(closed.send("show"), ClientClosed);
});
