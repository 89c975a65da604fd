// Warnings about what is kept or linked to. They last until they are dismissed.

import { signal } from "@preact/signals";

export const warnings = signal(/** @type {string[]} */ ([]));

const warned = new Set();

/** @param {string} text Shown only once. */
export function warn(text) {
  if (!warned.has(text)) warnings.value = [...warnings.peek(), text];
  warned.add(text);
}
