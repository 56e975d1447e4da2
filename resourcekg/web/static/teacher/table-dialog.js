// The editor, and the picker of passages and cases. Both are fetched when they are opened.

import { fieldsOf } from "./base.js";
import { decide, load } from "./table-rows.js";

const dialog = document.getElementById("bench");
let place;
let searches = 0;
export let isOpening = false;

export async function open(name, at, tab) {
  isOpening = true;
  const content = await load(name, at).finally(() => (isOpening = false));
  if (!content || dialog.open) return;
  place = at;
  dialog.firstElementChild.replaceChildren(content);
  dialog.showModal();
  const first = dialog.querySelector(`[data-switch="${tab}"]`) ?? dialog.querySelector("[data-switch]");
  if (first) switchTo(first);
}

function switchTo(tab) {
  for (const each of dialog.querySelectorAll("[data-switch]")) each.ariaPressed = String(each === tab);
  for (const panel of dialog.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== tab.dataset.switch;
  tab.focus();
  const search = dialog.querySelector("[data-panel]:not([hidden]) [data-find]");
  if (search) find(search);
}

async function find(form) {
  const turn = ++searches;
  const found = await load("found", { kind: form.dataset.find, chapter: place.chapter, ...fieldsOf(form) });
  if (found && turn === searches) form.nextElementSibling.replaceChildren(found);
}

// The dialog stays, with all that she typed, until it is saved.
const save = (action, body) => decide(action, body, place, { saved: () => dialog.close() });
const add = (ground) => save("add", { chapter: place.chapter, replacing: place.entry, ...ground });

// Only what she changed becomes her own wording; the rest goes on following the element and the file.
function reword(form) {
  const isChanged = (control) => (control.options ? !control.selectedOptions[0].defaultSelected : control.value !== control.defaultValue);
  const changed = [...form.elements].filter((control) => control.name && control.value.trim() && isChanged(control));
  const fields = Object.fromEntries(changed.map((control) => [control.name, control.value]));
  save(changed.length ? "edit" : "accept", { entry: place.entry, ...fields });
}

dialog.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.switch) switchTo(button);
  if (button?.dataset.choose) add(JSON.parse(button.dataset.choose));
});

dialog.addEventListener("change", ({ target }) => {
  if (target.matches("[data-find] select")) find(target.form);
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.find) find(form);
  else if (form.dataset.send === "edit") reword(form);
  else add(fieldsOf(form));
});

dialog.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});
