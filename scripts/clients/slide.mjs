/**
 * A client for the slide engine. It needs only Node, so copy it.
 *
 *     const engine = new Slide();
 *     const { board } = await engine.send("new 5 42");
 *     const { path } = await engine.send("solve optimal", { signal: AbortSignal.timeout(2000) });
 *     engine.close();
 */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/**
 * @typedef {Record<string, any>} Reply The fields of a reply, or of a line of progress.
 *
 * @typedef {object} SendOptions
 * @property {(progress: Reply) => void} [onProgress] Hears a search's progress: twice a second,
 *   unless the command has its own `progress=`.
 * @property {AbortSignal} [signal] Stops the search, which then gives the best that it has. A command
 *   that has not been sent yet is rejected instead.
 */

// What the engine passes over, and what it or Node might take for the end of a line.
const NO_COMMAND = /^[\s\u0085\u200b]*(#|$)/;
const LINE_END = /[\n\r\v\f\u0085\u2028\u2029]/;
// The first words of a command that can report its progress, and is not yet asked to.
const SILENT_SEARCH = /^\s*(try\s+)?(solve|hint|review|new)(?=\s|$)(?!.*progress=)/i;

/** An `err` reply. The command changed nothing, and the engine goes on. */
export class SlideError extends Error {
  name = "SlideError";

  /** @param {Reply} reply */
  constructor({ code, message }) {
    super(`${code}: ${message}`);
    /** @type {string} */
    this.code = code;
  }
}

/** There is no such program to start. */
export class EngineNotFound extends Error {
  name = "EngineNotFound";
}

/** The engine ended, so there will be no reply. */
export class EngineDied extends Error {
  name = "EngineDied";
}

/** The client was used after `close`. */
export class ClientClosed extends Error {
  name = "ClientClosed";
}

/** One engine process. Commands may be sent without waiting, and are answered in order. */
export class Slide {
  #process;
  /** @type {((message: Reply | Error) => void)[]} Who waits for each line that was written. */
  #listeners = [];
  /** @type {Promise<unknown>} Settles when the latest command is answered. */
  #latest = Promise.resolve();
  /** @type {Error | undefined} */
  #ending;

  /**
   * @param {object} [options]
   * @param {string[]} [options.flags] Those of its command line, such as `["--seed", "1"]`.
   * @param {string} [options.program]
   */
  constructor({ flags = [], program = "slide" } = {}) {
    const args = ["--format", "json", ...flags];
    this.#process = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.#process.on("error", (cause) => {
      this.#end(new EngineNotFound(`cannot start ${program}; install slide, or name its path`, { cause }));
    });
    this.#process.on("close", (status, signal) => {
      this.#end(new EngineDied(`slide ended with status ${status ?? signal}`));
    });
    // The missing reply tells of that.
    this.#process.stdin.on("error", () => {});
    createInterface({ input: this.#process.stdout }).on("line", (line) => this.#hear(line));
  }

  /**
   * Sends one command, and gives the fields of its reply.
   *
   * @param {string} command
   * @param {SendOptions} [options]
   * @returns {Promise<Reply>}
   */
  async send(command, options = {}) {
    if (LINE_END.test(command)) throw new RangeError("a command is one line");
    if (NO_COMMAND.test(command)) throw new RangeError("an empty line or a comment gets no reply");
    const line = options.onProgress ? command.replace(SILENT_SEARCH, "$& progress=0.5") : command;
    // `stop` ends every earlier search, so only one is sent at a time, and a signal stops only its own.
    const reply = this.#latest.then(() => this.#ask(line, options));
    this.#latest = reply.catch(() => {});
    return reply;
  }

  /** Makes the running search, if any, answer now. */
  stop() {
    this.#write("stop", () => {});
  }

  /** Ends the engine, even in the middle of a search. */
  close() {
    this.#end((this.#ending = new ClientClosed("this client is closed")));
    this.#process.kill();
  }

  /**
   * @param {string} line
   * @param {SendOptions} options
   * @returns {Promise<Reply>}
   */
  async #ask(line, { onProgress, signal }) {
    signal?.throwIfAborted();
    const stop = () => this.stop();
    signal?.addEventListener("abort", stop);
    try {
      const { ok, ...reply } = await new Promise((resolve, reject) => {
        this.#write(line, (message) => {
          try {
            if (message instanceof Error) reject(message);
            else if ("ok" in message) resolve(message);
            else onProgress?.(message.progress);
          } catch (error) {
            stop();
            reject(error);
          }
        });
      });
      if (!ok) throw new SlideError(reply);
      return reply;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  /**
   * @param {string} line
   * @param {(message: Reply | Error) => void} listener
   */
  #write(line, listener) {
    if (this.#ending) return listener(this.#ending);
    this.#listeners.push(listener);
    this.#process.stdin.write(`${line}\n`);
  }

  /** @param {string} line */
  #hear(line) {
    // A line that is cut short means that the engine has died.
    const message = line.endsWith("}") ? JSON.parse(line) : {};
    if ("ok" in message) this.#listeners.shift()?.(message);
    else if ("progress" in message) this.#listeners[0]?.(message);
  }

  /** @param {Error} cause */
  #end(cause) {
    this.#ending ??= cause;
    for (const listener of this.#listeners.splice(0)) listener(this.#ending);
  }
}
