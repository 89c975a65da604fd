// A game in a page. Every rule is the engine's: this sends commands, and shows the replies.

import { Slide, SlideError } from "slide-puzzle";

import { BoardView } from "./board.mjs";

/** @typedef {(signal: AbortSignal) => Promise<string>} Action It gives a sentence to show. */

const element = (/** @type {string} */ id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));
const say = (/** @type {string} */ text) => (element("status").textContent = text);
/** @type {(number: number, noun: string) => string} */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const engine = new Slide();
const view = new BoardView(element("board"), (what) => act(() => change(`move ${what}`)));
let running = new AbortController();

/**
 * Whatever the player does first stops the search or the solution that is running.
 * @param {Action} action
 */
async function act(action) {
  running.abort();
  const { signal } = (running = new AbortController());
  const sentence = await action(signal).catch(explain);
  if (signal.aborted) return;
  say(sentence);
  element("stop").disabled = true;
}

/** @param {Error} error */
function explain(error) {
  if (!(error instanceof SlideError)) return error.message;
  if (error.code === "illegal-move") return "Only tiles in line with the gap can slide, and only towards it.";
  return error.message.replace(/^\S+ (.)(.*)/, (_, first, rest) => `${first.toUpperCase()}${rest}.`);
}

/**
 * Sends a command that changes the game, and draws the result.
 * @param {string} command
 */
async function change(command) {
  const [, state] = await Promise.all([engine.send(command), engine.send("state")]);
  view.draw(state);
  element("count").textContent = count(state.steps, "step");
  return state.solved ? `Solved in ${count(state.steps, "step")}!` : "";
}

/**
 * @param {string} command
 * @param {AbortSignal} signal
 */
async function search(command, signal) {
  say("Thinking…");
  element("stop").disabled = false;
  const reply = await engine.send(command, {
    signal,
    onProgress({ building, length, bound }) {
      if (signal.aborted) return;
      if (building !== undefined) say(`Building tables: ${building}%`);
      else if (length !== undefined) say(`Thinking… It takes ${bound} to ${length} steps.`);
    },
  });
  signal.throwIfAborted();
  return reply;
}

/** @type {Record<string, Action>} What each button does. */
const actions = {
  async new() {
    await change(`new ${element("size").value}`);
    return "Put the tiles in order, with the gap last. Tap a tile, or swipe.";
  },

  undo: () => change("undo"),

  async hint(signal) {
    const { tile, dir, steps, optimal } = await search("hint", signal);
    view.point(tile);
    return `Slide ${tile} ${dir}. ${optimal ? "Exactly" : "At most"} ${count(steps, "step")} to go.`;
  },

  async solve(signal) {
    const { path, steps, optimal } = await search("solve by=number", signal);
    if (steps === 0) return "The board is solved already.";
    const found = `${optimal ? "a shortest" : "a short"} path, of ${count(steps, "step")}`;
    say(`Playing ${found}…`);
    for (const tile of path.split(",")) {
      signal.throwIfAborted();
      await change(`move ${tile}`);
      await new Promise((resolve) => setTimeout(resolve, Math.min(160, 15_000 / steps)));
    }
    return `Solved by ${found}.`;
  },

  async review(signal) {
    const { steps, distance, left, wasted, mistakes, exact } = await search("review", signal);
    if (steps === 0) return "Make some moves first, and they will be judged.";
    const about = exact ? "" : "about ";
    const listed = mistakes.slice(0, 8).join(", ") + (mistakes.length > 8 ? ", …" : "");
    return [
      `The start was ${about}${count(distance, "step")} from the goal.`,
      `You made ${steps} and wasted ${about}${wasted}, with ${about}${left} to go.`,
      listed && `Moves that lost ground: ${listed}`,
    ].join(" ");
  },

  stop: async () => "Stopped.",
};

for (const [id, action] of Object.entries(actions)) element(id).onclick = () => act(action);
element("size").onchange = () => {
  // Or the arrows would go on changing the size.
  element("size").blur();
  act(actions.new);
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === element("size")) return;
  const direction = event.key.match(/^Arrow(\w+)/)?.[1];
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (direction) act(() => change(`move ${direction}`));
  else if (button instanceof HTMLElement) button.click();
  else return;
  event.preventDefault();
};
act(actions.new);
