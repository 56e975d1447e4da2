// Files that are dropped anywhere on the page or chosen in #drop, each as { path, file }.

const HIDDEN = /(^|\/)(\.|~\$|~WR|(__MACOSX|node_modules|__pycache__)\/|(thumbs\.db|desktop\.ini)$)|\.(tmp|bak|wbk|lnk|crdownload)$/i;

// What cannot be opened has no `file`, so that it can be named.
async function filesUnder(entry) {
  const path = entry.fullPath.slice(1);
  const ask = (call) => new Promise((resolve) => call(resolve, () => resolve(null)));
  if (HIDDEN.test(entry.isFile ? path : `${path}/`)) return [];
  if (entry.isFile) return [{ path, file: await ask(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const entries = await ask(reader.readEntries.bind(reader));
    if (!entries) return [...found, { path, file: null }];
    if (!entries.length) return found;
    found.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

export function whenChosen(take) {
  const zone = document.getElementById("drop");
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  for (const button of zone.querySelectorAll("[data-chooses]")) {
    const input = document.getElementById(button.dataset.chooses);
    button.onclick = () => input.click();
    input.onchange = () => {
      const chosen = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      input.value = "";
      take(chosen.filter(({ path }) => !HIDDEN.test(path)));
    };
  }
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || zone.classList.remove("over"));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("over");
    const found = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry ? filesUnder(entry) : [{ path: file.name, file }];
    });
    take((await Promise.all(found)).flat());
  });
}
