// A board: tiles for the eye, and over them a table of buttons for the pointer, the keys and a screen reader.

import { sizeOf } from "../model/engine.mjs";
import { picture, pictureAddress } from "../store/picture.mjs";
import { settings } from "../store/settings.mjs";
import { Icon } from "./controls.jsx";
import { useGestures } from "./gestures.mjs";

/**
 * @typedef {{ tile: number, dir?: string, kind: "next" | "mistake" | "better" | "chosen" }} Mark
 * @typedef {import("./gestures.mjs").Cell} Cell
 * @typedef {import("./gestures.mjs").Handlers} Handlers
 *
 * @typedef {object} Look
 * @property {import("../model/engine.mjs").Board} board
 * @property {import("../model/engine.mjs").Board} goal
 * @property {Mark[]} [marks]
 * @property {number[]} [placing] The tiles of the present stage.
 * @property {boolean} [isPlain] Whether it has numbers in place of any picture.
 */

/** How much longer than wide a picture may make a tile. The rest of it is cut off. */
const MOST_STRETCH = 1.5;

/**
 * The board as a drawing only.
 * @param {Look & { children?: import("preact").ComponentChildren }} props
 */
export function Tiles({ board, goal, marks = [], placing = [], isPlain, children }) {
  const [rows, cols] = sizeOf(board);
  const [cells, homes] = [board.flat(), goal.flat()];
  const shown = isPlain ? undefined : picture.value;
  const stretch = Math.max(1 / MOST_STRETCH, Math.min(MOST_STRETCH, ((shown?.aspect ?? cols / rows) * rows) / cols));
  const style = {
    "--rows": rows,
    "--cols": cols,
    "--aspect": (stretch * cols) / rows,
    "--picture": shown && `url(${pictureAddress.value})`,
    "--picture-aspect": shown?.aspect,
  };
  const isWhole = shown && String(cells) === String(homes);
  const look = { pictured: shown, unnumbered: shown && (isWhole || !settings.value.numbers), whole: isWhole };

  /** @param {number} tile */
  function draw(tile) {
    const [cell, home] = [cells.indexOf(tile), homes.indexOf(tile)];
    const mark = marks.find((it) => it.tile === tile);
    const place = {
      "--row": Math.floor(cell / cols),
      "--col": cell % cols,
      "--home-row": Math.floor(home / cols),
      "--home-col": home % cols,
    };
    const kinds = { tile: true, gap: !tile, home: tile && cell === home, placing: placing.includes(tile) };
    return (
      <div key={tile} class={`${classes(kinds)} ${mark?.kind ?? ""}`} style={place}>
        {tile > 0 && <span>{tile}</span>}
        {mark?.dir && <i class={mark.dir} children={<Icon name={mark.dir} />} />}
      </div>
    );
  }

  return (
    <div class="frame">
      <div class={`board ${classes(look)}`} style={style}>
        <div key={`${rows}x${cols}`} class="tiles" aria-hidden="true">
          {cells.map((_, tile) => draw(tile))}
        </div>
        {children}
      </div>
    </div>
  );
}

/** @param {Record<string, unknown>} conditions */
const classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");

/** @param {Look & Handlers & { label: string, tabStops?: number[] }} props */
export function Board({ label, tabStops, onTap, onSwipe, onDrop, ...look }) {
  const gestures = useGestures({ onTap, onSwipe, onDrop });
  /** @param {Cell} cell */
  function describe({ tile, row, col }) {
    const states = [
      tile > 0 && look.goal[row - 1][col - 1] === tile && "home",
      look.placing?.includes(tile) && "in this stage",
      look.marks?.some((it) => it.tile === tile && it.kind === "chosen") && "chosen",
    ];
    return [tile || "gap", ...states.filter(Boolean)].join(", ");
  }

  /** @param {Cell} cell */
  const button = (cell) => (
    <button
      type="button"
      data-tile={cell.tile}
      aria-label={describe(cell)}
      tabIndex={!tabStops || tabStops.includes(cell.tile) ? 0 : -1}
      {...gestures(cell)}
    />
  );

  /** @param {Cell} cell */
  const content = (cell) => (onTap ? button(cell) : <span class="unseen">{describe(cell)}</span>);
  return (
    <Tiles {...look}>
      <table aria-label={label}>
        <tbody>
          {look.board.map((tiles, row) => (
            <tr key={row}>
              {tiles.map((tile, col) => (
                <td key={col}>{content({ tile, row: row + 1, col: col + 1 })}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Tiles>
  );
}
