// The line that tells the player what is going on.

import { message, progress, stopSearch } from "../model/status.mjs";
import { Button } from "./controls.jsx";

/** @param {{ idle?: string }} props What it says when there is no news. */
export function Status({ idle }) {
  return (
    <div class="status">
      <p role="status">{progress.value || message.value || idle}</p>
      {progress.value && <Button onPress={stopSearch}>Stop</Button>}
    </div>
  );
}
