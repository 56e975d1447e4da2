// Every change goes through `act`, which shows whether it was saved, and offers to undo or to retry it.

import { Failure, post, send } from "./server.js";

const notice = document.getElementById("notice");
const words = notice.dataset;
const undoButton = document.getElementById("undo");
const retryButton = document.getElementById("retry");
const SLOW_MS = 400;
const SHOWN_MS = 8000;
const CARRIED = "notice";
const undoable = [];
let queue = Promise.resolve();
let fading;
let refreshes = 0;

// `kind` is saved, working or failed. A failure stays until it is dismissed, or the next action is saved.
export function tell(text, kind = "saved", { canUndo = false, retry = null } = {}) {
  clearTimeout(fading);
  // Behind a dialog it could be neither read nor pressed.
  const dialogs = document.querySelectorAll("dialog[open]:not(#confirming, #signing-in)");
  (dialogs[dialogs.length - 1] ?? document.body).append(notice);
  notice.hidden = false;
  notice.dataset.kind = kind;
  notice.firstElementChild.textContent = text;
  undoButton.hidden = !canUndo;
  retryButton.hidden = !retry;
  retryButton.onclick = retry;
  if (kind === "saved") fading = setTimeout(dismiss, SHOWN_MS);
}

export function dismiss() {
  notice.hidden = true;
}

// Replaces each element that has `data-live` and an id with the server's present one, and keeps the focus.
export async function refresh() {
  const turn = ++refreshes;
  const html = await (await send(location.href)).text();
  if (turn !== refreshes) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement?.id;
  for (const old of document.querySelectorAll("[data-live]")) {
    const now = fresh.getElementById(old.id);
    if (now && !now.isEqualNode(old)) old.replaceWith(now);
  }
  if (!notice.isConnected) document.body.append(notice);
  if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("refreshed"));
}

// Runs `change` after the changes before it. Returns its answer ({} for none), or null if it was not saved.
// The answer may have a `message`, an `undo` call and a page to `go_to`.
// `show` brings the page up to date afterwards, and again after an undo.
export function act(change, { show = refresh, failed = words.unsaved } = {}) {
  const turn = queue.then(async () => {
    const slow = setTimeout(() => tell(words.saving, "working"), SLOW_MS);
    let answer;
    try {
      answer = (await change()) ?? {};
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      const mayPass = failure.status === 0 || failure.status === 401 || failure.status >= 500;
      tell(failed + failure.message, "failed", { retry: mayPass ? () => act(change, { show, failed }) : null });
      return null;
    } finally {
      clearTimeout(slow);
    }
    if (answer.go_to) {
      sessionStorage.setItem(CARRIED, answer.message);
      location.assign(answer.go_to);
      return answer;
    }
    if (answer.undo) undoable.push({ ...answer.undo, show });
    const shown = await Promise.resolve(show(answer)).then(() => true, () => false);
    tell(shown ? answer.message || words.saved : words.stale, shown ? "saved" : "failed", { canUndo: !!answer.undo });
    return answer;
  });
  queue = turn.catch(() => {});
  return turn;
}

// Takes back the last change on this page, and then the one before.
export async function undo() {
  await queue;
  const last = undoable.pop();
  if (!last) return null;
  const takeBack = async () => ({ ...(await post(last.address, last.body)), message: words.undone, undo: null });
  const answer = await act(takeBack, { show: last.show });
  if (answer === null && retryButton.hidden) undoable.push(last);
  return answer;
}

// Returns whether she agrees. For what cannot be undone.
export function confirm(text) {
  const dialog = document.getElementById("confirming");
  document.getElementById("confirming-text").textContent = text;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

undoButton.onclick = undo;
document.getElementById("dismiss").onclick = dismiss;
document.addEventListener("close", (event) => event.target.contains(notice) && document.body.append(notice), true);
if (sessionStorage.getItem(CARRIED)) tell(sessionStorage.getItem(CARRIED));
sessionStorage.removeItem(CARRIED);
