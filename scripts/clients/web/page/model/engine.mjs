// All that the page asks of the engine, which has every rule. Each call brings its own game.

import { Slide, SlideError } from "slide-puzzle";

/**
 * @typedef {number[][]} Board Its rows, with 0 for the gap.
 * @typedef {import("../store/games.mjs").Metric} Metric
 * @typedef {import("../store/games.mjs").Method} Method
 * @typedef {{ tile: number, dir: string }} Move The tile is the far end of the push.
 *
 * @typedef {object} Setup A game in the words of `load`.
 * @property {string} start
 * @property {string} goal A name, or a board.
 * @property {string} [path]
 * @property {string} [redo]
 *
 * @typedef {object} Position Where a game stands.
 * @property {Board} board
 * @property {Board} goal
 * @property {number[]} movable
 * @property {boolean} solved
 * @property {boolean} solvable
 * @property {number} steps
 * @property {number} moves
 * @property {string} path
 * @property {string} redo
 */

export const NAMED_GOALS = ["last", "first", "snail"];

/** It never searches, so no move waits. */
const referee = new Slide({ flags: ["--with-board"] });
const solver = new Slide();
/** The solver's game. Loading it again would forget what was found. */
let solverGame = "";

/** @type {(board: Board) => string} */
export const boardText = (board) => board.join("/");
/** @type {(text: string) => Board} */
export const boardOf = (text) => text.split("/").map((row) => row.split(",").map(Number));
/** @type {(board: Board) => number[]} */
export const sizeOf = (board) => [board.length, board[0].length];
/** @type {(path: string) => string[]} */
export const pushesOf = (path) => path.match(/\D\d*/g) ?? [];
/** @type {(path: string) => string[]} */
export const stepsOf = (path) => pushesOf(path).flatMap((push) => Array(Number(push.slice(1) || 1)).fill(push[0]));
/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const isRefusal = (error, ...codes) => error instanceof SlideError && (!codes[0] || codes.includes(error.code));

/** @type {(setup: Setup) => string} */
const load = ({ start, goal, path = "", redo = "" }) => `load start=${start} goal=${goal} path=${path} redo=${redo}`;
/** Sends commands with no other between them. */
const ask = (/** @type {string[]} */ ...commands) => Promise.all(commands.map((command) => referee.send(command)));

/**
 * Where a game stands, after any commands.
 * @param {Setup} setup
 * @param {string[]} commands
 * @returns {Promise<Position>}
 */
export async function positionOf(setup, ...commands) {
  const replies = await ask(load(setup), ...commands, "state", "history");
  const [{ board, goal, movable, solved, solvable, steps, moves }, { path, redo }] = replies.slice(-2);
  return { board, goal, movable, solved, solvable, steps, moves, path, redo };
}

/** @type {(size: number[], goal: string, depth: number | null) => Promise<Board>} */
export async function deal(size, goal, depth) {
  return (await referee.send(`new ${size.join("x")} goal=${goal} ${depth ? `depth=${depth}` : ""}`)).board;
}

/** @type {(size: number[], goal: string) => Promise<Board>} */
export const goalBoard = async (size, goal) => (await ask(`new ${size.join("x")} goal=${goal}`, "reset"))[1].board;

/**
 * A goal by its name, if it has one.
 * @param {string} goal
 */
export async function goalName(goal) {
  if (NAMED_GOALS.includes(goal)) return goal;
  const boards = await Promise.all(NAMED_GOALS.map((name) => goalBoard(sizeOf(boardOf(goal)), name)));
  return NAMED_GOALS[boards.map(boardText).indexOf(goal)] ?? goal;
}

/**
 * Each move of a path, and the boards before and after them.
 * @param {Setup} setup
 * @param {string[]} pushes
 * @returns {Promise<{ boards: Board[], moves: Move[] }>}
 */
export async function replay(setup, pushes) {
  const replies = await ask(load(setup), ...pushes.map((push) => `apply ${push}`));
  const boards = replies.map(({ board }) => board);
  return { boards, moves: pushes.map((_, index) => moveBetween(boards[index], boards[index + 1])) };
}

/** @type {(before: Board, after: Board) => Move} */
export function moveBetween(before, after) {
  const [from, to] = [after, before].map((board) => board.flat().indexOf(0));
  const isAcross = Math.abs(to - from) < before[0].length;
  return { tile: before.flat()[from], dir: isAcross ? (to < from ? "left" : "right") : to < from ? "up" : "down" };
}

/**
 * @param {Setup} setup
 * @param {string} command
 * @param {import("slide-puzzle").SendOptions} [options]
 */
export async function search(setup, command, options) {
  const game = load(setup);
  const loading = game !== solverGame && solver.send((solverGame = game));
  return (await Promise.all([loading, solver.send(command, options)]))[1];
}
