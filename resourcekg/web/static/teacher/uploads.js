import { call, post, say } from "./actions.js";

const job = document.querySelector("#job");

function showProgress(stage, done, total) {
  job.hidden = false;
  Object.assign(job.querySelector("progress"), { max: total || 1, value: done });
  job.querySelector("span").textContent = `${job.dataset[stage] ?? ""} ${done} / ${total}`;
}

async function watch() {
  const state = await call("/api/scoring");
  if (!state.running) return location.reload();
  showProgress(state.stage, state.done, state.total);
  setTimeout(watch, 400);
}

function upload(kind, file, query) {
  return call(`/api/transfer/${kind}?${new URLSearchParams(query)}`, { method: "PUT", body: file });
}

// A chapter's folder keeps its name. The course's own does not: it bears the course's name, or its files are known.
async function pathsInCourse(files, course) {
  const whole = files.map((file) => file.webkitRelativePath);
  const inner = whole.map((path) => path.slice(path.indexOf("/") + 1));
  const known = new Set((await call("/api/files")).filter((file) => file.course === course).map((file) => file.path));
  const isKnown = inner.filter((path) => path.includes("/") && known.has(path)).length > inner.length / 2;
  return isKnown || whole[0]?.startsWith(`${course}/`) ? inner : whole;
}

document.querySelector("#add")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = event.target.elements;
  const course = fields.course.value.trim();
  const admit = fields.admit.checked;
  const inFolder = [...fields.folder.files];
  const paths = await pathsInCourse(inFolder, course);
  const files = [...fields.files.files]
    .map((file) => [file, file.name])
    .concat(inFolder.map((file, at) => [file, paths[at]]))
    .filter(([, name]) => !/(^|\/)(\.|~\$)/.test(name));
  const refusals = [];
  for (const [done, [file, name]] of files.entries()) {
    showProgress("upload", done, files.length);
    await upload("file", file, { course, name, admit }).catch((error) => refusals.push(`${name}: ${error.message}`));
  }
  sessionStorage.message = refusals.join("\n");
  if (files.length > refusals.length) await post(`/api/scoring?${new URLSearchParams({ course })}`);
  watch();
});

document.querySelector("#import")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { elements: fields, dataset: words } = event.target;
  const [file] = fields.table.files;
  const result = await upload("table", file, { name: file.name, kind: fields.kind.value, dates: fields.dates.value });
  const unmatched = result.unmatched.length ? `\n${words.unmatched}${result.unmatched.slice(0, 8).join(" / ")}` : "";
  sessionStorage.message = words.done.replace(/#(\w+)/g, (_, name) => result[name]) + unmatched;
  location.reload();
});

say(sessionStorage.message ?? "");
delete sessionStorage.message;
if (job?.dataset.running === "true") watch();
