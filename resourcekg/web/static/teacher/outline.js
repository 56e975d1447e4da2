// The outline's editor. The server renders one chapter of it at a time, and again after every change.

import { fieldsOf } from "./base.js";
import { act, refresh, tell } from "./saving.js";
import { post, request, send } from "./server.js";

const dialog = document.getElementById("outline");
const editor = document.getElementById("outline-editor");
const { page, api } = dialog.dataset;
const STALE = 409;
let loads = 0;

const shown = () => editor.firstElementChild?.dataset ?? {};
const here = () => ({ chapter: shown().number, id: shown().id });

async function fragment(address, query) {
  const html = await (await send(`${address}?${new URLSearchParams(query)}`)).text();
  return new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
}

// Shows the chapter with this `id`, else with the number `chapter`. What she is typing in it stays.
async function load(which) {
  const turn = ++loads;
  const fresh = await fragment(page, which);
  if (turn !== loads) return;
  const isSame = dialog.open && fresh.dataset.id === shown().id;
  const typed = [...editor.querySelectorAll("input[id], textarea")].filter((each) => each.value !== each.defaultValue);
  const focused = document.activeElement.id;
  const scrolled = editor.querySelector("nav")?.scrollTop ?? 0;
  editor.replaceChildren(fresh);
  if (!dialog.open) dialog.showModal();
  if (isSame) typed.forEach(({ id, value }) => (document.getElementById(id).value = value));
  const current = fresh.querySelector("[aria-current]");
  current.parentElement.scrollTop = scrolled;
  current.scrollIntoView({ block: "nearest" });
  const again = focused && fresh.querySelector(`#${CSS.escape(focused)}:enabled`);
  (again || current).focus({ preventScroll: true });
  fillPoints();
}

// Points that follow the files take time to draft, so they come after the rest.
async function fillPoints() {
  const field = document.getElementById("outline-points");
  if (!field || field.defaultValue) return;
  const points = await request(`${api}/points?number=${shown().number}`).catch(() => []);
  field.defaultValue = points.join(document.documentElement.lang === "en" ? ", " : "、");
}

async function show(answer) {
  try {
    if (dialog.open) await load(answer?.chapter ? { chapter: answer.chapter } : here());
  } finally {
    editor.ariaBusy = null;
  }
  await refresh();
}

// After a refusal because the outline is no longer the one shown, she sees the present one.
async function catchingUp(call) {
  try {
    return await call();
  } catch (failure) {
    if (failure.status === STALE) await show().catch(() => {});
    throw failure;
  }
}

// Returns whether it was saved.
async function edit(control, fields = {}) {
  if (editor.ariaBusy) return false;
  editor.ariaBusy = "true";
  const { version, number } = shown();
  const body = { version, number, ...control.closest("li")?.dataset, ...JSON.parse(control.dataset.body ?? "{}"), ...fields };
  const change = async () => {
    const answer = await catchingUp(() => post(`${api}/${control.dataset.edit}`, body));
    if (control.matches("form")) control.reset();
    return answer;
  };
  const isSaved = (await act(change, { show })) !== null;
  if (!isSaved) editor.ariaBusy = null;
  return isSaved;
}

// Leaving a chapter saves the title and the points that she has typed. Returns whether she can leave.
async function saveTyped() {
  for (const id of ["outline-title", "outline-points"]) {
    const field = document.getElementById(id);
    if (!field || field.value === field.defaultValue) continue;
    if (!field.reportValidity() || !(await edit(field.form, fieldsOf(field.form)))) return false;
  }
  return true;
}

// Opens one further step at a time. `find` gives its element.
async function unfold(button, find) {
  const wasOpen = button.ariaExpanded === "true";
  editor.querySelectorAll("[aria-expanded]").forEach((each) => (each.ariaExpanded = "false"));
  editor.querySelectorAll(".outline-step").forEach((step) => (step.dataset.step ? (step.hidden = true) : step.remove()));
  if (wasOpen) return;
  button.ariaExpanded = "true";
  const step = await find();
  if (button.ariaExpanded !== "true") return;
  button.closest("li")?.append(step);
  step.hidden = false;
  step.querySelector("select")?.focus();
}

async function press(button) {
  const { editChapter, id, unfolds } = button.dataset;
  if (!dialog.contains(button)) return editChapter !== undefined && load({ chapter: editChapter || 0 });
  if (button.id === "outline-done") return (await saveTyped()) && dialog.close();
  if (editChapter) return (await saveTyped()) && load({ chapter: editChapter, id: id ?? 0 });
  if (button.dataset.edit) return edit(button);
  if (unfolds) return unfold(button, () => editor.querySelector(`[data-step=${unfolds}]`));
  if ("places" in button.dataset) {
    return unfold(button, () => document.getElementById("outline-placing").content.firstElementChild.cloneNode(true));
  }
  if ("splits" in button.dataset) {
    const part = { version: shown().version, ...button.closest("li").dataset };
    return unfold(button, () => catchingUp(() => fragment(`${page}/cuts`, part)));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) press(button).catch((failure) => tell(failure.message, "failed"));
});

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  edit(event.target, fieldsOf(event.target));
});
