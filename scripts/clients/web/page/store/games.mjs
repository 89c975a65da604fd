// Saved games. One with a move in it is kept until it is won or deleted.

import { browserStore, isAmount, listOf, matching, oneOf, orNull, shaped } from "./store.mjs";

/**
 * @typedef {"steps" | "moves"} Metric
 * @typedef {"rows" | "fringe"} Method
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
 * @property {number} seconds
 * @property {number} played When it last changed, in milliseconds since 1970.
 */

export const isGoal = matching(/^(last|first|snail|\d[\d,/]+)$/);
export const isMetric = oneOf("steps", "moves");
export const isPath = matching(/^[LRUD\d]*$/);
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
  seconds: isAmount,
  played: isAmount,
});

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
/** @type {(game: Game) => boolean} */
export const hasMoves = ({ path, redo }) => Boolean(path || redo);

/** @type {(game: Game) => string} */
const nameOf = ({ id }) => `game:${id}`;
/** @type {(one: Game, other: Game) => boolean} */
const isSamePlay = (one, other) => one.path === other.path && one.redo === other.redo && one.ranked === other.ranked;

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
  if (isSolved) deleteGame(game);
  else if (hasMoves(game)) browserStore.write(nameOf(game), game);
  return game;
}

/** @param {Game} game */
export const deleteGame = (game) => browserStore.remove(nameOf(game));
/** @param {Game} game One that the engine refuses. */
export const setGameAside = (game) => browserStore.setAside(nameOf(game));
