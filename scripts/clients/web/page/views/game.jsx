// The screen of a game.

import { hint, hintOrFollow, method, placing } from "../model/coach.mjs";
import { sizeOf } from "../model/engine.mjs";
import {
  clock,
  dealGame,
  isPaused,
  isWon,
  move,
  play,
  position,
  redo,
  replaced,
  togglePause,
  undo,
} from "../model/play.mjs";
import { opens } from "../model/status.mjs";
import { review, solve } from "../model/walk.mjs";
import { counted, goalWords, sizeWords, tileWords, timeWords } from "../model/words.mjs";
import { hasMoves } from "../store/games.mjs";
import { Board, Tiles } from "./board.jsx";
import { Button, Icon, Title } from "./controls.jsx";
import { Status } from "./status.jsx";

const HAS_ROOM_FOR_TIPS = innerHeight >= 720;

export function GameView() {
  const { game } = play.value;
  const { board, goal, path, redo: undone, solved } = position.value;
  const [length, unit] = counted(position.value[game.metric], game.metric).split(" ");
  const welcome = `Put the tiles in order (${goalWords(game.goal)}). Tap or drag one that is in line with the gap.`;
  return (
    <main class="screen game">
      <header>
        <Title>slide</Title>
        <nav class="tools" aria-label="Main">
          <Button icon="learn" look={method.value ? "on" : ""} onPress={opens("learn")} children="Learn" />
          <Button icon="edit" onPress={opens("editor")} children="My board" />
          <Button icon="games" onPress={opens("games")} children="Games" />
          <Button icon="more" onPress={opens("more")} children="More" />
        </nav>
      </header>
      <div class="bar">
        <Button id="kind" label={`${sizeWords(sizeOf(board))}: choose another kind of game`} onPress={opens("new")}>
          {sizeWords(sizeOf(board))}
          <Icon name="open" />
        </Button>
        <Button look={solved ? "primary" : ""} onPress={dealGame} children="New" />
        <span id="count">
          <b>{length}</b> {unit}
        </span>
        <Clock />
      </div>
      <GameBoard />
      <div class="panel">
        <div aria-live="polite">{isWon.value ? <Win /> : <Stage />}</div>
        <Status idle={hasMoves(game) || solved || method.value ? "" : welcome} />
        <figure class="goal" aria-hidden="true">
          <Tiles board={goal} goal={goal} placing={placing.value} />
          <figcaption>The goal</figcaption>
        </figure>
      </div>
      <div class="tools actions" role="group" aria-label="Actions">
        <Button icon="undo" isOff={!path && !replaced.value.length} onPress={undo} children="Undo" />
        <Button icon="redo" isOff={!undone} onPress={redo} children="Redo" />
        <Button id="hint" icon="hint" look={hint.value && "on"} onPress={hintOrFollow}>
          {hint.value ? "Do it" : "Hint"}
        </Button>
        <Button icon="solve" onPress={() => solve({ plays: true })} children="Solve" />
        <Button icon="review" look={isWon.value ? "on" : ""} onPress={review} children="Review" />
      </div>
    </main>
  );
}

function Clock() {
  const time = timeWords(clock.shown.value);
  const [icon, verb] = isPaused.value
    ? /** @type {const} */ (["play", "Go on"])
    : /** @type {const} */ (["pause", "Pause"]);
  return (
    <Button id="clock" look="quiet" icon={icon} label={`${verb} at ${time}`} onPress={togglePause} children={time} />
  );
}

function GameBoard() {
  const { board, goal, movable } = position.value;
  if (isPaused.value) {
    return (
      <div class="paused">
        <p>Paused</p>
        <Button icon="play" look="primary" onPress={togglePause} children="Go on" />
      </div>
    );
  }
  return (
    <Board
      label="Board"
      board={board}
      goal={goal}
      marks={hint.value && [{ ...hint.value, kind: "next" }]}
      placing={placing.value}
      tabStops={movable}
      onTap={({ row, col }) => move(`${row} ${col}`)}
      onSwipe={({ row, col }, dir) => move(`${row} ${col} ${dir}`)}
    />
  );
}

function Win() {
  const { game, remark } = play.value;
  const length = counted(position.value[game.metric], game.metric);
  const isHelped = game.solver_moves.length > 0;
  return (
    <div class="card win">
      <h2>{isHelped ? "Solved, with the solver’s help" : "Solved. Well done!"}</h2>
      <p>
        <b>{length}</b> in <b>{timeWords(game.seconds, true)}</b>. {remark}
      </p>
    </div>
  );
}

function Stage() {
  const tiles = placing.value;
  if (!tiles.length) return null;
  const { goal } = position.value;
  const rows = goal.filter((row) => row.some((tile) => tiles.includes(tile))).length;
  const cols = goal[0].filter((_, col) => goal.some((row) => tiles.includes(row[col]))).length;
  const pair = "put one where the other belongs, bring the other next to it, and roll both in.";
  const line = tiles.length > 2 ? `One by one, but the last two together: ${pair}` : `They go in together: ${pair}`;
  return (
    <details class="card stage" open={HAS_ROOM_FOR_TIPS}>
      <summary>
        <h2>Bring home {tileWords(tiles)}</h2>
      </summary>
      <p>{rows > 1 && cols > 1 ? "Turn the last three round the gap until they are in place." : line}</p>
    </details>
  );
}
