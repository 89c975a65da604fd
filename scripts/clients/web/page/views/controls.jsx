// Icons, buttons, titles and choices.

import { useEffect, useRef } from "preact/hooks";

/** Strokes on a grid of 24. */
const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  solve: "M6 21V4h13l-3 4.5 3 4.5H6",
  review: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5 21 21",
  learn: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  edit: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  games: "M4 8h16v12H4zM7 4h10M10 12h4",
  more: "M4 7h16M4 12h16M4 17h16",
  pause: "M8 5v14M16 5v14",
  play: "m7 4 13 8-13 8z",
  first: "M6 5v14M18 5l-8 7 8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  open: "m7 10 5 5 5-5",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "m6 6 12 12M18 6 6 18",
  left: "M19 12H5m6-6-6 6 6 6",
  right: "M5 12h14m-6-6 6 6-6 6",
  up: "M12 19V5m-6 6 6-6 6 6",
  down: "M12 5v14m-6-6 6 6 6-6",
};

/** @param {{ name: string }} props */
export function Icon({ name }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[/** @type {keyof typeof ICONS} */ (name)]} />
    </svg>
  );
}

/**
 * One that `isOff` keeps the focus, which a disabled button would drop.
 * @param {object} props
 * @param {() => unknown} props.onPress
 * @param {keyof typeof ICONS} [props.icon]
 * @param {string} [props.label] Its name, if it shows no words or too few.
 * @param {string} [props.look] Its class.
 * @param {string} [props.id]
 * @param {boolean} [props.isOff]
 * @param {import("preact").ComponentChildren} [props.children]
 */
export function Button({ onPress, icon, label, look, id, isOff, children }) {
  const attributes = { id, class: look, title: label, "aria-label": label, "aria-disabled": isOff || undefined };
  return (
    <button type="button" {...attributes} onClick={() => isOff || onPress()}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/**
 * A screen's title. It takes the focus, since whatever had that has just gone.
 * @param {{ children: string }} props
 */
export function Title({ children }) {
  const element = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useEffect(() => void (document.activeElement === document.body && element.current?.focus()), []);
  return <h1 ref={element} tabIndex={-1} children={children} />;
}

/**
 * A row of radio buttons.
 * @template T
 * @param {{ legend: string, value: T, options: [T, string][], onChoose: (value: T) => void, note?: string }} props
 */
export function Choice({ legend, value, options, onChoose, note }) {
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {options.map(([option, label]) => (
          <label key={label}>
            <input type="radio" name={legend} checked={option === value} onChange={() => onChoose(option)} />
            {label}
          </label>
        ))}
      </div>
      {note && <p class="note">{note}</p>}
    </fieldset>
  );
}
