// A board of one's own, while it is being typed or arranged.

import { signal } from "@preact/signals";

import { NAMED_GOALS, boardOf, boardText, goalBoard, goalName, positionOf, sizeOf } from "./engine.mjs";
import { readBoard } from "./reader.mjs";
import { sentence } from "./words.mjs";

/**
 * @typedef {import("./engine.mjs").Board} Board
 *
 * @typedef {object} Draft
 * @property {string} text
 * @property {Board} board The last that could be read.
 * @property {string} goal
 * @property {import("./engine.mjs").Position} position
 * @property {string[]} reachable The named goals that the board can reach.
 * @property {import("./engine.mjs").Metric} [metric] That of the link that it came in.
 * @property {string} [problem] Why the text is no board.
 * @property {boolean} [isUnread] Whether the text is newer than the rest.
 */

/** A half-typed board is no mistake, so the verdict waits for a pause. */
const MILLISECONDS_BEFORE_READING = 250;

export const draft = signal(/** @type {Draft | undefined} */ (undefined));
/** Counts edits, so that a slow answer never replaces a later one. */
let edits = 0;

/** @param {Board} board */
function typed(board) {
  const width = String(board.flat().length - 1).length;
  return board.map((row) => row.map((tile) => String(tile || "_").padStart(width)).join(" ")).join("\n");
}

/**
 * @param {Board} board
 * @param {string} wanted The goal, unless it is a board of another size.
 * @returns {Promise<Draft>}
 */
async function judged(board, wanted, text = typed(board)) {
  const fits = NAMED_GOALS.includes(wanted) || String(sizeOf(boardOf(wanted))) === String(sizeOf(board));
  const [start, goal] = [boardText(board), fits ? wanted : "last"];
  const [position, ...named] = await Promise.all([goal, ...NAMED_GOALS].map((goal) => positionOf({ start, goal })));
  return { text, board, goal, position, reachable: NAMED_GOALS.filter((_, index) => named[index].solvable) };
}

/** @param {(isLatest: () => boolean) => Promise<Draft | undefined>} make */
async function edit(make) {
  const number = ++edits;
  const next = await make(() => number === edits);
  if (number === edits) draft.value = next;
}

/** @type {(board: Board, goal: string) => Promise<void>} */
export const arrange = (board, goal) => edit(() => judged(board, goal));

/** @type {(size: number[], goal: string) => Promise<void>} */
export const arrangeInOrder = (size, goal) => edit(async () => judged(await goalBoard(size, goal), goal));

/** @type {(one: number, other: number) => Promise<void>} */
export function swapTiles(one, other) {
  const before = /** @type {Draft} */ (draft.value);
  const board = before.board.map((row) => row.map((tile) => (tile === one ? other : tile === other ? one : tile)));
  draft.value = { ...before, board };
  return arrange(board, before.goal);
}

/**
 * @param {string} text
 * @param {Draft} before It gives the size of a flat list that is not square, and the goal if the text has none.
 * @returns {Promise<Draft>}
 */
async function read(text, before) {
  const found = await readBoard(text, sizeOf(before.board));
  if ("problem" in found) return { ...before, text, problem: sentence(found.problem), isUnread: false };
  return judged(found.board, found.goal ? await goalName(found.goal) : before.goal, text);
}

/** @param {string} text */
export function type(text) {
  const before = /** @type {Draft} */ (draft.value);
  draft.value = { ...before, text, isUnread: true };
  return edit(async (isLatest) => {
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BEFORE_READING));
    return isLatest() ? read(text, before) : undefined;
  });
}

/**
 * A draft of a text that came whole, and owes nothing to the one in the editor.
 * @param {string} text
 * @param {string} goal
 */
export async function draftOf(text, goal) {
  const board = NAMED_GOALS.includes(goal) ? await goalBoard([4, 4], goal) : boardOf(goal);
  return read(text, await judged(board, goal));
}
