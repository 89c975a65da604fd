// Hints, and the stage that a learner has reached.

import { computed, effect, signal } from "@preact/signals";

import { settings } from "../store/settings.mjs";
import { boardText, search } from "./engine.mjs";
import { inTurn, isPaused, markAsHelped, move, play, position } from "./play.mjs";
import { message, progress, report, think } from "./status.mjs";
import { counted, moveWords, tileWords } from "./words.mjs";

/**
 * @typedef {import("./engine.mjs").Board} Board
 * @typedef {import("./engine.mjs").Move} Move
 */

export const method = computed(() => settings.value.method);
/** The hinted move, until the board changes. */
export const hint = signal(/** @type {Move | undefined} */ (undefined));
/** The tiles of the present stage, while a method is being learned. */
export const placing = signal(/** @type {number[]} */ ([]));

/** Whether the engine expects to prove the shortest path. */
export const isSmall = () => position.peek().board.flat().length <= 16;
/** The options of a search that say what the player counts, and is learning. */
export const searchOptions = () =>
  `metric=${play.peek().game.metric} ${method.peek() ? `method=${method.peek()}` : ""}`;

/**
 * Searches from a board to the game's goal.
 * @param {Board} board
 * @param {string} command
 * @param {import("slide-puzzle").SendOptions} [options]
 */
export function searchFrom(board, command, options) {
  return search({ start: boardText(board), goal: play.peek().game.goal }, command, options);
}

/**
 * The tiles of the stage that an unsolved board is in.
 * @param {Board} board
 * @param {AbortSignal} signal
 * @returns {Promise<number[]>}
 */
export async function stageTiles(board, signal) {
  return (await searchFrom(board, `hint fast method=${method.peek() ?? "rows"}`, { signal })).stage;
}

let latestTopic = "";

/**
 * Runs a search about the game, once every move so far is made. Asking again does not start it afresh.
 * @param {"hint" | "solve" | "review"} topic
 * @param {Parameters<typeof think>[0]} action
 */
export function consult(topic, action) {
  if (progress.value && topic === latestTopic) return;
  inTurn(() => {
    [latestTopic, isPaused.value] = [topic, false];
    think(action);
  });
}

/** Tells the player if there is nothing to find. */
export function isAlreadySolved() {
  if (position.value.solved) message.value = "This board is solved. New deals another.";
  return position.value.solved;
}

/** Shows a hint, or makes the move of the one that is shown. */
export const hintOrFollow = () =>
  consult("hint", async (options) => {
    if (hint.value) return void move(moveWords(hint.value), "solver");
    if (isAlreadySolved()) return;
    const { metric } = play.value.game;
    // A proof in moves needs tables that take many seconds. Each search builds more of them, until hints are proved.
    const limit = metric === "moves" && isSmall() && !method.value ? "time=1" : "";
    const reply = await searchFrom(position.value.board, `hint ${searchOptions()} ${limit}`, options);
    options.signal.throwIfAborted();
    markAsHelped();
    hint.value = { tile: reply.tile, dir: reply.dir };
    const left = `${reply.optimal ? "Exactly" : "At most"} ${counted(reply[metric], metric)} to go.`;
    const purpose = reply.placing.length ? `, to bring home ${tileWords(reply.placing)}` : "";
    message.value = `Slide ${moveWords(hint.value)}${purpose}. ${left}`;
  });

// Marking the present stage.
effect(() => {
  const [now, isLearning, controller] = [position.value, method.value, new AbortController()];
  hint.value = undefined;
  if (!now || now.solved || !isLearning) return void (placing.value = []);
  const mark = (/** @type {number[]} */ tiles) => controller.signal.aborted || (placing.value = tiles);
  stageTiles(now.board, controller.signal).then(mark, report);
  return () => controller.abort();
});

// The first hint for a kind of board builds small tables, so that is done while the player looks at the board.
const start = computed(() => play.value?.game.start);
effect(() => {
  if (start.value && !isSmall()) searchFrom(position.peek().board, "hint fast").catch(() => {});
});
