// A client's way to its worker, and how a `stop` reaches a search there.

import { EngineDied } from "../slide.mjs";
import { Flag } from "./flag.mjs";
import { startWorker } from "./thread.mjs";

/** A restart costs the tables, so a search that is nearly over may end by itself. */
const MILLISECONDS_BEFORE_RESTART = 200;

/**
 * A `stop` raises the flag of the lines before it. A worker that can neither read flags nor pause saves
 * the game before each search. It is replaced by one that restores the game, and is told that those lines
 * are stopped.
 */
export class Connection {
  #start;
  #worker;
  #flag = new Flag();
  /** @type {{ script: string, flag: Flag }[]} */
  #unanswered = [];
  /** @type {string | undefined} What restores the game, while a search runs that no flag can stop. */
  #saved;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string[]} flags
   * @param {(line: string) => void} hear
   * @param {(cause: Error) => void} end
   */
  constructor(flags, hear, end) {
    /** @type {import("./thread.mjs").Listener} */
    const listener = {
      hear: (line) => {
        if (line.startsWith('{"ok"')) {
          this.#unanswered.shift();
          this.#setSaved(undefined);
        }
        hear(line);
      },
      save: (saved) => this.#setSaved(saved),
      end: (error) => {
        this.kill();
        end(error ?? new EngineDied("slide has quit"));
      },
    };
    this.#start = () => startWorker(["--format", "json", ...flags], listener, this.#saved);
    this.#worker = this.#start();
  }

  /** @param {string} script */
  write(script) {
    if (script === "stop") {
      this.#flag.raise();
      this.#flag = new Flag();
      this.#setSaved(this.#saved);
    }
    this.#unanswered.push({ script, flag: this.#flag });
    this.#worker.post({ script, flag: this.#flag.handle });
  }

  kill() {
    this.#setSaved(undefined);
    this.#flag.raise();
    this.#worker.kill();
  }

  /** @param {string | undefined} saved */
  #setSaved(saved) {
    this.#saved = saved;
    if (saved && this.#unanswered[0].flag.handle === true) {
      this.#timer ??= setTimeout(() => this.#restart(), MILLISECONDS_BEFORE_RESTART);
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
  }

  #restart() {
    this.#worker.kill();
    this.#worker = this.#start();
    this.#setSaved(undefined);
    for (const { script, flag } of this.#unanswered) this.#worker.post({ script, flag: flag.handle });
  }
}
