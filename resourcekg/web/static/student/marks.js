// A button shows only what the server has confirmed. The view is recorded here, so a link's preview counts for nothing.
import { request, say } from "./base.js";

const DOUBLE_TAP_MS = 600;
const panel = document.getElementById("marks");
const unread = document.getElementById("marks-unread");
const buttons = Array.from(panel.querySelectorAll("[data-mark]"));
const { api, resource } = panel.dataset;
const address = `${api}/marks?id=${encodeURIComponent(resource)}`;
let pressed = null;
let isViewed = false;
let isFinishOwed = false;
let queue = Promise.resolve();

// One request at a time, so that answers come in the order of the taps.
function inTurn(job) {
  queue = queue.then(job);
}

function show(state) {
  pressed = state;
  unread.hidden = true;
  document.getElementById("marks-review").hidden = !state.review;
  for (const button of buttons) {
    button.disabled = false;
    button.setAttribute("aria-pressed", state[button.dataset.mark]);
  }
}

function record(action) {
  return request(`${api}/events`, { method: "POST", body: { resource, action } });
}

async function read() {
  try {
    const { finished, like, dislike, review } = await request(address);
    show({ finish: finished && !review, like, dislike, review });
  } catch (error) {
    unread.hidden = pressed !== null;
  }
}

// Returns whether it was saved.
async function save(mark, isOn) {
  try {
    await (isOn ? record(mark) : request(`${address}&mark=${mark}`, { method: "DELETE" }));
  } catch (error) {
    say(panel.dataset.unsaved + error.message);
    // Only the answer may have been lost.
    inTurn(() => correct(mark, isOn));
    return false;
  }
  if (pressed) {
    const ended = mark === "finish" ? { review: false } : { like: false, dislike: false };
    show(Object.assign({}, pressed, ended, { [mark]: isOn }));
  }
  return true;
}

async function correct(mark, isOn) {
  await read();
  if (pressed && pressed[mark] === isOn) say("");
}

async function catchUp() {
  const viewing = isViewed || record("view").then(() => true, () => false);
  await read();
  isViewed = await viewing;
  if (isFinishOwed) isFinishOwed = !(await save("finish", true));
}

for (const button of buttons) {
  let lastTap = -Infinity;
  button.onclick = (event) => {
    const isSecondTap = event.timeStamp - lastTap < DOUBLE_TAP_MS;
    if (isSecondTap || button.getAttribute("aria-busy") === "true") return;
    lastTap = event.timeStamp;
    const mark = button.dataset.mark;
    const isOn = !pressed[mark];
    if (mark === "finish") isFinishOwed = false;
    say("");
    button.setAttribute("aria-busy", "true");
    inTurn(async () => {
      await save(mark, isOn);
      button.removeAttribute("aria-busy");
    });
  };
}

document.addEventListener("played", () => {
  isFinishOwed = true;
  inTurn(catchUp);
});
addEventListener("online", () => inTurn(catchUp));
unread.querySelector("button").onclick = () => inTurn(catchUp);
inTurn(catchUp);
