// An element with data-post sends its data-body, or its form's fields, to that address of the API.

export function say(text) {
  document.querySelector("#message").textContent = text;
}

export async function call(address, options) {
  try {
    const response = await fetch(address, options);
    const answer = response.status === 204 ? null : await response.json();
    if (!response.ok) throw new Error(typeof answer.detail === "string" ? answer.detail : response.statusText);
    return answer;
  } catch (error) {
    say(error.message);
    throw error;
  }
}

export function post(address, body) {
  const headers = { "Content-Type": "application/json" };
  return call(address, { method: "POST", headers, body: JSON.stringify(body), keepalive: address.includes("/s/") });
}

async function send(element) {
  const body = element.matches("form") ? Object.fromEntries(new FormData(element)) : JSON.parse(element.dataset.body ?? "{}");
  if (element.type === "checkbox") body[element.name] = element.checked;
  await post(element.dataset.post, body);
  if ("reload" in element.dataset) location.reload();
  else if (element.matches("button")) element.disabled = true;
}

for (const element of document.querySelectorAll("[data-post]")) {
  if ("onLoad" in element.dataset) send(element);
  else if (element.matches("form")) element.onsubmit = (event) => { event.preventDefault(); send(element); };
  else element.onclick = () => send(element);
}

document.querySelector("#message").onclick = () => say("");
// Going back must show the list as it is now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
