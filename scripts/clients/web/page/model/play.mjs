// The game on the board, and all that changes it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { hasMoves, isBegun, isGame, newId, saveGame, savedGames, setGameAside } from "../store/games.mjs";
import { addWin } from "../store/records.mjs";
import { settings } from "../store/settings.mjs";
import { matching, shaped, tabStore } from "../store/store.mjs";
import { Clock } from "./clock.mjs";
import { boardText, deal, isRefusal, moveBetween, positionOf, sizeOf } from "./engine.mjs";
import { announcement, dialog, message, report, stopSearch } from "./status.mjs";
import { moveWords } from "./words.mjs";

/**
 * @typedef {import("../store/games.mjs").Game} Game
 * @typedef {import("./engine.mjs").Position} Position
 * @typedef {{ game: Game, position: Position, remark: string }} Play The remark is what a win did to the records.
 */

/** It is missing only until `begin` has ended, and nothing is drawn before then. */
export const play = signal(/** @type {Play} */ (/** @type {unknown} */ (undefined)));
/** It changes with the board, and not with the clock. */
export const position = computed(() => play.value?.position);
export const isWon = computed(() => position.value?.solved && position.value.moves > 0);
export const isPaused = signal(false);
/** Whether a solution or a review has the board. */
export const isWalking = signal(false);
export const clock = new Clock();
/** The games that were replaced since the last move, which Undo brings back. */
export const replaced = signal(/** @type {Play[]} */ ([]));

const isHidden = signal(document.hidden);
const shouldRun = computed(() => {
  const isAway = isPaused.value || isWalking.value || isHidden.value || dialog.value;
  return Boolean(play.value) && hasMoves(play.value.game) && !position.value.solved && !isAway;
});

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Once the earlier actions are done, stops any search and acts. So quick keys are all taken, in order.
 * @param {() => unknown} action
 */
export function inTurn(action) {
  return (latest = latest.then(stopSearch).then(action).catch(report));
}

/** @param {Play} next */
function show(next) {
  play.value = next;
  tabStore.write("tab", { game: next.game, remark: next.remark });
}

/**
 * Saves the game with its clock, and any changes.
 * @param {Partial<Game>} [changes]
 * @param {Partial<Play>} [rest]
 */
function save(changes, rest) {
  const { game: before, ...next } = { ...play.value, ...rest };
  const after = { ...before, seconds: clock.seconds, ...changes };
  show({ ...next, game: saveGame(before, after, next.position.solved) });
}

/** @param {Play} next */
function switchTo(next) {
  if (play.value) save();
  batch(() => {
    clock.set(false, next.game.seconds);
    [isPaused.value, message.value] = [false, ""];
    show(next);
  });
  clock.set(shouldRun.value);
}

/** @param {Game} game */
async function replaceWith(game) {
  const next = { game, position: await positionOf(game), remark: "" };
  if (play.value) {
    save();
    replaced.value = [...replaced.value.filter((earlier) => earlier.game.id !== game.id), play.value];
  }
  const isKept = play.value && isBegun(play.value.game) && !position.value.solved;
  switchTo(next);
  if (isKept) message.value = "Your other game is in Games. Undo brings it back.";
  announcement.value = `The board is now ${next.position.board.map((row) => row.map((it) => it || "gap")).join("; ")}`;
}

/**
 * @param {Pick<Game, "start" | "goal" | "metric"> & Partial<Game>} fields
 * @returns {Game}
 */
function newGame(fields) {
  const unplayed = { path: "", redo: "", solver_moves: [], solution: null, seconds: 0, played: Date.now() };
  return { id: newId(), depth: null, ranked: false, ...unplayed, ...fields };
}

/** @param {import("../store/settings.mjs").Deal} kind */
async function dealt({ size, goal, metric, depth }) {
  return newGame({ start: boardText(await deal(size, goal, depth)), goal, metric, depth, ranked: !depth });
}

/**
 * Sends a command that moves tiles. One that the rules forbid does nothing.
 * @param {string} command
 * @param {"player" | "solver"} [mover] Who makes new moves, if it is not an undo or a redo.
 */
