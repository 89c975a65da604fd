// Starts the page. `model/` has the state and the actions, `store/` what is kept, and `views/` and `dialogs/` draw it.

import { render } from "preact";

import { App, Failure } from "./app.jsx";
import { onKey } from "./keys.mjs";
import { followLink } from "./model/link.mjs";
import { begin } from "./model/play.mjs";
import { report } from "./model/status.mjs";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

async function start() {
  await begin();
  await followLink();
  render(<App />, root);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", () => followLink().catch(report));
}

/** A page on a disk, or under a strict policy, goes without. */
const workOffline = async () => navigator.serviceWorker.register("offline.js");

start().catch((error) => render(<Failure error={error} />, root));
workOffline().catch(() => {});
