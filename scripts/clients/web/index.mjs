/**
 * The slide engine in a worker, for browsers and Node.
 *
 *     const engine = new Slide();
 *     const { board } = await engine.send("new 5 42");
 *     const { path } = await engine.send("solve optimal", { signal: AbortSignal.timeout(2000) });
 *     engine.close();
 */

import { Client } from "../slide.mjs";
import { Connection } from "./connection.mjs";
import { startWorker } from "./thread.mjs";

export { ClientClosed, EngineDied, EngineNotFound, SlideError } from "../slide.mjs";

/**
 * @typedef {import("../slide.mjs").Reply} Reply
 * @typedef {import("../slide.mjs").SendOptions} SendOptions
 *
 * @typedef {object} Options
 * @property {string[]} [flags] Any of the command's `--size`, `--seed`, `--goal`, `--depth` and
 *   `--with-board`, such as `["--seed", "1"]`.
 */

/** One engine, with a worker of its own. */
export class Slide extends Client {
  /** @param {Options} [options] */
  constructor({ flags = [] } = {}) {
    super((hear, end) => new Connection(flags, hear, end));
  }
}

/**
 * Runs a script on a new engine, and gives all that the `slide` command would print.
 *
 * @param {string | Uint8Array} script
 * @param {Options} [options] Here `--format json` is a flag too.
 * @returns {Promise<string>}
 */
export function runScript(script, { flags = [] } = {}) {
  return new Promise((resolve, reject) => {
    if (typeof script !== "string" && !(script instanceof Uint8Array)) throw new TypeError("a script is text or bytes");
    let output = "";
    startWorker(flags, {
      hear: (line) => (output += `${line}\n`),
      end: (error) => (error ? reject(error) : resolve(output)),
    }).post({ script, isLast: true });
  });
}