async function change(command, mover) {
  const before = position.value;
  const after = await positionOf(play.value.game, command).catch((error) => {
    if (!isRefusal(error, "illegal-move", "nothing-to-do")) throw error;
    return before;
  });
  if (after.path === before.path) return;

  const { game } = play.value;
  const changes = { path: after.path, redo: after.redo, seconds: clock.seconds, solver_moves: game.solver_moves };
  if (mover) changes.solver_moves = game.solver_moves.filter((number) => number <= before.moves);
  if (mover === "solver") {
    for (let number = before.moves + 1; number <= after.moves; number++) changes.solver_moves.push(number);
  }
  const remark = after.solved ? score({ ...game, ...changes }, after) : "";
  batch(() => {
    if (after.solved) clock.set(false, changes.seconds);
    save({ ...changes, solution: null, ranked: game.ranked && !after.solved }, { position: after, remark });
    [replaced.value, isPaused.value, message.value] = [[], false, ""];
    const isOneMove = Math.abs(after.moves - before.moves) === 1;
    announcement.value = isOneMove ? moveWords(moveBetween(before.board, after.board)) : "";
  });
}

/**
 * Adds a win to the records, and says which it beat.
 * @param {Game} game
 * @param {Position} end
 */
function score({ goal, metric, ranked, seconds }, end) {
  if (!ranked) return "Only a fully mixed game, won without help, sets a record.";
  const before = addWin({ size: sizeOf(end.board), goal, metric }, { seconds, length: end[metric] });
  if (!before) return "Your first record in this kind of game.";
  const [isFastest, isShortest] = [seconds < before.best_seconds, end[metric] < before.best_length];
  if (isFastest) return isShortest ? `A new best time, and the fewest ${metric}!` : "A new best time!";
  return isShortest ? `The fewest ${metric} yet!` : "";
}

/**
 * @param {string} what A direction, or a cell with or without one. A won board stays as it is.
 * @param {"player" | "solver"} [mover]
 */
export const move = (what, mover = "player") =>
  inTurn(() => isWon.value || isPaused.value || change(`move ${what}`, mover));
/** @param {string} path */
export const adoptSolverMoves = (path) => inTurn(() => change(`apply ${path}`, "solver"));
/** @param {number} count */
export const takeBack = (count) => inTurn(() => change(`undo ${count}`));
export const togglePause = () => inTurn(() => (isPaused.value = !isPaused.value && !position.value.solved));
export const redo = () => inTurn(() => change("redo"));

export const undo = () =>
  inTurn(() => {
    const earlier = replaced.value.at(-1);
    if (!earlier) return change("undo");
    replaced.value = replaced.value.slice(0, -1);
    switchTo(earlier);
    [message.value, announcement.value] = ["Here is your earlier game.", ""];
  });

/** The kind of the game on the board. */
export function currentDeal() {
  const { goal, metric, depth } = play.value.game;
  return { size: sizeOf(position.value.board), goal, metric, depth };
}

/** @param {import("../store/settings.mjs").Deal} [kind] */
export const dealGame = (kind) => inTurn(async () => replaceWith(await dealt(kind ?? currentDeal())));
/** @param {Parameters<typeof newGame>[0]} fields */
export const startGame = (fields) => inTurn(() => replaceWith(newGame(fields)));
/** @param {Game} game */
export const resumeGame = (game) => inTurn(() => replaceWith(game));

export function startAgain() {
  const { start, goal, metric, depth } = play.value.game;
  return startGame({ start, goal, metric, depth });
}

/** After help, a win sets no record. */
export const markAsHelped = () => save({ ranked: false });
/** @param {Game["solution"]} solution Someone who follows it on a real puzzle must not lose their place. */
export const keepPlace = (solution) => untracked(() => save({ solution }));

/** This tab's game, or else the latest that is saved, or else a new one. */
async function firstPlay() {
  const tab = tabStore.read("tab", shaped({ game: isGame, remark: matching(/^/) }));
  for (const { game, remark } of [...(tab ? [tab] : []), ...savedGames().map((game) => ({ game, remark: "" }))]) {
    try {
      return { game, remark, position: await positionOf(game) };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      setGameAside(game);
    }
  }
  const game = await dealt(settings.value.deal);
  return { game, remark: "", position: await positionOf(game) };
}

export async function begin() {
  switchTo(await firstPlay());
  document.addEventListener("visibilitychange", () => (isHidden.value = document.hidden));
  addEventListener("pagehide", () => save());
  effect(() => {
    const wasRunning = clock.isRunning;
    clock.set(shouldRun.value);
    if (wasRunning && !clock.isRunning) untracked(save);
  });
}
