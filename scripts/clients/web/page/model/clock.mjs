// A stopwatch that the page can show.

import { signal } from "@preact/signals";

export class Clock {
  /** The whole seconds. */
  shown = signal(0);
  #banked = 0;
  /** @type {number | undefined} */
  #since;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  get isRunning() {
    return this.#since !== undefined;
  }

  get seconds() {
    const milliseconds = this.#since === undefined ? 0 : performance.now() - this.#since;
    return Math.round(this.#banked * 1000 + milliseconds) / 1000;
  }

  /**
   * @param {boolean} isRunning
   * @param {number} [seconds]
   */
  set(isRunning, seconds = this.seconds) {
    [this.#banked, this.#since] = [seconds, isRunning ? performance.now() : undefined];
    this.#show();
  }

  #show() {
    clearTimeout(this.#timer);
    this.shown.value = Math.floor(this.seconds);
    if (this.isRunning) this.#timer = setTimeout(() => this.#show(), 1000 * (1 - (this.seconds % 1)));
  }
}
