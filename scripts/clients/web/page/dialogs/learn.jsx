// Choosing a method to learn.

import { method } from "../model/coach.mjs";
import { dialog } from "../model/status.mjs";
import { changeSettings } from "../store/settings.mjs";
import { Button } from "../views/controls.jsx";

/** @type {[import("../model/engine.mjs").Method, string, string][]} */
const METHODS = [
  ["rows", "Row by row", "One row after another, and the last two rows column by column. The easiest to learn."],
  ["fringe", "Row and column", "A row and a column in turn, so that what is left stays square. Speed-solvers use it."],
];

export function Learn() {
  /** @param {import("../model/engine.mjs").Method | null} chosen */
  function choose(chosen) {
    changeSettings({ method: chosen });
    dialog.value = undefined;
  }
  return (
    <>
      <p>
        You can solve any board by bringing home a few tiles at a time, and then leaving them alone. Choose a method:
        the tiles of each stage are marked, and Hint and Solve keep to it.
      </p>
      <div class="menu">
        {METHODS.map(([name, title, text]) => (
          <Button key={name} look={method.value === name ? "on" : ""} onPress={() => choose(name)}>
            <b>{title}</b> <small>{text}</small>
          </Button>
        ))}
        {method.value && <Button onPress={() => choose(null)} children={<b>Stop learning</b>} />}
      </div>
    </>
  );
}
