// What a page can do with attributes alone:
//   data-post="/api/…"    on a form, button, checkbox or select: sends its fields and its data-body as JSON
//   data-put="/api/…"     on a form with a file: sends the file, and the other fields and its name as the query
//   data-download         on a link, or with data-post or data-put: saves the answer as a file
//   data-confirm="…"      asks first
//   data-opens="id"       on a button: opens that dialog; data-closes closes its own

import { act, confirm, dismiss, tell, undo } from "./saving.js";
import { download, post, request } from "./server.js";

// Returns a form's values by name. Checkboxes give true or false, or with a value of their own a list.
export function fieldsOf(form) {
  const fields = {};
  for (const control of form.elements) {
    if (!control.name || control.disabled || control.type === "file") continue;
    if (control.type === "checkbox" && control.hasAttribute("value")) {
      fields[control.name] ??= [];
      if (control.checked) fields[control.name].push(control.value);
    } else if (control.type === "checkbox") fields[control.name] = control.checked;
    else if (control.type !== "radio" || control.checked) fields[control.name] = control.value;
  }
  return fields;
}

// Returns the address and the options of the request that an element stands for.
function callOf(element, fields) {
  if (element.dataset.post) {
    return [element.dataset.post, { method: "POST", body: { ...JSON.parse(element.dataset.body ?? "{}"), ...fields } }];
  }
  if (!element.dataset.put) return [element.href, {}];
  const [file] = element.querySelector("[type=file]").files;
  const address = new URL(element.dataset.put, location.href);
  for (const [name, value] of Object.entries({ name: file.name, ...fields })) {
    [value].flat().forEach((each) => address.searchParams.append(name, each));
  }
  return [address, { method: "PUT", body: file }];
}

async function saveFile(call) {
  try {
    await download(...call);
    dismiss();
    return true;
  } catch (failure) {
    tell(failure.message, "failed", { retry: () => saveFile(call) });
    return false;
  }
}

// Returns whether it was done. Meanwhile the element takes no second press.
async function perform(element, fields = {}) {
  if (element.ariaBusy === "true") return false;
  if (element.dataset.confirm && !(await confirm(element.dataset.confirm))) return false;
  const call = callOf(element, fields);
  element.ariaBusy = "true";
  const change = async () => {
    const answer = await request(...call);
    element.closest("dialog")?.close();
    if (element.matches("form") && element.closest("[data-live], dialog")) element.reset();
    return answer;
  };
  const isDone = "download" in element.dataset ? await saveFile(call) : (await act(change)) !== null;
  element.ariaBusy = null;
  return isDone;
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-post], [data-put]")) return;
  event.preventDefault();
  perform(event.target, fieldsOf(event.target));
});

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("button, a[data-download]");
  if (pressed?.matches("[data-post], [data-download]")) {
    event.preventDefault();
    perform(pressed);
  }
  if (pressed?.dataset.opens) document.getElementById(pressed.dataset.opens).showModal();
  if (pressed?.matches("[data-closes]")) pressed.closest("dialog").close();
});

// A control never shows what was not saved.
document.addEventListener("change", async ({ target: control }) => {
  if (!control.matches("input[data-post], select[data-post]")) return;
  const isBox = control.type === "checkbox";
  await perform(control, { [control.name]: isBox ? control.checked : control.value });
  if (isBox) control.checked = control.defaultChecked;
  else if (control.options) [...control.options].forEach((option) => (option.selected = option.defaultSelected));
  else control.value = control.defaultValue;
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea");
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) undo();
});

// The browser's own words would be in the browser's language.
document.addEventListener("invalid", ({ target }) => {
  target.setCustomValidity(document.getElementById("notice").dataset[target.validity.valueMissing ? "missing" : "invalid"]);
  target.addEventListener("input", () => target.setCustomValidity(""), { once: true });
}, true);

document.getElementById("sign-out")?.addEventListener("click", () => {
  act(() => post("/api/sign-out").then(() => ({ message: "", go_to: "/sign-in" })), { failed: "" });
});

// Going back must show things as they are now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
