// The table's buttons and keys. A key presses the button of the focused entry that has it as `data-key`.

import { refresh, undo } from "./saving.js";
import { isOpening, open } from "./table-dialog.js";
import { cards, decide, goTo } from "./table-rows.js";

const STEPS = { j: 1, k: -1, arrowdown: 1, arrowup: -1 };
const DOUBLE_PRESS_MS = 300;
const SCORING_POLL_MS = 2000;
let lastPress = { key: "", time: 0 };

function press(button, { movesOn }) {
  const entry = button.closest(".entry")?.id ?? "";
  const place = { chapter: Number(button.closest(".entries").dataset.number), entry };
  if (button.dataset.show) open(button.dataset.show, place, button.dataset.tab);
  else if (button.dataset.do) decide(button.dataset.do, { entry }, place, { movesOn });
  else button.click();
}

function move(step) {
  const all = cards();
  const focused = document.activeElement;
  const here = all.indexOf(focused.closest(".entry"));
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  let target;
  if (here >= 0) target = all[here + step];
  else if (focused.closest("#table")) target = all.filter((card) => focused.compareDocumentPosition(card) & side).at(step > 0 ? 0 : -1);
  else target = all.find((card) => card.getBoundingClientRect().top >= 0);
  if (target) goTo(target.id);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".entries button");
  // By a double click's second half, another entry may lie under the pointer.
  if (button && event.detail < 2) press(button, { movesOn: false });
});

document.addEventListener("keydown", (event) => {
  // What she types while the editor is on its way is meant for the editor.
  const isElsewhere = isOpening || document.querySelector("dialog[open]") || event.target.matches("input, textarea, select");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  // Outside the table the arrows scroll, as ever.
  if (key.startsWith("arrow") && !event.target.closest("#table")) return;
  if (key in STEPS) {
    event.preventDefault();
    lastPress = { key, time: event.timeStamp };
    move(STEPS[key]);
    return;
  }
  if (event.repeat || !/^[a-z]$/.test(key)) return;
  const isDouble = key === lastPress.key && event.timeStamp - lastPress.time < DOUBLE_PRESS_MS;
  lastPress = { key, time: event.timeStamp };
  if (isDouble) return;
  if (key === "u") undo();
  const button = event.target.closest(key === "n" ? ".entries" : ".entry")?.querySelector(`[data-key=${key}]`);
  if (!button) return;
  event.preventDefault();
  press(button, { movesOn: true });
});

setInterval(() => {
  if ("scoring" in document.getElementById("table").dataset && !document.querySelector("dialog[open]")) refresh().catch(() => {});
}, SCORING_POLL_MS);
