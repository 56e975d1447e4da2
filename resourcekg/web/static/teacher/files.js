// Sends files one by one, asks about namesakes, says what did not arrive, and follows the scoring.
// An upload waits to be sent until it has `clashes` (she must choose) or `problems` (she must be told).

import { whenChosen } from "./choosing.js";
import { confirm, refresh, tell } from "./saving.js";
import { post, signInAgain } from "./server.js";
import { forget, keep, unsent, uploadsOf } from "./unsent.js";

const [sending, namesakes, missing, admit, newer] = ["sending", "namesakes", "missing", "admit", "newer"]
  .map((id) => document.getElementById(id));
const words = sending.dataset;
const course = { id: words.course, name: words.name };
const PAUSE_MS = 1500;
const MOST_TRIES = 3;
const restored = unsent(course).then((kept) => uploads.unshift(...kept));
let uploads = [];
let isKept = true;
let isSending = false;
let isDue = false;
let sentBytes = 0;
let unchanged = 0;
let transfer;

const fill = (text, value) => text.replace("#", () => value);
const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
const waiting = () => uploads.filter((upload) => !upload.clashes && !upload.problems);
const scoringState = () => document.getElementById("scoring").dataset.state;

function list(section, lines) {
  section.hidden = !lines.length;
  section.querySelector("ul").replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
}

function showProgress(loaded = 0, title = words.sending) {
  const left = waiting();
  sending.hidden = !left.length;
  const max = left.reduce((sum, { file }) => sum + (file?.size ?? 0), sentBytes) || 1;
  Object.assign(sending.querySelector("progress"), { max, value: sentBytes + loaded });
  const text = fill(title, left.length);
  if (sending.querySelector("h2").textContent !== text) sending.querySelector("h2").textContent = text;
  sending.querySelector("small").textContent = `${left[0]?.path ?? ""} · ${isKept ? words.kept : words.unkept}`;
}

function show() {
  showProgress();
  list(namesakes, uploads.flatMap((upload) => upload.clashes ?? []));
  list(missing, uploads.flatMap((upload) => upload.problems ?? []));
}

async function drop(gone) {
  uploads = uploads.filter((upload) => !gone.includes(upload));
  await forget(gone);
  show();
}

// Returns the status and the answer; the status is 0 if nothing came back. Unlike fetch, this tells of progress.
function put({ path, file, admit = false, replaces = "", choice = "ask" }) {
  const query = new URLSearchParams({ name: path, admit, replaces, namesakes: choice });
  return new Promise((resolve) => {
    transfer = new XMLHttpRequest();
    transfer.open("PUT", `/api/transfer/courses/${course.id}/file?${query}`);
    transfer.responseType = "json";
    transfer.upload.onprogress = (event) => showProgress(event.loaded);
    transfer.onloadend = ({ target }) => resolve([target.status, target.response]);
    transfer.send(file);
  });
}

// Returns the server's answer, or one like it that says why there is none.
async function deliver(upload) {
  const refused = (cause) => ({ problems: [fill(words.line, upload.path) + cause] });
  for (let tries = 0; tries < MOST_TRIES && uploads.includes(upload); ) {
    if (upload.file?.size > Number(words.mostBytes)) return refused(words.large);
    if (!(await upload.file?.slice(0, 1).arrayBuffer().catch(() => null))) return refused(words.gone);
    const [status, answer] = await put(upload);
    if (status === 200 && answer) return answer;
    if (status > 200 && status < 500 && status !== 401 && status !== 408) {
      const detail = typeof answer?.detail === "string" ? answer.detail : words.failed;
      return detail.startsWith(upload.path) ? { problems: [detail] } : refused(detail);
    }
    if (!uploads.includes(upload)) break;
    // A cut connection and an expired sign-in are no fault of the file's.
    const probe = await fetch("/api/scoring").catch(() => null);
    if (probe?.ok) tries += 1;
    else showProgress(0, words.waiting);
    if (probe?.status === 401) await signInAgain();
    await pause();
  }
  return refused(words.failed);
}

async function sendAll() {
  show();
  if (isSending) return;
  isSending = true;
  for (let upload; (upload = waiting()[0]); ) {
    const answer = await deliver(upload);
    if (!uploads.includes(upload)) continue;
    sentBytes += upload.file?.size ?? 0;
    isDue ||= answer.kept?.length > 0;
    if (answer.namesakes?.length) upload.clashes = answer.namesakes;
    else if (answer.problems.length) Object.assign(upload, { problems: answer.problems, file: null });
    if (!upload.clashes) unchanged += answer.unchanged ?? 0;
    await (upload.clashes || upload.problems ? keep([upload]) : drop([upload]));
    show();
  }
  if (unchanged) tell(fill(words.unchanged, unchanged));
  sentBytes = 0;
  unchanged = 0;
  isSending = false;
  await refresh().catch(() => {});
}

async function add(chosen, options = {}) {
  if (!chosen.length) return tell(words.empty, "failed");
  const added = uploadsOf(course, chosen, { admit: admit.checked, ...options });
  admit.checked = false;
  await restored;
  isKept = (await keep(added)) && isKept;
  uploads.push(...added);
  scrollTo({ top: 0 });
  sendAll();
}

// Starts scoring once all is sent, and keeps the page up to date. A failed look is simply made again.
async function follow() {
  try {
    if (!isSending && (isDue || scoringState() === "due")) {
      await post(`/api/courses/${course.id}/scoring`);
      isDue = false;
      await refresh();
    } else if (isSending || scoringState() === "running") await refresh();
  } catch {}
  setTimeout(follow, PAUSE_MS);
}

whenChosen(add);
document.addEventListener("click", ({ target }) => {
  const replaces = target.dataset.replaces;
  if (!replaces) return;
  newer.onchange = async () => {
    const [file] = newer.files;
    newer.value = "";
    if (await confirm(fill(words.replacing, replaces))) add([{ path: file.name, file }], { replaces });
  };
  newer.click();
});
for (const button of namesakes.querySelectorAll("button")) {
  button.onclick = async () => {
    const asked = uploads.filter((upload) => upload.clashes);
    if (!button.value) return drop(asked);
    asked.forEach((upload) => Object.assign(upload, { clashes: null, choice: button.value }));
    await keep(asked);
    sendAll();
  };
}
missing.querySelector("button").onclick = () => drop(uploads.filter((upload) => upload.problems));
document.getElementById("stop").onclick = () => {
  drop(waiting());
  transfer?.abort();
};
addEventListener("beforeunload", (event) => !isKept && uploads.some((upload) => upload.file) && event.preventDefault());

restored.then(() => {
  if (uploads.length) sendAll();
  follow();
});
