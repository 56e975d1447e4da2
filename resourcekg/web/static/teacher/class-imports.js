// The chosen file stays in the browser, and is sent again for each preview and for the import.

import { act, dismiss, tell } from "./saving.js";
import { Failure, request, send } from "./server.js";

const [drop, picker, form, preview, working, importButton, cancelButton, title, chooseButton] = [
  "table-drop", "table-file", "importing", "preview", "working", "import", "cancel", "file-name", "choose",
].map((id) => document.getElementById(id));
let file = null;
let previews = 0;
let isImporting = false;

// Returns the address of a step, with her choices as they stand in the form.
function addressOf(step) {
  const query = new URLSearchParams({ name: file.name });
  for (const { name, value } of preview.elements) if (value) query.append(name, value);
  return `${form.dataset.address}/${step}?${query}`;
}

// `work` is reading, importing, or nothing.
function showWork(work) {
  isImporting = work === "importing";
  working.hidden = !work;
  working.firstElementChild.textContent = working.dataset[work] ?? "";
  preview.disabled = !!work;
  importButton.disabled = !!work || !preview.querySelector("#outcome");
  cancelButton.disabled = isImporting;
}

async function showPreview(focused = title.id) {
  const turn = ++previews;
  preview.querySelector("#outcome")?.removeAttribute("id");
  showWork("reading");
  try {
    const html = await (await send(addressOf("import-preview"), { method: "PUT", body: file })).text();
    if (turn !== previews) return;
    preview.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
    dismiss();
  } catch (failure) {
    if (turn !== previews) return;
    const isRefusal = failure instanceof Failure && failure.status >= 400 && failure.status < 500;
    if (isRefusal && !preview.children.length) close();
    const message = failure instanceof Failure ? failure.message : document.getElementById("notice").dataset.offline;
    tell(message, "failed", { retry: isRefusal ? null : () => file && showPreview(focused) });
  }
  showWork("");
  document.getElementById(focused)?.focus();
}

function choose(chosen) {
  if (!chosen || isImporting) return;
  file = chosen;
  picker.value = "";
  title.textContent = file.name;
  preview.replaceChildren();
  form.hidden = false;
  drop.hidden = true;
  showPreview();
}

function close() {
  previews++;
  file = null;
  preview.replaceChildren();
  form.hidden = true;
  drop.hidden = false;
  chooseButton.focus();
}

preview.addEventListener("change", ({ target }) => {
  // Another kind has other fields.
  if (target.name === "kind") preview.querySelectorAll("[name=column]").forEach((select) => (select.value = ""));
  showPreview(target.id);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const call = [addressOf("import"), { method: "PUT", body: file }];
  act(async () => {
    showWork("importing");
    try {
      const answer = await request(...call);
      close();
      return answer;
    } finally {
      showWork("");
    }
  });
});

chooseButton.onclick = () => picker.click();
picker.onchange = () => choose(picker.files[0]);
cancelButton.onclick = close;
addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
addEventListener("dragleave", () => drop.classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  choose(event.dataTransfer.files[0]);
});
addEventListener("beforeunload", (event) => isImporting && event.preventDefault());
