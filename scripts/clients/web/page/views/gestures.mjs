// Taps, swipes and drags on a board's cells.

import { useState } from "preact/hooks";

/**
 * @typedef {{ tile: number, row: number, col: number }} Cell It counts from 1.
 *
 * @typedef {object} Handlers
 * @property {(cell: Cell) => void} [onTap]
 * @property {(cell: Cell, dir: string) => void} [onSwipe] Called as soon as the direction is clear.
 * @property {(tile: number, onto: number) => void} [onDrop]
 */

/** A pointer that goes further than this many pixels, or half a tile, is dragging. */
const DRAG = 16;
/** A click that comes this soon after a pointer is lifted belongs to that pointer. */
const CLICK_MILLISECONDS = 500;

/**
 * Gives the listeners for a cell's button. A tap is taken from the pointer, since a browser sends no click for
 * one that comes straight after a swipe, or while another finger is down.
 * @param {Handlers} handlers
 */
export function useGestures({ onTap, onSwipe, onDrop }) {
  const [pointers] = useState(() => ({
    /** @type {Map<number, { start: PointerEvent, isDrag: boolean }>} */
    down: new Map(),
    liftedAt: -Infinity,
  }));

  return (/** @type {Cell} */ cell) => ({
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      if (event.button) return;
      pointers.down.set(event.pointerId, { start: event, isDrag: false });
      /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
    },

    /** @param {PointerEvent} event */
    onPointerMove({ pointerId, clientX, clientY, target }) {
      const press = pointers.down.get(pointerId);
      if (!press || press.isDrag) return;
      const [x, y] = [clientX - press.start.clientX, clientY - press.start.clientY];
      press.isDrag = Math.hypot(x, y) > Math.min(DRAG, /** @type {Element} */ (target).clientWidth / 2);
      if (press.isDrag) onSwipe?.(cell, Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down");
    },

    /** @param {PointerEvent} event */
    onPointerUp({ pointerId, clientX, clientY, timeStamp }) {
      const press = pointers.down.get(pointerId);
      if (!press) return;
      pointers.down.delete(pointerId);
      pointers.liftedAt = timeStamp;
      const onto = document.elementFromPoint(clientX, clientY)?.getAttribute("data-tile");
      if (!press.isDrag) onTap?.(cell);
      else if (onto) onDrop?.(cell.tile, Number(onto));
    },

    /** @param {PointerEvent} event */
    onPointerCancel: ({ pointerId }) => pointers.down.delete(pointerId),

    /** @param {MouseEvent} event From a key, which gives no `detail`, or a screen reader. */
    onClick({ detail, timeStamp }) {
      if (!detail || timeStamp - pointers.liftedAt > CLICK_MILLISECONDS) onTap?.(cell);
    },
  });
}
