// What the page is telling the player, and the search that it is waiting for.

import { signal } from "@preact/signals";

import { sentence } from "./words.mjs";

/**
 * @typedef {"new" | "editor" | "games" | "learn" | "more" | "records" | "picture" | "share" | "goal" | "help"} Dialog
 */

export const dialog = signal(/** @type {Dialog | undefined} */ (undefined));
/** @type {(name: Dialog) => () => void} */
export const opens = (name) => () => (dialog.value = name);
/** It lasts until the player's next action. */
export const message = signal("");
/** For a screen reader only: what the eye sees on the board. */
export const announcement = signal("");
/** How the running search is getting on, if there is one. */
export const progress = signal("");

let running = new AbortController();

/** @param {any} error */
export function report(error) {
  if (error?.name !== "AbortError") message.value = sentence(String(error?.message ?? error));
}

export function stopSearch() {
  running.abort();
  progress.value = "";
}

// Whatever the search would show must not appear behind a dialog.
dialog.subscribe((name) => name && stopSearch());

/**
 * Runs a search in place of any other. The player's next action aborts its signal.
 * @param {(options: Required<import("slide-puzzle").SendOptions>) => Promise<void>} action
 */
export async function think(action) {
  stopSearch();
  const { signal } = (running = new AbortController());
  [message.value, progress.value] = ["", "Thinking…"];
  /** @param {import("slide-puzzle").Reply} news */
  const onProgress = ({ building, length, bound }) => {
    if (signal.aborted) return;
    if (building !== undefined) progress.value = `Getting ready: ${building}%`;
    else if (length !== undefined) progress.value = `Thinking… The shortest is between ${bound} and ${length}.`;
  };
  await action({ signal, onProgress }).catch(report);
  if (!signal.aborted) progress.value = "";
}
