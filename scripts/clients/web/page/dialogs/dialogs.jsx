// The one dialog element, and what it can hold.

import { useLayoutEffect, useRef } from "preact/hooks";

import { dialog } from "../model/status.mjs";
import { Button } from "../views/controls.jsx";
import { Editor } from "./editor.jsx";
import { Games } from "./games.jsx";
import { Learn } from "./learn.jsx";
import { Goal, Help, More, Picture, Records, Share } from "./more.jsx";
import { NewGame } from "./new-game.jsx";

/** @type {Record<import("../model/status.mjs").Dialog, [string, import("preact").FunctionComponent]>} */
const DIALOGS = {
  new: ["New game", NewGame],
  editor: ["My board", Editor],
  games: ["Your games", Games],
  learn: ["Learn by stages", Learn],
  more: ["More", More],
  records: ["Records", Records],
  picture: ["Picture", Picture],
  share: ["Share", Share],
  goal: ["The goal", Goal],
  help: ["Help", Help],
};

export function Dialogs() {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const name = dialog.value;
  useLayoutEffect(() => {
    element.current?.close();
    if (name) element.current?.showModal();
  }, [name]);
  const close = () => (dialog.value = undefined);
  const [title, Content] = name ? DIALOGS[name] : [];
  return (
    <dialog
      ref={element}
      class={name}
      aria-labelledby="dialog-title"
      onCancel={close}
      // Only the backdrop belongs to the element itself.
      onPointerDown={({ target }) => target === element.current && close()}
    >
      {Content && (
        <div class="sheet" key={name}>
          <header>
            <h2 id="dialog-title">{title}</h2>
            <Button icon="close" look="quiet" label="Close" onPress={close} />
          </header>
          <Content />
        </div>
      )}
    </dialog>
  );
}
