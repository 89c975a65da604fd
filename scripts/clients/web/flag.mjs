// A flag that a busy worker can read, although it hears no message until its search is over.
//
// It is a byte of shared memory where there is any. A browser has none without special headers. There
// the flag is a blob's address, which the worker can request without yielding, until it is revoked.

/** @typedef {Uint8Array | string | true} Handle It is `true` if the flag was raised before it was sent. */

/** A request takes about a millisecond from the search. */
export const MILLISECONDS_BETWEEN_CHECKS = 50;

export class Flag {
  /** @type {Handle} What to send to the worker. */
  handle =
    typeof SharedArrayBuffer === "function"
      ? new Uint8Array(new SharedArrayBuffer(1))
      : URL.createObjectURL(new Blob());

  raise() {
    if (typeof this.handle === "string") URL.revokeObjectURL(this.handle);
    else if (this.handle !== true) Atomics.store(this.handle, 0, 1);
    this.handle = true;
  }
}

/**
 * @param {Handle} handle
 * @returns {() => boolean} Tells whether the flag is raised, cheaply enough to be asked often.
 */
export function watch(handle) {
  if (handle === true) return () => true;
  if (typeof handle !== "string") return () => Atomics.load(handle, 0) === 1;
  let [isRaised, asked] = [false, performance.now()];
  return () => {
    if (!isRaised && performance.now() - asked >= MILLISECONDS_BETWEEN_CHECKS) {
      isRaised = !exists(handle);
      asked = performance.now();
    }
    return isRaised;
  };
}

/**
 * Whether this thread can read flags, given one that is never raised. A page's policy may forbid it, and so
 * does Chromium for a page on a disk.
 * @param {Handle} lowered
 */
export const canRead = (lowered) => typeof lowered !== "string" || exists(lowered);

/** @param {string} address */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}
