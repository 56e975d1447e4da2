// Corrects concepts without leaving the page, and draws the PNG from the same SVG that the page offers.

import { fieldsOf } from "./base.js";
import { act, dismiss, refresh, tell } from "./saving.js";
import { Failure, post, send } from "./server.js";

const SCALE = 2;
const LONGEST_SIDE = 16000; // Browsers refuse a larger canvas.

const graph = () => document.getElementById("graph").dataset;
const concept = () => document.getElementById("concept").dataset.name;

// A renamed concept has another address, and a deleted one has none.
async function show({ page }) {
  history.replaceState(null, "", page);
  await refresh();
  const heading = document.querySelector("h1");
  document.title = graph().title + document.title.slice(heading.textContent.length);
  heading.textContent = graph().title;
}

async function correct(control, fields) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  const address = `${graph().api}/${control.dataset.corrects}`;
  const body = { name: concept(), shown: concept(), ...fields };
  const change = async () => {
    const answer = await post(address, body);
    control.closest("dialog")?.close();
    return answer;
  };
  await act(change, { show });
  control.ariaBusy = null;
}

async function asPng(address) {
  // An image that fails to load does not say why, or ask her to sign in.
  await send(address);
  const image = new Image();
  image.src = address;
  await image.decode();
  const scale = Math.min(SCALE, LONGEST_SIDE / image.height);
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function savePng(button) {
  button.ariaBusy = "true";
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await asPng(document.getElementById("svg").href));
    link.download = button.dataset.name;
    link.click();
    dismiss();
  } catch (failure) {
    tell(failure instanceof Failure ? failure.message : button.dataset.failure, "failed");
  }
  button.ariaBusy = null;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "png" && !button.ariaBusy) savePng(button);
  if (button?.dataset.corrects) correct(button, JSON.parse(button.dataset.body ?? "{}"));
  if (button?.dataset.opens) {
    const field = document.getElementById(button.dataset.opens).querySelector("input");
    field.value = button.id === "rename" ? concept() : "";
    field.select();
  }
});

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.corrects) return;
  event.preventDefault();
  correct(event.target, fieldsOf(event.target));
});
