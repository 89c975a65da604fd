// How the page words numbers, times, sizes, goals and moves.

/** @type {(number: number, plural: string) => string} */
export const counted = (number, plural) => `${number} ${number === 1 ? plural.slice(0, -1) : plural}`;
/** @type {(text: string) => string} */
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
/** @type {(size: number[]) => string} */
export const sizeWords = (size) => size.join("×");
/** @type {(goal: string) => string} */
export const goalWords = (goal) => ({ last: "gap last", first: "gap first", snail: "snail" })[goal] ?? "own goal";
/** @type {(move: import("./engine.mjs").Move) => string} */
export const moveWords = ({ tile, dir }) => `${tile} ${dir}`;

/**
 * As in 1:05, 1:05.3 or 1:00:05.
 * @param {number} seconds
 * @param {boolean} [hasTenths]
 */
export function timeWords(seconds, hasTenths) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const parts = hours ? [hours, minutes, whole % 60] : [minutes, whole % 60];
  const clock = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
  return hasTenths ? `${clock}.${Math.floor(seconds * 10) % 10}` : clock;
}

/**
 * As in "1–4" or "5, 9, 13".
 * @param {number[]} tiles
 */
export function tileWords(tiles) {
  const sorted = tiles.toSorted((one, other) => one - other);
  const isRun = sorted.length > 2 && sorted.every((tile, index) => tile === sorted[0] + index);
  return isRun ? `${sorted[0]}–${sorted.at(-1)}` : sorted.join(", ");
}

/**
 * As in "gap last, in steps".
 * @param {{ goal: string, metric: string }} kind
 */
export const kindWords = ({ goal, metric }) => `${goalWords(goal)}, in ${metric}`;
