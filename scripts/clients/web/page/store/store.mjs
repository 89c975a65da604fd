// Versioned JSON in the browser's storage. What cannot be written is held in memory, and tried again.

import { warn } from "./warnings.mjs";

const VERSION = 1;
const PREFIX = "slide:";

/** @typedef {(value: any) => boolean} Check */

/** @type {(fields: Record<string, Check>) => Check} */
export const shaped = (fields) => (value) => Object.entries(fields).every(([name, check]) => check(value?.[name]));
/** @type {(check: Check) => Check} */
export const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(...values: unknown[]) => Check} */
export const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(check: Check) => Check} */
export const orNull = (check) => (value) => value === null || check(value);
/** @type {(pattern: RegExp) => Check} */
export const matching = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {Check} */
export const isAmount = (value) => Number.isFinite(value) && value >= 0;

class Store {
  #open;
  /** @type {Map<string, string>} */
  #unwritten = new Map();

  /** @param {() => Storage} open It throws where storage is refused. */
  constructor(open) {
    this.#open = open;
  }

  /** @param {string} kind What the names start with. */
  names(kind) {
    const keys = [...this.#unwritten.keys(), ...(this.#use(Object.keys) ?? [])];
    return [...new Set(keys)].filter((key) => key.startsWith(PREFIX + kind)).map((key) => key.slice(PREFIX.length));
  }

  /**
   * The fields under a name, unless they are missing, damaged or from a later release.
   * @param {string} name
   * @param {Check} check
   * @returns {any}
   */
  read(name, check) {
    const text = this.#text(PREFIX + name);
    if (!text) return;
    const { version, ...fields } = parse(text);
    if (version === VERSION && check(fields)) return fields;
    if (version > VERSION) warn("Something here was saved by a later version of this page. It is left as it is.");
    else this.setAside(name);
  }

  /**
   * @param {string} name
   * @param {object} fields
   */
  write(name, fields) {
    this.#unwritten.set(PREFIX + name, JSON.stringify({ version: VERSION, ...fields }));
    for (const [key, text] of this.#unwritten) {
      this.#use((storage) => {
        if (parse(storage.getItem(key)).version > VERSION) return;
        storage.setItem(key, text);
        this.#unwritten.delete(key);
      });
    }
  }

  /** @param {string} name */
  remove(name) {
    this.#unwritten.delete(PREFIX + name);
    this.#use((storage) => storage.removeItem(PREFIX + name));
  }

  /**
   * Moves what is damaged to a key that nothing reads.
   * @param {string} name
   */
  setAside(name) {
    const text = this.#text(PREFIX + name);
    if (!text) return;
    this.#use((storage) => {
      storage.setItem(`${PREFIX}aside:${name}:${Date.now()}`, text);
      this.remove(name);
    });
    warn("Something that was saved here is damaged, and has been set aside.");
  }

  /** @param {string} key */
  #text(key) {
    return this.#unwritten.get(key) ?? this.#use((storage) => storage.getItem(key));
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} action
   */
  #use(action) {
    try {
      return action(this.#open());
    } catch (error) {
      warn(
        error instanceof DOMException && error.name === "QuotaExceededError"
          ? "This browser’s storage is full, so nothing new is kept. Delete a game or the picture to make room."
          : "This browser refuses storage, so games and records last only while the page is open.",
      );
    }
  }
}

/** @param {string | null} text */
function parse(text) {
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

/** Shared by every tab, and kept for good. */
export const browserStore = new Store(() => localStorage);
/** This tab's own, which outlasts a reload. */
export const tabStore = new Store(() => sessionStorage);
