// The board on the page: it draws what the engine says, and reports taps and swipes.

/** A finger that goes further than this many pixels has swiped. */
const SWIPE = 24;

export class BoardView {
  #element;
  /** @type {HTMLButtonElement[]} Tile 1 first. */
  #tiles = [];

  /**
   * @param {HTMLElement} element
   * @param {(what: number | string) => void} onMove Hears a tile or a direction.
   */
  constructor(element, onMove) {
    this.#element = element;
    /** @type {PointerEvent | undefined} */
    let down;
    let hasSwiped = false;
    element.onpointerdown = (event) => ([down, hasSwiped] = [event, false]);
    element.onpointerup = (up) => {
      if (!down || up.pointerType === "mouse") return;
      const [x, y] = [up.clientX - down.clientX, up.clientY - down.clientY];
      hasSwiped = Math.hypot(x, y) > SWIPE;
      if (hasSwiped) onMove(Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down");
    };
    element.onclick = ({ target, detail }) => {
      // A click that comes from the keyboard has no `detail`.
      if (target instanceof HTMLButtonElement && !(hasSwiped && detail)) onMove(Number(target.textContent));
    };
  }

  /** @param {import("slide-puzzle").Reply} state The reply to `state`. */
  draw({ size: [rows, cols], board, goal, movable }) {
    this.#element.style.cssText = `--rows: ${rows}; --cols: ${cols}`;
    if (this.#tiles.length !== rows * cols - 1) {
      this.#tiles = Array.from({ length: rows * cols - 1 }, () => document.createElement("button"));
      this.#element.replaceChildren(...this.#tiles);
    }
    const homes = goal.flat();
    for (const [cell, number] of board.flat().entries()) {
      const tile = this.#tiles[number - 1];
      if (!tile) continue;
      tile.textContent = number;
      tile.style.cssText = `--row: ${Math.floor(cell / cols)}; --col: ${cell % cols}`;
      tile.className = homes[cell] === number ? "home" : "";
      tile.tabIndex = movable.includes(number) ? 0 : -1;
    }
  }

  /** @param {number} tile */
  point(tile) {
    this.#tiles[tile - 1].classList.add("hinted");
  }
}
