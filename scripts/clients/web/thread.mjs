// Starting `worker.mjs`, in a browser or under Node.

import { EngineDied, EngineNotFound } from "../slide.mjs";
import { Flag } from "./flag.mjs";

// Named once, since the build puts the whole text wherever it is named.
const SOURCE = WORKER_SOURCE;

/**
 * @typedef {object} Request Lines for the worker to answer.
 * @property {string | Uint8Array} script
 * @property {import("./flag.mjs").Handle} [flag] Stops their searches once it is raised.
 * @property {boolean} [isLast]
 *
 * @typedef {{ output: string } | { saved: string } | { ended: true, error?: string } | { unfit: string }} Notice
 *   What the worker says: whole lines, a saved game, that the engine has ended, or why it cannot run here.
 *
 * @typedef {object} Listener
 * @property {(line: string) => void} hear
 * @property {(saved: string) => void} [save]
 * @property {(error?: Error) => void} end
 */

/** @type {Flag | undefined} By it each worker learns whether it can read flags. */
let neverRaised;

/**
 * @param {string[]} flags
 * @param {Listener} listener
 * @param {string} [saved] The game to begin with.
 * @returns {{ post(request: Request): void, kill(): void }}
 */
export function startWorker(flags, { hear, save, end }, saved) {
  let isKilled = false;
  const kill = () => {
    isKilled = true;
    worker.terminate();
  };
  /** @param {Notice} notice */
  const onNotice = (notice) => {
    if (isKilled) return;
    if ("output" in notice) return notice.output.slice(0, -1).split("\n").forEach(hear);
    if ("saved" in notice) return save?.(notice.saved);
    kill();
    if ("unfit" in notice) end(new EngineNotFound(`cannot start slide: ${notice.unfit}`));
    else end(notice.error ? new EngineDied(`slide ended: ${notice.error}`) : undefined);
  };
  const worker = (typeof Worker === "function" ? inBrowser : underNode)(onNotice);
  worker.postMessage({ flags: flags.map(String), lowered: (neverRaised ??= new Flag()).handle, saved });
  return { post: (request) => worker.postMessage(request), kill };
}

/** @type {string | undefined} Under Trusted Types it is an object that stands for the text. */
let address;

/** The worker's address. It is a blob's, since a worker's file could not come from a disk or another origin. */
function makeAddress() {
  const blob = URL.createObjectURL(new Blob([SOURCE], { type: "text/javascript" }));
  try {
    // A policy that can give only this one address, and so lets nothing else run.
    const { trustedTypes } = /** @type {any} */ (globalThis);
    return trustedTypes.createPolicy("slide-puzzle", { createScriptURL: () => blob }).createScriptURL("");
  } catch {
    // There are no Trusted Types, or the page lists other policies. Either way, plain text may do.
    return blob;
  }
}

/**
 * @param {(notice: Notice) => void} onNotice
 * @returns {{ postMessage(message: object): void, terminate(): void }}
 */
function inBrowser(onNotice) {
  try {
    const worker = new Worker((address ??= makeAddress()));
    worker.onmessage = ({ data }) => onNotice(data);
    worker.onerror = ({ message }) => onNotice({ unfit: message ?? "the page's policy must allow worker-src blob:" });
    return worker;
  } catch (error) {
    const isUntrusted = error instanceof TypeError;
    const unfit = isUntrusted ? "the page's policy must allow trusted-types slide-puzzle" : String(error);
    queueMicrotask(() => onNotice({ unfit }));
    return { postMessage() {}, terminate() {} };
  }
}

/** @type {typeof inBrowser} */
function underNode(onNotice) {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return new Worker(SOURCE, { eval: true, execArgv: [] })
    .on("message", onNotice)
    .on("error", ({ message }) => onNotice({ unfit: message }));
}
