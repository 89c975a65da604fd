// The worker: it holds the module of `shell/`, and passes lines to it and from it.

import { MILLISECONDS_BETWEEN_CHECKS, canRead, watch } from "./flag.mjs";

/** @type {any} A browser's worker and Node's port have the same calls. */
const port = globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;
/** @type {(notice: import("./thread.mjs").Notice) => void} */
const tell = (notice) => port.postMessage(notice);

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
/** @type {Uint8Array} What the module is about to read. */
let input;
/** @type {(output: string) => void} */
let onOutput;
let isStopped = () => false;
let readsFlags = true;
/** Whether only a restart can stop the lines in hand. */
let isDeaf = false;
/** How many `stop` lines have come. */
let stops = 0;

/** @type {any} */
const { Suspending, promising } = WebAssembly;
/** Where no flag can be read, a search pauses to let messages in, if the browser can suspend it. */
const pauses = () => !readsFlags && Boolean(Suspending);
let lastPause = 0;

async function isStoppedAfterPause() {
  if (performance.now() - lastPause >= MILLISECONDS_BETWEEN_CHECKS) {
    await new Promise((resolve) => setTimeout(resolve));
    lastPause = performance.now();
  }
  return isStopped();
}

/**
 * The module's memory. An address above 2 GiB arrives as a negative number.
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(shell.memory.buffer, address >>> 0, length);

/** @type {Record<string, (...numbers: number[]) => unknown>} */
const host = {
  milliseconds: () => performance.now(),
  is_stopped: () => isStopped(),
  is_deaf: () => isDeaf,
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],
  read: (into) => bytesAt(into, input.length).set(input),
  write: (from, length) => onOutput(decoder.decode(bytesAt(from, length))),
  save: (from, length) => tell({ saved: decoder.decode(bytesAt(from, length)) }),
};

/** @type {{ memory: WebAssembly.Memory } & Record<"start" | "answer", (length: number) => number>} */
let shell;

async function instantiate() {
  const text = atob(PACKED_MODULE);
  const packed = new Response(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
  const bytes = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  if (pauses()) host.is_stopped = new Suspending(isStoppedAfterPause);
  return /** @type {typeof shell} */ ((await WebAssembly.instantiate(bytes, { host })).instance.exports);
}

/** @param {{ flags: string[], lowered: import("./flag.mjs").Handle, saved?: string }} options */
async function start({ flags, lowered, saved }) {
  readsFlags = canRead(lowered);
  try {
    shell = await instantiate();
  } catch (error) {
    return tell({ unfit: /** @type {Error} */ (error).message });
  }
  input = encoder.encode(flags.map((flag) => `${flag}\0`).join(""));
  onOutput = (error) => tell({ ended: true, error });
  shell.start(input.length);
  onOutput = () => {};
  if (saved) await answer({ script: saved }, stops);
  onOutput = (output) => tell({ output });
}

/**
 * @param {import("./thread.mjs").Request} request
 * @param {number} stopsBefore How many had come when it did.
 */
async function answer({ script, flag, isLast }, stopsBefore) {
  input = typeof script === "string" ? encoder.encode(script) : script;
  const isUnreadable = !readsFlags && typeof flag === "string";
  isDeaf = isUnreadable && !pauses();
  isStopped = flag && !isUnreadable ? watch(flag) : () => stops > stopsBefore;
  const goesOn = await (pauses() ? promising(shell.answer) : shell.answer)(input.length);
  if (!goesOn || isLast) tell({ ended: true });
}

// The first lines may come before the module is ready.
let turn = Promise.resolve();
port.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data.script === "stop") stops++;
  const stopsBefore = stops;
  turn = turn
    .then(() => (data.flags ? start(data) : answer(data, stopsBefore)))
    .catch((error) => tell({ ended: true, error: String(error) }));
};
