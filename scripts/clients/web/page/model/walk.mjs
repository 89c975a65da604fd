// A solution or a reviewed game, as a path to walk along. The game itself waits.

import { batch, computed, effect, signal } from "@preact/signals";

import { settings } from "../store/settings.mjs";
import { consult, isAlreadySolved, isSmall, method, searchFrom, searchOptions, stageTiles } from "./coach.mjs";
import { boardOf, boardText, pushesOf, replay, stepsOf } from "./engine.mjs";
import { adoptSolverMoves, isWalking, keepPlace, markAsHelped, play, position, takeBack } from "./play.mjs";
import { message, report, stopSearch, think } from "./status.mjs";

/**
 * @typedef {import("./engine.mjs").Move} Move
 * @typedef {import("../store/games.mjs").Stage} Stage
 * @typedef {import("../store/games.mjs").Solution} Solution
 *
 * @typedef {object} Review
 * @property {import("slide-puzzle").Reply} reply
 * @property {number[]} mistakes The indexes of the player's.
 * @property {number} solverLength How much of the path the solver made.
 * @property {(Stage & { par: number, isProved: boolean, isFinished: boolean })[]} stages
 *
 * @typedef {object} Walk
 * @property {string[]} pushes
 * @property {Move[]} moves
 * @property {import("./engine.mjs").Board[]} boards One more than the moves.
 * @property {Solution} [solution]
 * @property {Review} [review]
 */

/** The seconds that each search may take. */
const TIME = { solve: 1, shorten: 15, review: 3, betterMove: 1 };

export const walk = signal(/** @type {Walk | undefined} */ (undefined));
/** How many moves have been walked. */
export const at = signal(0);
export const isPlaying = signal(false);
/** Whether the player stands part of the way along, as when following it on a real puzzle. */
export const isMidway = computed(() => !isPlaying.value && at.value > 0 && at.value < (walk.value?.moves.length ?? 0));
export const isAtMistake = computed(() => walk.value?.review?.mistakes.includes(at.value));
/** What would have been better than the mistake that comes next. */
export const betterMove = signal(/** @type {Move | undefined} */ (undefined));

const metric = () => play.peek().game.metric;

/**
 * A search's time limit. In steps, a small board needs none: its proof is quick, once the tables are built.
 * @param {number} seconds
 */
const within = (seconds) => (metric() === "steps" && isSmall() ? "" : `time=${seconds}`);

/**
 * @param {Walk | undefined} next
 * @param {number} [index]
 */
function open(next, index = 0) {
  batch(() => {
    [walk.value, at.value, isPlaying.value] = [next, index, false];
    [isWalking.value, message.value] = [Boolean(next), ""];
  });
}

export function closeWalk() {
  stopSearch();
  open(undefined);
  keepPlace(null);
}

/** @param {number} index */
export function goTo(index) {
  isPlaying.value = false;
  at.value = Math.max(0, Math.min(index, walk.value?.moves.length ?? 0));
}

/** Goes to the next mistake, or from the last to the first. */
export function goToMistake() {
  const mistakes = walk.value?.review?.mistakes ?? [];
  goTo(mistakes.find((index) => index > at.value) ?? mistakes[0] ?? at.value);
}

export function togglePlaying() {
  if (at.value === walk.value?.moves.length) at.value = 0;
  isPlaying.value = !isPlaying.value;
}

/** Leaves the walk, with the game at the board that is shown. */
export async function playOnFromHere() {
  const { pushes, review } = /** @type {Walk} */ (walk.value);
  const index = at.value;
  closeWalk();
  await (review ? takeBack(pushes.length - index) : adoptSolverMoves(pushes.slice(0, index).join("")));
}

/**
 * Gives each stage its tiles and its first move. One that took no move has no tiles.
 * @param {number[]} lengths
 * @param {import("./engine.mjs").Board[]} boards One for each unit of length.
 * @param {AbortSignal} signal
 */
async function stagesOf(lengths, boards, signal) {
  /** @type {Stage[]} */
  const stages = [];
  let first = 0;
  for (const length of lengths) {
    stages.push({ tiles: length ? await stageTiles(boards[first], signal) : [], length, first });
    first += length;
  }
  return stages;
}

/**
 * A path from a board, one unit of the game's metric at a time.
 * @param {import("./engine.mjs").Board} board
 * @param {string} path
 */
async function unitsFrom(board, path) {
  const pushes = metric() === "steps" ? stepsOf(path) : pushesOf(path);
  return { pushes, ...(await replay({ start: boardText(board), goal: play.peek().game.goal }, pushes)) };
}

