// The keyboard: what each key does, and how Help tells it.

import { hintOrFollow } from "./model/coach.mjs";
import { dealGame, move, redo, togglePause, undo } from "./model/play.mjs";
import { dialog, opens, stopSearch } from "./model/status.mjs";
import { at, closeWalk, goTo, goToMistake, review, solve, togglePlaying, walk } from "./model/walk.mjs";

/** @typedef {{ label: string, does: string, actions: Record<string, () => unknown> }} Binding */

/** @type {(label: string, does: string, action: () => unknown) => Binding} */
const key = (label, does, action) => ({ label, does, actions: { [label.toLowerCase()]: action } });

function hint() {
  // So that Enter makes the move.
  document.getElementById("hint")?.focus();
  hintOrFollow();
}

/** @type {Binding[]} */
export const GAME_KEYS = [
  {
    label: "Arrows",
    does: "Slide a tile",
    actions: Object.fromEntries(["left", "right", "up", "down"].map((dir) => [`arrow${dir}`, () => move(dir)])),
  },
  { label: "U, Ctrl+Z", does: "Undo", actions: { u: undo, "ctrl+z": undo } },
  { label: "D, Ctrl+Y", does: "Redo", actions: { d: redo, "ctrl+y": redo, "ctrl+shift+z": redo } },
  key("H", "Hint. Again, or Enter, makes its move", hint),
  key("S", "Solve", () => solve({ plays: true })),
  key("R", "Review", review),
  key("T", "Learn a method", opens("learn")),
  key("N", "New game", () => dealGame()),
  key("P", "Pause", togglePause),
  key("G", "Show the goal", opens("goal")),
  key("L", "List your games", opens("games")),
  key("?", "Help", opens("help")),
  { label: "Esc", does: "Stop thinking", actions: { escape: stopSearch } },
];

/** @type {Binding[]} */
export const WALK_KEYS = [
  {
    label: "Left, Right",
    does: "A move back or on",
    actions: { arrowleft: () => goTo(at.value - 1), arrowright: () => goTo(at.value + 1) },
  },
  { label: "Home, End", does: "The first or last board", actions: { home: () => goTo(0), end: () => goTo(Infinity) } },
  { label: "P, Space", does: "Play or pause", actions: { p: togglePlaying, " ": togglePlaying } },
  key("M", "The next mistake", goToMistake),
  { label: "Esc", does: "Back to the game", actions: { escape: closeWalk } },
];

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const name = event.key.toLowerCase();
  const focus = /** @type {Element} */ (event.target).localName;
  const isForControl = (focus === "input" && /^(arrow|home|end)/.test(name)) || (focus === "button" && name === " ");
  if (dialog.value || event.altKey || isForControl) return;
  const chord = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}${name}` : name;
  const action = (walk.value ? WALK_KEYS : GAME_KEYS).map(({ actions }) => actions[chord]).find(Boolean);
  if (!action) return;
  event.preventDefault();
  action();
}
