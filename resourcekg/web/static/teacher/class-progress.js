// Sorting and searching the class, and copying who has not started.

import { tell } from "./saving.js";

const table = document.getElementById("students");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

table?.tHead.addEventListener("click", ({ target }) => {
  const heading = target.closest("th");
  if (!heading) return;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]").removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const key = (row) => row.cells[heading.cellIndex].dataset.key ?? row.cells[heading.cellIndex].textContent;
  const [body] = table.tBodies;
  body.append(...[...body.rows].sort((one, other) => sign * collator.compare(key(one), key(other))));
});

document.getElementById("search")?.addEventListener("input", ({ target }) => {
  const plain = (text) => text.normalize("NFKC").replace(/\s/g, "").toLowerCase();
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) row.hidden = !plain(row.cells[0].textContent).includes(plain(target.value));
  document.getElementById("nobody").hidden = rows.some((row) => !row.hidden);
});

document.getElementById("copy-idle")?.addEventListener("click", ({ target }) => {
  document.getElementById("idle").select();
  // navigator.clipboard is missing on plain HTTP.
  if (document.execCommand("copy")) tell(target.dataset.copied);
  else tell(target.dataset.failed, "failed");
});
