// The menu behind More, and its small dialogs.

import { useState } from "preact/hooks";

import { GAME_KEYS, WALK_KEYS } from "../keys.mjs";
import { boardText } from "../model/engine.mjs";
import { linkTo } from "../model/link.mjs";
import { play, position, startAgain } from "../model/play.mjs";
import { dialog } from "../model/status.mjs";
import { kindWords, sizeWords, timeWords } from "../model/words.mjs";
import { choosePicture, picture, removePicture } from "../store/picture.mjs";
import { scores } from "../store/records.mjs";
import { changeSettings, settings } from "../store/settings.mjs";
import { Board, Tiles } from "../views/board.jsx";
import { Button, Choice } from "../views/controls.jsx";

/** @type {[import("../model/status.mjs").Dialog | undefined, string, string, (() => unknown)?][]} */
const ITEMS = [
  ["records", "Records", "Your best times and shortest wins"],
  ["picture", "Picture", "Play with a photo of your own"],
  ["share", "Share", "A link to this board"],
  ["goal", "The goal", "Where the tiles belong"],
  [undefined, "Start again", "The same board, as a new game", startAgain],
  ["help", "Help", "How to play, and the keys"],
];

export function More() {
  return (
    <div class="menu">
      {ITEMS.map(([opens, title, text, action]) => (
        <Button key={title} onPress={() => [action?.(), (dialog.value = opens)]}>
          <b>{title}</b> <small>{text}</small>
        </Button>
      ))}
    </div>
  );
}

export function Goal() {
  const { goal } = position.value;
  return <Board label="Goal" board={goal} goal={goal} />;
}

export function Records() {
  const all = scores();
  /** @type {(values: number[]) => number} */
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  return (
    <>
      {all.length === 0 ? (
        <p>You have no records yet.</p>
      ) : (
        <table class="figures" aria-label="Records">
          <thead>
            <tr>
              <th>Game</th>
              <th>Best time</th>
              <th>Fewest</th>
            </tr>
          </thead>
          <tbody>
            {all.map(({ best_seconds, best_length, latest, ...kind }) => (
              <tr key={JSON.stringify(kind)}>
                <th scope="row">
                  {sizeWords(kind.size)} <small>{kindWords(kind)}</small>
                </th>
                <td>
                  {timeWords(best_seconds, true)}{" "}
                  <small>mean {timeWords(mean(latest.map((it) => it.seconds)), true)}</small>
                </td>
                <td>
                  {best_length} <small>mean {mean(latest.map((it) => it.length)).toFixed(1)}</small>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="note">
        The first win of a fully mixed game counts, if you used no Hint, Solve or Review. A mean is of the latest ten.
      </p>
    </>
  );
}

export function Picture() {
  const [problem, setProblem] = useState("");
  const { goal } = position.value;
  /** @param {HTMLInputElement} input */
  async function onChoose(input) {
    const [file] = input.files ?? [];
    setProblem("");
    if (file) await choosePicture(file).catch(() => setProblem(`This browser cannot read ${file.name} as a picture.`));
    input.value = "";
  }
  return (
    <>
      <Tiles board={goal} goal={goal} />
      <p class={problem ? "card bad" : "note"} role="status">
        {problem || "The picture stays on this device, and serves every game."}
      </p>
      {picture.value && (
        <Choice
          legend="Numbers on the tiles"
          value={settings.value.numbers}
          options={[
            [true, "show"],
            [false, "hide"],
          ]}
          onChoose={(numbers) => changeSettings({ numbers })}
        />
      )}
      <footer>
        {picture.value && <Button onPress={removePicture} children="Remove it" />}
        <label class="button primary">
          Choose a picture
          <input
            class="unseen"
            type="file"
            accept="image/*"
            onChange={({ currentTarget }) => onChoose(currentTarget)}
          />
        </label>
      </footer>
    </>
  );
}

export function Share() {
  const { game } = play.value;
  const now = boardText(position.value.board);
  const [start, setStart] = useState(game.start);
  const [copied, setCopied] = useState({ link: "", outcome: "" });
  const link = linkTo({ ...game, start });
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setCopied({ link, outcome: "Copied." });
    } catch {
      setCopied({ link, outcome: "This browser does not let the page copy. Select the link, and copy it yourself." });
    }
  }
  const reach = location.protocol === "file:" ? "This page is on your disk, so the link works only here." : "";
  return (
    <>
      {now !== game.start && !position.value.solved && (
        <Choice
          legend="Board"
          value={start}
          options={[
            [game.start, "as it began"],
            [now, "as it is now"],
          ]}
          onChoose={setStart}
        />
      )}
      <label class="typed">
        <span>Link</span>
        <textarea readOnly rows={3} value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <p class="note" role="status">
        {copied.link === link ? copied.outcome : reach}
      </p>
      <footer>
        <Button look="primary" onPress={copy} children="Copy the link" />
      </footer>
    </>
  );
}

export function Help() {
  /** @type {(title: string, bindings: typeof GAME_KEYS) => import("preact").VNode} */
  const keys = (title, bindings) => (
    <table class="figures keys">
      <caption>{title}</caption>
      <tbody>
        {bindings.map(({ label, does }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{does}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
  return (
    <>
      <p>
        Tap or drag a tile that is in line with the gap, and it slides with all that are between. Tiles that are home
        turn green. The clock starts with your first move.
      </p>
      <p>Stuck on a real puzzle? Enter it under My board, and follow the solution one move at a time.</p>
      {keys("Keys in a game", GAME_KEYS)}
      {keys("In a solution or a review", WALK_KEYS)}
    </>
  );
}