/** @param {{ plays: boolean }} how */
export const solve = ({ plays }) =>
  consult("solve", async (options) => {
    if (isAlreadySolved()) return;
    const { board } = position.value;
    const reply = await searchFrom(board, `solve ${searchOptions()} ${within(TIME.solve)}`, options);
    const { path, optimal, bound } = reply;
    const units = await unitsFrom(board, path);
    const stages = await stagesOf(reply.stages ?? [], units.boards, options.signal);
    options.signal.throwIfAborted();
    markAsHelped();
    open({ ...units, solution: { path, optimal, bound, stages: stages.filter(({ length }) => length) } });
    isPlaying.value = plays;
  });

/** Searches for longer, and from midway keeps the moves that are made. Stop takes the best so far. */
export const shorten = () =>
  think(async (options) => {
    const [before, from] = [/** @type {Required<Walk>} */ (walk.value), isMidway.value ? at.value : 0];
    if (!from) goTo(0);
    const rest = await searchFrom(before.boards[from], `solve metric=${metric()} time=${TIME.shorten}`, options);
    const path = before.pushes.slice(0, from).join("") + rest.path;
    const units = await unitsFrom(before.boards[0], path);
    if (walk.value !== before) return;
    if (isMidway.value && at.value > from) return void (message.value = "You have walked on, so this way stays.");
    const bound = from ? before.solution.bound : rest.bound;
    const [gain, optimal] = [before.moves.length - units.moves.length, units.moves.length === bound];
    if (gain > 0) open({ ...units, solution: { path, optimal, bound, stages: [] } }, from);
    else if (optimal) open({ ...before, solution: { ...before.solution, optimal } }, at.value);
    message.value = gain > 0 ? `This one is shorter by ${gain}.` : "No shorter way was found.";
  });

export const review = () =>
  consult("review", async (options) => {
    const { start, goal, path, solver_moves } = play.value.game;
    if (!path) return void (message.value = "Make some moves first, and Review will judge them.");
    const command = `review metric=${metric()} method=${method.value ?? "rows"} ${within(TIME.review)} path=${path}`;
    const reply = await searchFrom(boardOf(start), command, options);
    const pushes = pushesOf(path);
    const [walked, units] = await Promise.all([replay({ start, goal }, pushes), unitsFrom(boardOf(start), path)]);
    const { splits, pars, bounds, solved } = reply;
    const stages = (await stagesOf(splits, units.boards, options.signal))
      .map((stage, index) => ({
        ...stage,
        par: pars[index],
        isProved: pars[index] === bounds[index],
        isFinished: solved || index < splits.length - 1,
      }))
      .filter(({ length }) => length);
    options.signal.throwIfAborted();
    markAsHelped();

    const bySolver = new Set(solver_moves);
    const solverPushes = pushes.filter((_, index) => bySolver.has(index + 1));
    const solverLength = (metric() === "steps" ? stepsOf(solverPushes.join("")) : solverPushes).length;
    const mistakes = /** @type {number[]} */ (reply.mistakes).filter((it) => !bySolver.has(it)).map((it) => it - 1);
    open({ pushes, ...walked, review: { reply, mistakes, solverLength, stages } }, mistakes[0]);
  });

/** A walk is about one position, and ends with it. A game that comes back opens the solution that it had open. */
async function followPosition() {
  if (walk.peek()) open(undefined);
  const [now, kept] = [position.peek(), play.peek()?.game.solution];
  if (!kept) return;
  const { at: index, ...solution } = kept;
  const units = await unitsFrom(now.board, solution.path);
  if (position.peek() === now) open({ ...units, solution }, Math.min(index, units.moves.length));
}

position.subscribe(() => followPosition().catch(report));

effect(() => {
  const solution = walk.value?.solution;
  if (solution) keepPlace({ ...solution, at: at.value });
});

// Playing.
effect(() => {
  if (!isPlaying.value) return;
  if (at.value === walk.value?.moves.length) return void (isPlaying.value = false);
  const timer = setTimeout(() => at.value++, 1000 / settings.value.pace);
  return () => clearTimeout(timer);
});

// Finding the better move.
effect(() => {
  betterMove.value = undefined;
  if (!walk.value || !isAtMistake.value) return;
  const [board, made] = [walk.value.boards[at.value], walk.value.moves[at.value]];
  const controller = new AbortController();
  const { signal } = controller;
  searchFrom(board, `hint metric=${metric()} ${within(TIME.betterMove)}`, { signal }).then(({ tile, dir }) => {
    // A search that runs out of time may find nothing but the mistake itself.
    if (!signal.aborted && tile !== made.tile) betterMove.value = { tile, dir };
  }, report);
  return () => controller.abort();
});
