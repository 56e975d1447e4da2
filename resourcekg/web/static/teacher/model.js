// Follows a download. The forms are not refreshed, so that what she is typing stays.

import { refresh } from "./saving.js";

const PAUSE_MS = 1000;
const state = () => document.getElementById("model").dataset;

async function follow() {
  if ("running" in state()) await refresh().catch(() => {});
  setTimeout(follow, PAUSE_MS);
}

document.addEventListener("refreshed", () => {
  document.getElementById("ways").hidden = "here" in state();
});
follow();
