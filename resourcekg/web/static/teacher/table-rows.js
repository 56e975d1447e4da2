// Saving a decision, and bringing the rows and the focus up to date afterwards.

import { act, refresh, tell } from "./saving.js";
import { Failure, post, send } from "./server.js";

const api = document.getElementById("table").dataset.api;
let isSaving = false;

export const cards = () => [...document.querySelectorAll(".entry")];

// Returns a part of the page as the server renders it, or null if it could not be had.
export async function load(name, query) {
  try {
    return await part(name, query);
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    tell(failure.message, "failed");
    return null;
  }
}

// Returns whether it was saved. A second decision meanwhile is dropped, since she has not seen the first one's result.
// `place` is the `chapter` and the `entry`, if any. With `movesOn` the focus goes to the next entry to review.
export async function decide(action, body, place, { movesOn = false, saved = () => {} } = {}) {
  if (isSaving) return false;
  const before = cards().map((card) => card.id);
  const show = async (answer) => {
    if (answer.undo) saved();
    await update();
    if (!answer.undo) goTo(place.entry, place.chapter);
    else if (movesOn) goTo(nextAfter(place, before));
    else goTo(action === "add" ? confirmedBy(answer) : place.entry, place.chapter);
  };
  isSaving = true;
  try {
    return (await act(() => post(`${api}/entries/${action}`, body), { show })) !== null;
  } finally {
    isSaving = false;
  }
}

export function goTo(id, chapter) {
  const target = document.getElementById(id) ?? document.getElementById(`entries-${chapter}`);
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
}

async function part(name, query) {
  const response = await send(`${api}/table/${name}?${new URLSearchParams(query)}`);
  return document.createRange().createContextualFragment(await response.text());
}

// Fetches only the chapters that have changed.
async function update() {
  const seen = [...document.querySelectorAll(".entries")].map((each) => each.dataset.version);
  const changed = [...(await part("changes", { seen: seen.join(".") })).children];
  const hasSameRows = Number(changed[0].dataset.rows) === seen.length;
  if (!hasSameRows || !changed.every((each) => document.getElementById(each.id))) return refresh();
  for (const each of changed) document.getElementById(each.id).replaceWith(each);
}

const confirmedBy = (answer) => answer.undo.body.after.find((each) => each.status === "confirmed")?.entry;

// Past the last one the focus rests on the table's end, where no key decides anything.
function nextAfter(place, before) {
  const passed = new Set(before.slice(0, before.indexOf(place.entry) + 1));
  const row = document.getElementById(`entries-${place.chapter}`);
  const isAhead = (card) => row && !(row.compareDocumentPosition(card) & Node.DOCUMENT_POSITION_PRECEDING);
  const next = cards().find((card) => isAhead(card) && !passed.has(card.id) && card.dataset.status !== "confirmed");
  return next?.id ?? "end";
}
