// Saved games. One with a move in it, or a solution open, is kept until it is won or deleted.

import { browserStore, isAmount, listOf, matching, oneOf, orNull, shaped } from "./store.mjs";

/**
 * @typedef {"steps" | "moves"} Metric
 * @typedef {"rows" | "fringe"} Method
 *
 * @typedef {object} Stage
 * @property {number[]} tiles
 * @property {number} length
 * @property {number} first The index of its first move.
 *
 * @typedef {object} Solution
 * @property {string} path
 * @property {boolean} optimal
 * @property {number} bound
 * @property {Stage[]} stages
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} start
 * @property {string} goal A name, or a board.
 * @property {string} path
 * @property {string} redo
 * @property {Metric} metric
 * @property {number | null} depth How far from the goal New deals the next game, if not at random.
 * @property {boolean} ranked Whether a win sets a record.
 * @property {number[]} solver_moves The numbers of those that the solver made, from 1, undone or not.
 * @property {Solution & { at: number } | null} solution The one that is open, and how many moves are walked.
 * @property {number} seconds
 * @property {number} played When it last changed, in milliseconds since 1970.
 */

export const isGoal = matching(/^(last|first|snail|\d[\d,/]+)$/);
export const isMetric = oneOf("steps", "moves");
export const isPath = matching(/^[LRUD\d]*$/);
const isSolution = shaped({
  path: isPath,
  optimal: oneOf(true, false),
  bound: isAmount,
  stages: listOf(shaped({ tiles: listOf(isAmount), length: isAmount, first: isAmount })),
  at: isAmount,
});
export const isGame = shaped({
  id: matching(/^\w+$/),
  start: matching(/^\d[\d,/]+$/),
  goal: isGoal,
  path: isPath,
  redo: isPath,
  metric: isMetric,
  depth: orNull(isAmount),
  ranked: oneOf(true, false),
  solver_moves: listOf(isAmount),
  solution: orNull(isSolution),
  seconds: isAmount,
  played: isAmount,
});

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
/** @type {(game: Game) => boolean} */
export const hasMoves = ({ path, redo }) => Boolean(path || redo);
/** @type {(game: Game) => boolean} */
export const isBegun = (game) => hasMoves(game) || Boolean(game.solution);

/** @type {(game: Game) => string} */
const nameOf = ({ id }) => `game:${id}`;
/** @type {(game: Game) => string} */
const playOf = ({ path, redo, ranked, solution }) => JSON.stringify([path, redo, ranked, solution]);
/** @type {(one: Game, other: Game) => boolean} */
const isSamePlay = (one, other) => playOf(one) === playOf(other);

/** @returns {Game[]} The latest first. */
export function savedGames() {
  const games = browserStore.names("game:").flatMap((name) => browserStore.read(name, isGame) ?? []);
  return games.sort((one, other) => other.played - one.played);
}

/**
 * Saves a change. If another tab has played on since `before`, this one's game becomes a copy with a new id.
 * @param {Game} before
 * @param {Game} after
 * @param {boolean} isSolved
 * @returns {Game}
 */
export function saveGame(before, after, isSolved) {
  const stored = browserStore.read(nameOf(before), isGame);
  const isOurs = stored && isSamePlay(stored, before);
  // A clock alone is worth no copy, and must not bring back a game that was won or deleted elsewhere.
  if (!isOurs && isSamePlay(before, after)) return after;
  const game = { ...after, id: isOurs ? after.id : newId(), played: Date.now() };
  if (isSolved || !isBegun(game)) deleteGame(game);
  else browserStore.write(nameOf(game), game);
  return game;
}

/** @param {Game} game */
export const deleteGame = (game) => browserStore.remove(nameOf(game));
/** @param {Game} game One that the engine refuses. */
export const setGameAside = (game) => browserStore.setAside(nameOf(game));
