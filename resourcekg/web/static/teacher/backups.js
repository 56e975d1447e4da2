import { act } from "./saving.js";
import { request } from "./server.js";

document.getElementById("restoring")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { file, passphrase } = event.target.elements;
  const [body] = file.files;
  const headers = { Passphrase: encodeURIComponent(passphrase.value) };
  act(() => request(`/api/transfer/backup?name=${encodeURIComponent(body.name)}`, { method: "PUT", body, headers }), { failed: "" });
});
