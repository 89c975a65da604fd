// The worker: it holds the module of `shell/`, and passes lines to it and from it.

import { canRead, watch } from "./flag.mjs";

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
  if (saved) answer({ script: saved });
  onOutput = (output) => tell({ output });
}

/** @param {import("./thread.mjs").Request} request */
function answer({ script, flag, isLast }) {
  input = typeof script === "string" ? encoder.encode(script) : script;
  isDeaf = !readsFlags && typeof flag === "string";
  isStopped = flag && !isDeaf ? watch(flag) : () => false;
  if (!shell.answer(input.length) || isLast) tell({ ended: true });
}

// The first lines may come before the module is ready.
let turn = Promise.resolve();
port.onmessage = (/** @type {MessageEvent} */ { data }) => {
  turn = turn
    .then(() => (data.flags ? start(data) : answer(data)))
    .catch((error) => tell({ ended: true, error: String(error) }));
};
