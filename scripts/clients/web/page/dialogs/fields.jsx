// The choices that a dealt game and a board of one's own both have.

import { NAMED_GOALS } from "../model/engine.mjs";
import { LONGEST_SIDE } from "../model/reader.mjs";
import { goalWords } from "../model/words.mjs";
import { Choice } from "../views/controls.jsx";

const SIDES = Array.from({ length: LONGEST_SIDE - 1 }, (_, index) => index + 2);

/** @param {{ size: number[], onChoose: (size: number[]) => void }} props */
export function SizeFields({ size, onChoose }) {
  return (
    <div class="sides">
      {["Rows", "Columns"].map((name, axis) => (
        <label key={name}>
          <span>{name}</span>
          <select value={size[axis]} onChange={({ currentTarget }) => onChoose(size.with(axis, +currentTarget.value))}>
            {SIDES.map((side) => (
              <option key={side} value={side} children={side} />
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}

/** @param {{ goal: string, own?: string, onChoose: (goal: string) => void }} props */
export function GoalField({ goal, own = goal, onChoose }) {
  const goals = [...new Set([...NAMED_GOALS, own])];
  return <Choice legend="Goal" value={goal} options={goals.map((it) => [it, goalWords(it)])} onChoose={onChoose} />;
}

/**
 * @typedef {import("../model/engine.mjs").Metric} Metric
 * @param {{ metric: Metric, onChoose: (metric: Metric) => void }} props
 */
export function MetricField({ metric, onChoose }) {
  const notes = { steps: "Each tile that slides counts one.", moves: "A push of any number of tiles counts one." };
  /** @type {[Metric, string][]} */
  const options = [
    ["steps", "steps"],
    ["moves", "moves"],
  ];
  return <Choice legend="Count" value={metric} options={options} onChoose={onChoose} note={notes[metric]} />;
}
