// The screen of a solution or a review.

import { useComputed, useSignalEffect } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";

import { play, position } from "../model/play.mjs";
import { progress } from "../model/status.mjs";
import * as model from "../model/walk.mjs";
import { at, betterMove, goTo, isAtMistake, isPlaying } from "../model/walk.mjs";
import { counted, moveWords, tileWords } from "../model/words.mjs";
import { changeSettings, settings } from "../store/settings.mjs";
import { Board } from "./board.jsx";
import { Button, Icon, Title } from "./controls.jsx";
import { ReviewSummary } from "./review.jsx";
import { Status } from "./status.jsx";

/** @typedef {import("../model/walk.mjs").Walk} Walk */

/** Moves a second. */
const PACES = [0.2, 0.33, 0.5, 1, 2, 4, 8, 16, 32, 64];

/** @param {{ walk: Walk }} props */
export function WalkView({ walk }) {
  const { solution, review, moves } = walk;
  return (
    <main class="screen walk">
      <header>
        <Button icon="back" look="quiet" label="Back to the game" onPress={model.closeWalk} />
        <Title>{solution ? "Solution" : "Review"}</Title>
        <Button onPress={model.playOnFromHere}>Play from here</Button>
      </header>
      <WalkBoard walk={walk} />
      <Caption walk={walk} />
      <div class="panel" role="region" aria-label="Details" tabIndex={0}>
        {solution && <SolutionSummary solution={solution} length={moves.length} />}
        {review && <ReviewSummary review={review} />}
        <Status />
        {useMemo(
          () => (
            <MoveList walk={walk} />
          ),
          [walk],
        )}
      </div>
      <Transport length={moves.length} />
    </main>
  );
}

/** @param {{ walk: Walk }} props */
function WalkBoard({ walk: { boards, moves, solution } }) {
  /** @type {import("./board.jsx").Mark[]} */
  const marks = [];
  const next = moves[at.value];
  if (next) marks.push({ ...next, kind: isAtMistake.value ? "mistake" : "next" });
  if (betterMove.value) marks.push({ ...betterMove.value, kind: "better" });
  const placing = next && solution?.stages.findLast(({ first }) => first <= at.value)?.tiles;
  return <Board label="Board" board={boards[at.value]} goal={position.value.goal} marks={marks} placing={placing} />;
}

/** @param {{ walk: Walk }} props */
function Caption({ walk: { moves, solution, review } }) {
  const next = moves[at.value];
  function words() {
    if (!next) return solution || review?.reply.solved ? "Solved." : "This is where the game stands.";
    if (solution)
      return (
        <>
          Slide <b>{moveWords(next)}</b>
        </>
      );
    if (play.value.game.solver_moves.includes(at.value + 1))
      return (
        <>
          The solver slid <b>{moveWords(next)}</b>.
        </>
      );
    return (
      <>
        You slid <b class={isAtMistake.value ? "mistake" : ""}>{moveWords(next)}</b>.{" "}
        {betterMove.value && (
          <span>
            Better: <b>{moveWords(betterMove.value)}</b>.
          </span>
        )}
      </>
    );
  }
  return (
    <div class="caption">
      <p aria-live={isPlaying.value ? "off" : "polite"} aria-atomic="true">
        <small>{next ? `Move ${at.value + 1} of ${moves.length}` : `After ${counted(moves.length, "moves")}`}</small>{" "}
        {words()}
      </p>
      {Boolean(review?.mistakes.length) && <Button onPress={model.goToMistake}>Next mistake</Button>}
    </div>
  );
}

/** @param {{ solution: import("../model/walk.mjs").Solution, length: number }} props */
function SolutionSummary({ solution: { optimal, bound, stages }, length }) {
  const size = <b>{counted(length, play.value.game.metric)}</b>;
  if (optimal) return <p class="summary">{size}, and there is no shorter way.</p>;
  return (
    <p class="summary">
      {size}
      {stages.length ? ", stage by stage" : ""}. No way is shorter than {bound}.{" "}
      <Button look="link" isOff={Boolean(progress.value)} onPress={model.shorten}>
        {model.isMidway.value ? "Look for a shorter one from here" : "Look for a shorter one"}
      </Button>
    </p>
  );
}

/** @param {{ walk: Walk }} props */
function MoveList({ walk: { moves, solution, review } }) {
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [opening, hasWalked] = [at.peek(), useRef(false)];
  useSignalEffect(() => {
    const current = list.current?.querySelectorAll("button")[at.value];
    // The summary stays in view until the player walks on.
    if ((hasWalked.current ||= at.value !== opening)) current?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) current?.focus();
  });
  const groups = solution?.stages.length ? solution.stages : [{ tiles: [], first: 0, length: moves.length }];
  const [mistakes, bySolver] = [new Set(review?.mistakes), new Set(review ? play.peek().game.solver_moves : [])];
  /** @param {number} index */
  const kindOf = (index) => (mistakes.has(index) ? "mistake" : bySolver.has(index + 1) ? "solver" : undefined);
  return (
    <div class="moves" ref={list}>
      {groups.map(({ tiles, first, length }) => (
        <div key={first}>
          {tiles.length > 0 && (
            <h2>
              Tiles {tileWords(tiles)} <small>{counted(length, play.peek().game.metric)}</small>
            </h2>
          )}
          <ol aria-label="Moves" start={first + 1}>
            {moves.slice(first, first + length).map((move, offset) => (
              <MoveItem key={offset} move={move} index={first + offset} kind={kindOf(first + offset)} />
            ))}
          </ol>
        </div>
      ))}
    </div>
  );
}

/** @param {{ move: import("../model/engine.mjs").Move, index: number, kind?: string }} props */
function MoveItem({ move, index, kind }) {
  const isNext = useComputed(() => at.value === index).value;
  return (
    <li>
      <button
        type="button"
        class={kind}
        aria-label={[moveWords(move), kind].filter(Boolean).join(", ")}
        aria-current={isNext ? "step" : undefined}
        tabIndex={isNext ? 0 : -1}
        onClick={() => goTo(index)}
      >
        {move.tile}
        <Icon name={move.dir} />
      </button>
    </li>
  );
}

/** @param {{ length: number }} props */
function Transport({ length }) {
  const [isFirst, isLast, { pace }] = [at.value === 0, at.value === length, settings.value];
  const paceWords = pace < 1 ? `Every ${Math.round(1 / pace)} s` : `${pace} a second`;
  const [icon, label] = isPlaying.value
    ? /** @type {const} */ (["pause", "Pause"])
    : /** @type {const} */ (["play", "Play"]);
  return (
    <div class="transport" role="group" aria-label="Walk through">
      <label class="pace">
        <span>Pace</span>
        <input
          type="range"
          max={PACES.length - 1}
          value={PACES.indexOf(pace)}
          aria-valuetext={paceWords}
          onInput={({ currentTarget }) => changeSettings({ pace: PACES[currentTarget.valueAsNumber] })}
        />
        <span aria-hidden="true">{paceWords}</span>
      </label>
      <div class="tools actions">
        <Button icon="first" isOff={isFirst} onPress={() => goTo(0)} children="Start" />
        <Button icon="back" isOff={isFirst} onPress={() => goTo(at.value - 1)} children="Back" />
        <Button icon={icon} onPress={model.togglePlaying} children={label} />
        <Button icon="next" look="on" isOff={isLast} onPress={() => goTo(at.value + 1)} children="Next" />
        <Button icon="last" isOff={isLast} onPress={() => goTo(length)} children="End" />
      </div>
    </div>
  );
}
