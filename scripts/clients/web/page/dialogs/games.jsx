// The saved games, to resume or delete.

import { useEffect, useState } from "preact/hooks";

import { isRefusal, positionOf, sizeOf } from "../model/engine.mjs";
import { play, resumeGame } from "../model/play.mjs";
import { dialog, report } from "../model/status.mjs";
import { counted, goalWords, sizeWords, timeWords } from "../model/words.mjs";
import { deleteGame, savedGames, setGameAside } from "../store/games.mjs";
import { Tiles } from "../views/board.jsx";
import { Button } from "../views/controls.jsx";

/** @typedef {Pick<import("../model/play.mjs").Play, "game" | "position">} Entry */

async function list() {
  /** @type {Entry[]} */
  const entries = [];
  for (const game of savedGames()) {
    try {
      entries.push({ game, position: await positionOf(game) });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      setGameAside(game);
    }
  }
  return entries;
}

export function Games() {
  const [entries, setEntries] = useState(/** @type {Entry[] | undefined} */ (undefined));
  const refresh = () => void list().then(setEntries, report);
  useEffect(() => {
    refresh();
    addEventListener("storage", refresh);
    return () => removeEventListener("storage", refresh);
  }, []);
  return (
    <>
      <p class="note">A game that you have begun stays in this browser until you win it or delete it.</p>
      {entries?.length === 0 && <p>You have no unfinished games.</p>}
      <ul class="saved">
        {entries?.map((entry) => (
          <SavedGame key={entry.game.id} {...entry} onDelete={refresh} />
        ))}
      </ul>
    </>
  );
}

/** @param {Entry & { onDelete: () => void }} props */
function SavedGame({ game, position, onDelete }) {
  const [isAsking, setAsking] = useState(false);
  const isCurrent = game.id === play.value.game.id;
  const name = `${sizeWords(sizeOf(position.board))}, ${goalWords(game.goal)}`;
  const played = new Date(game.played).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

  function resume() {
    if (game.path !== play.value.game.path || !isCurrent) resumeGame(game);
    dialog.value = undefined;
  }

  function remove() {
    deleteGame(game);
    onDelete();
  }

  return (
    <li>
      <Tiles board={position.board} goal={position.goal} isPlain />
      <p>
        <b>{name}</b>
        <span>{`${counted(position[game.metric], game.metric)} · ${timeWords(game.seconds)}`}</span>
        <small>{isAsking ? "Delete it for good?" : isCurrent ? "On the board now" : played}</small>
      </p>
      {isAsking ? (
        <Button look="danger" onPress={remove} children="Delete" />
      ) : (
        <Button onPress={resume} children="Resume" />
      )}
      <Button
        icon={isAsking ? "close" : "delete"}
        look="quiet"
        label={`${isAsking ? "Keep" : "Delete"} ${name}`}
        onPress={() => setAsking(!isAsking)}
      />
    </li>
  );
}
