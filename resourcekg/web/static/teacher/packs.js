// Looking into a pack, and importing what she chooses of it.

import { fieldsOf } from "./base.js";
import { busy, deliver, hasTicks, onFiles } from "./delivery.js";
import { confirm } from "./saving.js";

const zone = document.getElementById("pack-drop");
const card = document.getElementById("pack");
let pack;

async function show(address, fields = {}) {
  const query = new URLSearchParams({ name: pack.name });
  for (const [name, value] of Object.entries(fields)) {
    [value].flat().filter(Boolean).forEach((each) => query.append(name, each));
  }
  card.innerHTML = (await deliver(`${address}?${query}`, { method: "PUT", body: pack })).account;
  card.hidden = false;
  card.focus();
  zone.querySelector("button").classList.remove("main");
}

onFiles(zone, ([file]) =>
  busy(document.querySelector("main"), () => {
    pack = file;
    card.hidden = true;
    return show("/api/transfer/pack/preview");
  }),
);

card.onsubmit = async (event) => {
  event.preventDefault();
  const fields = fieldsOf(event.target);
  if (!hasTicks(fields)) return;
  if (fields.into && !(await confirm(event.target.dataset.asks))) return;
  busy(document.querySelector("main"), () => show("/api/transfer/pack", fields));
};
