import { tell } from "./saving.js";

const finding = document.getElementById("finding");

// Returns whether it is on the clipboard. Over plain HTTP there is no navigator.clipboard.
async function copy(element) {
  getSelection().selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copies]")) return;
  const row = target.closest("li");
  const words = row.parentNode.dataset;
  if (await copy(row.querySelector(".link"))) tell(words.copied.replace("%s", () => ` ${row.dataset.who} `));
  else tell(words.uncopied, "failed");
});

function filter() {
  const plain = (text) => text.replace(/\s/g, "").toLowerCase();
  const rows = [...document.querySelectorAll("#links li")];
  for (const row of rows) row.hidden = !plain(row.dataset.who).includes(plain(finding.value));
  document.getElementById("nobody").hidden = rows.some((row) => !row.hidden);
}

if (finding) {
  finding.addEventListener("input", filter);
  document.addEventListener("refreshed", filter);
}
