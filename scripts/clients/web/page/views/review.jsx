// The verdict on a game: its length beside the best, its mistakes, and each stage beside its par.

import { play } from "../model/play.mjs";
import { counted, tileWords } from "../model/words.mjs";

/** @param {{ review: import("../model/walk.mjs").Review }} props */
export function ReviewSummary({ review: { reply, mistakes, solverLength, stages } }) {
  const { metric } = play.value.game;
  const { exact, solved, distance, left } = reply;
  const made = <b>{counted(reply[metric] - solverLength, metric)}</b>;
  const found = mistakes.length ? `${mistakes.length} of your moves lost ground.` : "None of your moves lost ground.";
  const unproved =
    "This board is too hard for every move to be judged in a few seconds, so only the mistakes that are " +
    `certain are marked: ${mistakes.length || "none"}. The stages show where the rest went.`;
  return (
    <div class="summary">
      <p>
        You made {made}
        {solverLength > 0 && `, and the solver ${solverLength}`}
        {!solved && `, with ${exact ? "" : "at most "}${left} to go`}. The {exact ? "shortest" : "best known"} way from the
        start takes <b>{distance}</b>. {exact ? found : unproved}
      </p>
      {stages.length > 0 && (
        <table class="figures" aria-label="Stages">
          <thead>
            <tr>
              <th>Stage</th>
              <th>Took</th>
              <th>Par: the least it needed</th>
            </tr>
          </thead>
          <tbody>
            {stages.map(({ tiles, length, par, first, isProved, isFinished }) => (
              <tr key={first}>
                <th scope="row">Tiles {tileWords(tiles)}</th>
                <td>{isFinished ? length : `${length} so far`}</td>
                <td>{isProved ? par : `≤ ${par}`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
