// Links that carry a board, as in #board=1,2,3/4,5,6/0,7,8&goal=snail&metric=moves.

import { warn } from "../store/warnings.mjs";
import { draft, draftOf } from "./draft.mjs";
import { NAMED_GOALS, boardText, goalName } from "./engine.mjs";
import { startGame } from "./play.mjs";
import { readBoard } from "./reader.mjs";
import { dialog } from "./status.mjs";

/** @param {{ start: string, goal: string, metric: string }} game */
export function linkTo({ start, goal, metric }) {
  const fields = [`board=${start}`, goal !== "last" && `goal=${goal}`, metric !== "steps" && `metric=${metric}`];
  return new URL(`#${fields.filter(Boolean).join("&")}`, location.href).href;
}

/** @param {string} text */
async function readGoal(text) {
  if (NAMED_GOALS.includes(text)) return text;
  const read = await readBoard(text);
  return "board" in read ? boardText(read.board) : undefined;
}

/** Starts the game of the page's address, if it has one. A board that cannot be played opens in the editor. */
export async function followLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [text, metric] = [fields.get("board"), fields.get("metric") ?? "steps"];
  if (text === null) return;
  // A reload is to go on with the game, and not to start it again.
  history.replaceState(null, "", location.href.split("#")[0]);
  const goal = await readGoal(fields.get("goal") ?? "last");
  if (!goal) return warn("The link’s goal is not last, first, snail or a board, so the link was not opened.");
  if (metric !== "steps" && metric !== "moves") {
    return warn("The link’s metric is not steps or moves, so the link was not opened.");
  }
  const found = await draftOf(text, goal);
  if (!found.problem && found.goal !== goal && goal !== "last") {
    return warn("The link’s goal does not fit its board, so the link was not opened.");
  }

  /** @type {import("./draft.mjs").Draft} */
  const game = { ...found, goal: await goalName(found.goal), metric };
  if (found.problem || !found.position.solvable) return void ([draft.value, dialog.value] = [game, "editor"]);
  dialog.value = undefined;
  await startGame({ start: boardText(game.board), goal: game.goal, metric });
}
