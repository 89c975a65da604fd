// The picture that the tiles are cut from. It never leaves the browser.

import { computed, signal } from "@preact/signals";

import { browserStore, isAmount, matching, shaped } from "./store.mjs";

/** @typedef {{ url: string, aspect: number }} Picture */

/** Enough for a screen, and small enough to leave the storage to the games. */
const LONGEST_SIDE = 1200;

/** @param {string} url */
const isJpeg = (url) =>
  matching(/^data:image\/jpeg;base64,[A-Za-z\d+/]+={0,2}$/)(url) && url.split(",")[1].length % 4 === 0;
const isPicture = shaped({ url: isJpeg, aspect: isAmount });

export const picture = signal(/** @type {Picture | undefined} */ (browserStore.read("picture", isPicture)));

let address = "";

/** A short address for it. Every tile's style has a copy, which is read again whenever the tile moves. */
export const pictureAddress = computed(() => {
  URL.revokeObjectURL(address);
  const bytes = Uint8Array.from(atob(picture.value?.url.split(",")[1] ?? ""), (letter) => letter.charCodeAt(0));
  return (address = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" })));
});

/**
 * Rejects a file that the browser cannot read as a picture.
 * @param {Blob} file
 */
export async function choosePicture(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  image.close();
  picture.value = { url: canvas.toDataURL("image/jpeg", 0.8), aspect: width / height };
  browserStore.write("picture", picture.value);
}

export function removePicture() {
  picture.value = undefined;
  browserStore.remove("picture");
}
