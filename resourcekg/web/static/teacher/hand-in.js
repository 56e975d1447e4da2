// The hand-in page: what to print, downloads, packs, and her own forms.

import { fieldsOf } from "./base.js";
import { busy, deliver, hasTicks, mayPass, onFiles, save } from "./delivery.js";
import { dismiss, refresh, tell } from "./saving.js";
import { download, Failure } from "./server.js";

const choice = document.getElementById("choice");
const mostInForm = document.getElementById("most-in-form");
const results = document.getElementById("filled");
const allButton = document.getElementById("all-forms");
const { address } = document.getElementById("own-forms").dataset;
// Only the page holds them. Each has its `upload`, her `answers`, its `card` and the filled `copy`.
const forms = [];
let filling = Promise.resolve();

const chosen = () => ({ confirmed_only: choice.elements.confirmed_only.value, most: choice.elements.most.value });
const cloned = (id) => document.getElementById(id).content.cloneNode(true);
const copies = () => forms.map((form) => form.copy).filter(Boolean);

const recount = () => refresh().then(dismiss, (failure) => tell(failure.message, "failed", { retry: recount }));

choice.onchange = (event) => {
  choice.elements.most.disabled = chosen().confirmed_only === "true";
  history.replaceState(null, "", `?${new URLSearchParams(chosen())}`);
  recount();
  if (event.target.name === "confirmed_only") forms.forEach(fill);
};
mostInForm.onchange = () => forms.forEach(fill);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-saves]");
  if (!link) return;
  event.preventDefault();
  // The link itself may not have caught up with her choice.
  busy(link, () => download(`${link.pathname}?${new URLSearchParams(chosen())}`));
});

for (const form of document.querySelectorAll("[data-delivers]")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    const body = fieldsOf(form);
    if (!hasTicks(body)) return;
    busy(form, async () => {
      const { account, file } = await deliver(form.dataset.delivers, { method: "POST", body });
      form.closest("dialog")?.close();
      document.getElementById(form.dataset.account).innerHTML = account;
      save(file);
    });
  };
}

// Forms are filled one at a time, and one that fails stops no other.
function fill(form) {
  const account = form.card.querySelector(".account");
  const wait = () => {
    form.copy = null;
    allButton.disabled = true;
    account.textContent = document.getElementById("words").dataset.working;
  };
  wait();
  const turn = filling.then(async () => {
    wait();
    const query = new URLSearchParams({ name: form.upload.name, ...chosen(), most: mostInForm.value, ...form.answers });
    try {
      const answer = await deliver(`${address}/form?${query}`, { method: "PUT", body: form.upload });
      account.innerHTML = answer.account;
      form.copy = answer.file;
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      account.replaceChildren(cloned("failed-form"));
      account.querySelector("p").textContent = failure.message;
      account.querySelector("button").hidden = !mayPass(failure);
    }
    allButton.hidden = copies().length < 2;
    allButton.disabled = filling !== turn;
  });
  filling = turn;
  return turn;
}

function add(upload) {
  const card = cloned("filled-form").firstElementChild;
  const form = { upload, card, answers: {}, copy: null };
  card.querySelector("h3").textContent = upload.name;
  card.onclick = ({ target }) => {
    if (target.matches("[data-save]")) save(form.copy);
    if (target.matches("[data-again]")) fill(form);
  };
  card.onsubmit = async (event) => {
    event.preventDefault();
    Object.assign(form.answers, fieldsOf(event.target));
    if (event.target.querySelector("[data-adds]:checked")) form.answers.add_column = true;
    await fill(form);
    card.querySelector("select, button")?.focus();
  };
  document.getElementById("filled-forms").append(card);
  forms.push(form);
  fill(form);
}

onFiles(document.getElementById("form-drop"), (uploads) => {
  uploads.forEach(add);
  results.hidden = false;
  forms.at(-uploads.length).card.scrollIntoView({ block: "center" });
});

function inBase64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] });
    reader.readAsDataURL(file);
  });
}

allButton.onclick = () =>
  busy(allButton, async () => {
    const files = await Promise.all(copies().map(inBase64));
    await download(`${address}/forms.zip`, { method: "PUT", body: { files } });
  });
