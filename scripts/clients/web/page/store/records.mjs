// The best time, the shortest win and the latest wins, for each size, goal and metric.

import { isGoal, isMetric } from "./games.mjs";
import { browserStore, isAmount, listOf, shaped } from "./store.mjs";

/**
 * @typedef {{ size: number[], goal: string, metric: import("./games.mjs").Metric }} Category
 * @typedef {{ seconds: number, length: number }} Win
 * @typedef {Category & { best_seconds: number, best_length: number, latest: Win[] }} Score
 */

/** The means are over this many wins. */
const LATEST = 10;

const isScore = shaped({
  size: listOf(isAmount),
  goal: isGoal,
  metric: isMetric,
  best_seconds: isAmount,
  best_length: isAmount,
  latest: listOf(shaped({ seconds: isAmount, length: isAmount })),
});

/** @returns {Score[]} The smallest size first. */
export const scores = () => browserStore.read("records", shaped({ scores: listOf(isScore) }))?.scores ?? [];

/**
 * Adds a win to what is stored now, which another tab may have changed. Gives the category's score before it.
 * @param {Category} category
 * @param {Win} win
 */
export function addWin(category, win) {
  const key = (/** @type {Category} */ { size, goal, metric }) => `${size} ${goal} ${metric}`;
  const cells = (/** @type {Category} */ { size }) => size[0] * size[1];
  const all = scores();
  const before = all.find((score) => key(score) === key(category));
  const after = {
    ...category,
    best_seconds: Math.min(win.seconds, before?.best_seconds ?? Infinity),
    best_length: Math.min(win.length, before?.best_length ?? Infinity),
    latest: [...(before?.latest ?? []), win].slice(-LATEST),
  };
  const updated = [...all.filter((score) => score !== before), after];
  browserStore.write("records", { scores: updated.sort((one, other) => cells(one) - cells(other)) });
  return before;
}
