// Typing, pasting or arranging a board of one's own.

import { useEffect, useState } from "preact/hooks";

import { arrange, arrangeInOrder, draft, swapTiles, type } from "../model/draft.mjs";
import { boardText, goalName, sizeOf } from "../model/engine.mjs";
import { currentDeal, startGame } from "../model/play.mjs";
import { dialog } from "../model/status.mjs";
import { solve } from "../model/walk.mjs";
import { goalWords } from "../model/words.mjs";
import { Board } from "../views/board.jsx";
import { Button } from "../views/controls.jsx";
import { GoalField, MetricField, SizeFields } from "./fields.jsx";

export function Editor() {
  const [chosen, setChosen] = useState(/** @type {number | undefined} */ (undefined));
  const [metric, setMetric] = useState(draft.value?.metric ?? currentDeal().metric);
  useEffect(() => void (draft.value ?? arrangeInOrder(currentDeal().size, currentDeal().goal)), []);
  useEffect(() => setChosen(undefined), [draft.value?.text]);
  if (!draft.value) return null;
  const { text, board, goal, position, problem, isUnread } = draft.value;
  const isOff = Boolean(isUnread || problem || !position.solvable || position.solved);

  /** @type {(one: number, other: number) => void} */
  function swap(one, other) {
    setChosen(undefined);
    swapTiles(one, other);
  }

  function start() {
    startGame({ start: boardText(board), goal, metric });
    dialog.value = undefined;
  }

  function startAndSolve() {
    start();
    solve({ plays: false });
  }

  return (
    <>
      <div class="columns">
        <div>
          <SizeFields size={sizeOf(board)} onChoose={(size) => arrangeInOrder(size, "last")} />
          <Board
            label="Tiles to arrange"
            board={board}
            goal={position.goal}
            isPlain
            marks={chosen === undefined ? [] : [{ tile: chosen, kind: "chosen" }]}
            onTap={({ tile }) => (chosen === undefined ? setChosen(tile) : swap(chosen, tile))}
            onDrop={swap}
          />
          <p class="note">Tap two tiles to swap them, or drag one.</p>
        </div>
        <div>
          <label class="typed">
            <span>Or type or paste it. The gap is _ or 0</span>
            <textarea
              value={text}
              rows={Math.min(board.length, 6)}
              spellcheck={false}
              autocapitalize="off"
              autocomplete="off"
              aria-invalid={Boolean(problem)}
              aria-describedby="verdict"
              onInput={({ currentTarget }) => type(currentTarget.value)}
            />
          </label>
          <GoalField goal={goal} onChoose={(goal) => arrange(board, goal)} />
          <Button look="link" onPress={async () => arrange(board, await goalName(boardText(board)))}>
            Make this board the goal
          </Button>
          <MetricField metric={metric} onChoose={setMetric} />
        </div>
      </div>
      <footer>
        <div id="verdict" role="status">
          <Verdict {...draft.value} />
        </div>
        <Button isOff={isOff} onPress={start} children="Play it" />
        <Button isOff={isOff} look="primary" onPress={startAndSolve} children="Solve it" />
      </footer>
    </>
  );
}

/** @param {import("../model/draft.mjs").Draft} draft */
function Verdict({ board, position, reachable, problem }) {
  if (problem) return <p class="card bad">{problem}</p>;
  if (position.solved) return <p class="card">This is the goal. Set the tiles as they are on your puzzle.</p>;
  if (position.solvable) return <p class="card win">This board can be solved.</p>;
  const last = board.flat().length - 1;
  return (
    <div class="card bad">
      <p>
        <b>This board cannot be solved:</b> two tiles are probably swapped. If your puzzle really looks like this, lift
        out any two tiles and exchange them.
      </p>
      <Button look="link" onPress={() => swapTiles(last - 1, last)} children={`Swap ${last - 1} and ${last}`} />
      {reachable.slice(0, 1).map((goal) => (
        <Button key={goal} look="link" onPress={() => arrange(board, goal)} children={`Aim for “${goalWords(goal)}”`} />
      ))}
    </div>
  );
}
