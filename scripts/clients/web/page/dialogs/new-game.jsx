// Choosing the size, difficulty, goal and metric of a game.

import { useState } from "preact/hooks";

import { NAMED_GOALS } from "../model/engine.mjs";
import { currentDeal, dealGame } from "../model/play.mjs";
import { dialog } from "../model/status.mjs";
import { sizeWords } from "../model/words.mjs";
import { changeSettings } from "../store/settings.mjs";
import { Button, Choice } from "../views/controls.jsx";
import { GoalField, MetricField, SizeFields } from "./fields.jsx";

const LEVELS = ["easy", "medium", "fully mixed"];

/**
 * How many steps from the goal each level is. A 2x2 has no board beyond six.
 * @param {number[]} size
 */
function depths([rows, cols]) {
  const cells = rows * cols;
  return [Math.min(cells, 10), cells === 4 ? 6 : Math.min(2 * cells, 24), null];
}

export function NewGame() {
  const [current] = useState(currentDeal);
  const [size, setSize] = useState(current.size);
  const [level, setLevel] = useState(Math.max(0, depths(size).indexOf(current.depth)));
  const [wanted, setGoal] = useState(current.goal);
  const [metric, setMetric] = useState(current.metric);
  const own = String(size) === String(current.size) ? current.goal : "last";
  const goal = NAMED_GOALS.includes(wanted) ? wanted : own;
  const depth = depths(size)[level];

  function start() {
    const deal = { size, goal, metric, depth };
    changeSettings({ deal });
    dealGame(deal);
    dialog.value = undefined;
  }

  return (
    <>
      <Choice
        legend="Size"
        value={size[0] === size[1] ? size[0] : 0}
        options={[3, 4, 5, 6].map((side) => [side, sizeWords([side, side])])}
        onChoose={(side) => setSize([side, side])}
      />
      <SizeFields size={size} onChoose={setSize} />
      <Choice
        legend="Difficulty"
        value={level}
        options={[...LEVELS.entries()]}
        onChoose={setLevel}
        note={depth ? `Exactly ${depth} steps from the goal.` : "Any board is as likely. A win can set a record."}
      />
      <GoalField goal={goal} own={own} onChoose={setGoal} />
      <MetricField metric={metric} onChoose={setMetric} />
      <footer>
        <Button look="primary" onPress={start} children="Start" />
      </footer>
    </>
  );
}
