// Talking to the server, in the teacher's language, through cut connections and expired sign-ins.

const words = document.getElementById("notice").dataset;
const signingIn = document.getElementById("signing-in");
const RECHECK_MS = 1500;
let signedIn = null;

// An error whose message is for the teacher. Its `status` is 0 if nothing came back.
export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// Returns the response. `body` is a file, or is sent as JSON. An expired sign-in is asked for again.
export async function send(address, given = {}) {
  const { body } = given;
  const options = { ...given };
  if (body !== undefined && !(body instanceof Blob)) {
    options.headers = { "Content-Type": "application/json" };
    options.body = JSON.stringify(body);
  }
  const response = await fetch(address, options).catch(() => {
    throw new Failure(words.offline, 0);
  });
  if (response.ok) return response;
  if (response.status === 401 && (await signInAgain())) return send(address, given);
  const answer = await response.json().catch(() => null);
  throw new Failure(typeof answer?.detail === "string" ? answer.detail : words.failed, response.status);
}

// Returns the API's answer, or null if it has none.
export async function request(address, options) {
  const response = await send(address, options);
  if (response.status === 204) return null;
  return response.json().catch(() => {
    throw new Failure(words.failed, 0);
  });
}

export const post = (address, body = {}) => request(address, { method: "POST", body });

// Saves the answer under the name that the server gives it. A failure leaves the page where it is.
export async function download(address, options) {
  const response = await send(address, options);
  const file = await response.blob().catch(() => {
    throw new Failure(words.offline, 0);
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  return response;
}

// Returns whether she has signed in again: here, or in the tab that a new start of the program opens.
export function signInAgain() {
  signedIn ??= new Promise((resolve) => {
    const recheck = setInterval(async () => {
      const response = await fetch("/api/scoring").catch(() => null);
      if (response?.ok) signingIn.close("yes");
    }, RECHECK_MS);
    signingIn.returnValue = "";
    signingIn.onclose = () => {
      clearInterval(recheck);
      signedIn = null;
      resolve(signingIn.returnValue === "yes");
    };
    signingIn.showModal();
  });
  return signedIn;
}

document.getElementById("sign-in")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const problem = form.querySelector(".problem");
  try {
    await post("/api/sign-in", { token: form.elements.token.value });
  } catch (failure) {
    problem.textContent = failure.message;
    return;
  }
  problem.textContent = "";
  form.reset();
  const next = form.closest("[data-after-sign-in]")?.dataset.afterSignIn;
  if (signingIn) signingIn.close("yes");
  else if (next) location.assign(next);
  else location.reload();
});
