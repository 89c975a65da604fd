// The verdict on a game: its length beside the best, its mistakes, and each stage beside its par.

import { play } from "../model/play.mjs";
import { counted, tileWords } from "../model/words.mjs";

/** @param {{ review: import("../model/walk.mjs").Review }} props */
export function ReviewSummary({ review: { reply, mistakes, solverLength, stages } }) {
  const { metric } = play.value.game;
  const { exact, solved, distance, left, wasted } = reply;
  const about = exact ? "" : "about ";
  const found = mistakes.length ? counted(mistakes.length, "mistakes") : "no mistake";
  return (
    <div class="summary">
      <p>
        You made <b>{counted(reply[metric] - solverLength, metric)}</b>
        {solverLength > 0 && `, and the solver ${solverLength}`}
        {!solved && `, with ${about}${left} to go`}. The {exact ? "shortest" : "best known"} way takes <b>{distance}</b>
        {solved && wasted > 0 && `, so ${about}${wasted} ${wasted === 1 ? "was" : "were"} wasted`}.{" "}
        {exact
          ? `${mistakes.length > 1 ? "There were" : "There was"} ${found}.`
          : `This board is too hard for every move to be judged: ${found} could be proved.`}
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
