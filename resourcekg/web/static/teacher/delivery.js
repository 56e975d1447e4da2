// Answers that are an account in HTML, with or without a file; and choosing files and chapters.

import { dismiss, tell } from "./saving.js";
import { Failure, send } from "./server.js";

export const words = document.getElementById("words").dataset;

// Returns the server's `account`, and its `file` or null.
export async function deliver(address, options) {
  const response = await send(address, options);
  const parts = await response.formData().catch(() => {
    throw new Failure(document.getElementById("notice").dataset.offline, 0);
  });
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return { account: parts.get("account"), file: parts.has("file") ? new File([parts.get("file")], name) : null };
}

export function save(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  tell(words.saved + file.name);
}

// Runs `work` while the element shows that it is busy, and takes no second press.
export async function busy(element, work) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  tell(words.working, "working");
  try {
    await work();
    if (document.getElementById("notice").dataset.kind === "working") dismiss();
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    tell(failure.message, "failed", { retry: mayPass(failure) ? () => busy(element, work) : null });
  } finally {
    element.ariaBusy = null;
  }
}

export const mayPass = (failure) => [0, 401, 409].includes(failure.status) || failure.status >= 500;

// Returns whether each list of checkboxes has a tick, and says so if not: to the server, none means all.
export function hasTicks(fields) {
  const isTicked = Object.values(fields).every((value) => !Array.isArray(value) || value.length);
  if (!isTicked) tell(words.choose, "failed");
  return isTicked;
}

// Calls `take` with the files that she picks with the zone's button, or drops on it.
export function onFiles(zone, take) {
  const input = zone.querySelector("input");
  zone.querySelector("button").onclick = () => input.click();
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) take(files);
  };
  zone.ondragover = (event) => {
    event.preventDefault();
    zone.classList.add("over");
  };
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (event.dataTransfer.files.length) take([...event.dataTransfer.files]);
  };
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-whole]")) return;
  const chapters = target.closest("fieldset").querySelector(".chapters");
  chapters.hidden = target.checked;
  for (const box of chapters.querySelectorAll("input")) box.disabled = target.checked;
});
