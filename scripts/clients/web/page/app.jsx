// The whole page.

import { Dialogs } from "./dialogs/dialogs.jsx";
import { announcement } from "./model/status.mjs";
import { walk } from "./model/walk.mjs";
import { warnings } from "./store/warnings.mjs";
import { Button } from "./views/controls.jsx";
import { GameView } from "./views/game.jsx";
import { WalkView } from "./views/walk.jsx";

export function App() {
  /** @param {string} text */
  const dismiss = (text) => (warnings.value = warnings.value.filter((other) => other !== text));
  return (
    <>
      <div class="warnings" role="alert">
        {warnings.value.map((text) => (
          <p key={text}>
            {text} <Button icon="close" label="Dismiss" look="quiet" onPress={() => dismiss(text)} />
          </p>
        ))}
      </div>
      {walk.value ? <WalkView walk={walk.value} /> : <GameView />}
      <p class="unseen" aria-live="polite">
        {announcement}
      </p>
      <Dialogs />
    </>
  );
}

/** @param {{ error: Error }} props */
export function Failure({ error }) {
  return (
    <main class="failure">
      <h1>The puzzle cannot start</h1>
      <p role="alert">{error.message}</p>
    </main>
  );
}
