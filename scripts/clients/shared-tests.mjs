// What holds for a client, whether its engine is a process or a worker.

import assert from "node:assert/strict";
import { test } from "node:test";

/** @param {(context: import("node:test").TestContext) => import("./slide.mjs").Client} start */
export function testAnyClient(start) {
  test("replies come in order, and an err costs only itself", async (context) => {
    const engine = start(context);
    const sent = ["new 2x3 7 goal=first", "undo", "solved?"].map((line) => engine.send(line));
    assert.deepEqual(await sent[0], { size: [2, 3], seed: 7, board: [[4, 3, 0], [2, 1, 5]] });
    await assert.rejects(sent[1], { name: "SlideError", code: "nothing-to-do" });
    assert.deepEqual(await sent[2], { solved: false });
  });

  test("a search counts moves if it is asked to", async (context) => {
    const engine = start(context);
    await engine.send("load 0 2 3/1 8 6/4 5 7");
    const { moves, optimal, best } = await engine.send("hint all metric=moves", { onProgress: () => {} });
    assert.deepEqual([moves, optimal, best], [9, true, ["L2"]]);
  });

  test("what would get no reply or two is refused", async (context) => {
    const engine = start(context);
    for (const line of ["", " \t", "\ufeff", " # note", "apply L\nreset", "apply\rreset"]) {
      await assert.rejects(engine.send(line), RangeError);
    }
    assert.deepEqual(await engine.send("solved?"), { solved: false });
  });
}
