import { refresh } from "./saving.js";
import { request } from "./server.js";

const RECHECK_MS = 3000;

function fillWeighing(button) {
  const form = document.querySelector("#weighing form");
  const { words, weight, classical } = form.elements;
  const { element } = JSON.parse(form.dataset.body);
  const word = button.textContent;
  document.getElementById("weighing-title").textContent = word;
  document.getElementById("remove-word").dataset.body = JSON.stringify({ element, words: [word] });
  words.value = word;
  // An imported list may have other weights than the three.
  if (![...weight.options].some((option) => option.value === button.dataset.weight)) weight.add(new Option(button.dataset.weight));
  weight.value = button.dataset.weight;
  classical.checked = button.classList.contains("classical");
}

function fillRewording(button) {
  const { old, text } = document.querySelector("#rewording form").elements;
  old.value = button.closest("li").querySelector("span").textContent;
  text.value = old.value;
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.opens === "weighing") fillWeighing(target);
  if (target.dataset.opens === "rewording") fillRewording(target);
});

// A list can be imported only once she has seen what it changes.
const importing = document.getElementById("import");
const preview = document.getElementById("preview");
const take = document.getElementById("take");
let previews = 0;

function line(text, { name = "", isLoss = false } = {}) {
  const paragraph = document.createElement("p");
  if (name) paragraph.appendChild(document.createElement("b")).textContent = name;
  paragraph.append(text);
  paragraph.classList.toggle("problem", isLoss);
  return paragraph;
}

function clearPreview() {
  previews++;
  take.disabled = true;
  preview.hidden = true;
}

async function showPreview() {
  clearPreview();
  const turn = previews;
  const [body] = importing.elements.file.files;
  if (!body) return;
  preview.hidden = false;
  preview.replaceChildren(line(preview.dataset.reading));
  const query = new URLSearchParams({ name: body.name, replace: importing.elements.replace.checked });
  let changes = [];
  let heading;
  try {
    changes = await request(`/api/transfer/library-preview?${query}`, { method: "PUT", body });
    heading = line(changes.length ? preview.dataset.changes : preview.dataset.same);
  } catch (failure) {
    heading = line(failure.message, { isLoss: true });
  }
  if (turn !== previews) return;
  const lines = changes.map((each) => line(each.line, { name: each.element, isLoss: each.state === "removed" }));
  preview.replaceChildren(heading, ...lines);
  take.disabled = !changes.length;
}

importing?.addEventListener("change", showPreview);
importing?.addEventListener("reset", clearPreview);

// A failed look is simply made again.
setInterval(() => document.querySelector("[data-scoring]") && refresh().catch(() => {}), RECHECK_MS);
