// Reading what someone typed, pasted or put in a link. That text goes to `reader.rs`, and never into a command.

import bytes from "reader.wasm";

import { boardOf, sizeOf } from "./engine.mjs";
import { sizeWords } from "./words.mjs";

/** Beyond this, a tile is too small for a finger or a number. */
export const LONGEST_SIDE = 20;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * @param {string} text
 * @param {number[]} [likelySize] That of a flat list which is not square.
 * @returns {Promise<{ board: import("./engine.mjs").Board, goal?: string } | { problem: string }>}
 */
export async function readBoard(text, [rows, cols] = [0, 0]) {
  const input = new TextEncoder().encode(text);
  let answer = "";
  /** @type {Record<string, (address: number, length: number) => unknown>} */
  const host = {
    read: (into) => new Uint8Array(reader.memory.buffer).set(input, into),
    write: (from, length) => (answer = new TextDecoder().decode(new Uint8Array(reader.memory.buffer, from, length))),
  };
  const module = await (compiled ??= WebAssembly.compile(bytes));
  /** @type {any} */
  const reader = (await WebAssembly.instantiate(module, { host })).exports;
  // The advice about flags is for the command line.
  if (!reader.read_board(input.length, rows, cols)) return { problem: answer.replace(/;[^;]* --\w.*/, "") };

  const [tiles, goal] = answer.split(" ");
  const board = boardOf(tiles);
  if (Math.max(...sizeOf(board)) <= LONGEST_SIDE) return { board, goal };
  return {
    problem: `this board is ${sizeWords(sizeOf(board))}, and the page takes at most ${LONGEST_SIDE} rows and columns`,
  };
}
