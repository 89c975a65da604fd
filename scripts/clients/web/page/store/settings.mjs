// The player's choices, which outlast a game.

import { signal } from "@preact/signals";

import { isGoal, isMetric } from "./games.mjs";
import { browserStore, isAmount, listOf, oneOf, orNull, shaped } from "./store.mjs";

/**
 * @typedef {import("./records.mjs").Category & { depth: number | null }} Deal
 *
 * @typedef {object} Settings
 * @property {Deal} deal The kind of game that a visit begins with, if none is saved.
 * @property {import("./games.mjs").Method | null} method The one that is being learned.
 * @property {boolean} numbers Whether a picture has them too.
 * @property {number} pace Moves a second, when a path plays.
 */

/** @type {Settings} */
const DEFAULTS = {
  deal: { size: [4, 4], goal: "last", metric: "steps", depth: null },
  method: null,
  numbers: true,
  pace: 4,
};

const isSettings = shaped({
  deal: shaped({ size: listOf(isAmount), goal: isGoal, metric: isMetric, depth: orNull(isAmount) }),
  method: oneOf(null, "rows", "fringe"),
  numbers: oneOf(true, false),
  pace: isAmount,
});

/** @returns {Settings} */
const stored = () => browserStore.read("settings", isSettings) ?? DEFAULTS;

export const settings = signal(stored());

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  settings.value = { ...settings.value, ...changes };
  browserStore.write("settings", { ...stored(), ...changes });
}
