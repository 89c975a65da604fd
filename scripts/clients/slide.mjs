/**
 * A client for the slide engine. It needs only Node 20.16 or later, so copy it.
 *
 *     const engine = new Slide();
 *     const { board } = await engine.send("new 5 42");
 *     const { path } = await engine.send("solve optimal", { signal: AbortSignal.timeout(2000) });
 *     engine.close();
 */

/**
 * @typedef {Record<string, any>} Reply The fields of a reply, or of a line of progress.
 *
 * @typedef {object} SendOptions
 * @property {(progress: Reply) => void} [onProgress] Hears a search's progress: twice a second,
 *   unless the command has its own `progress=`.
 * @property {AbortSignal} [signal] Stops the search, which then gives the best that it has. A command
 *   that has not been sent yet is rejected instead.
 *
 * @typedef {object} Connection The way to an engine that replies in JSON.
 * @property {(line: string) => void} write
 * @property {() => void} kill
 */

// What the engine ignores, and what it or Node might take for the end of a line.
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

/** The engine could not be started. */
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

/** One engine, wherever it runs. Commands may be sent without waiting, and are answered in order. */
export class Client {
  #connection;
  /** @type {((message: Reply | Error) => void)[]} Who waits for each line that was written. */
  #listeners = [];
  /** @type {Promise<unknown>} Settles when the latest command is answered. */
  #latest = Promise.resolve();
  /** @type {Error | undefined} */
  #ending;

  /**
   * @param {(hear: (line: string) => void, end: (cause: Error) => void) => Connection} connect Starts
   *   the engine, and later reports each line that it writes, and its end.
   */
  constructor(connect) {
    this.#connection = connect(this.#hear.bind(this), this.#end.bind(this));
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
    this.#connection.kill();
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
    this.#connection.write(line);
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

/** One engine process. */
export class Slide extends Client {
  /**
   * @param {object} [options]
   * @param {string[]} [options.flags] Those of its command line, such as `["--seed", "1"]`.
   * @param {string} [options.program]
   */
  constructor({ flags = [], program = "slide" } = {}) {
    super((hear, end) => {
      // Not imported, so that a browser can load the rest of this file.
      const { spawn } = process.getBuiltinModule("node:child_process");
      const { createInterface } = process.getBuiltinModule("node:readline");
      const child = spawn(program, ["--format", "json", ...flags], {
        stdio: ["pipe", "pipe", "inherit"],
        // A terminal sends Ctrl-C to the caller's whole process group, so the engine gets its own.
        // On Windows, a detached engine could outlive its caller.
        detached: process.platform !== "win32",
      });
      child.on("error", (cause) => {
        end(new EngineNotFound(`cannot start ${program}; install slide, or name its path`, { cause }));
      });
      child.on("close", (status, signal) => end(new EngineDied(`slide ended with status ${status ?? signal}`)));
      // The missing reply reports that.
      child.stdin.on("error", () => {});
      createInterface({ input: child.stdout }).on("line", hear);
      return { write: (line) => child.stdin.write(`${line}\n`), kill: () => child.kill() };
    });
  }
}
