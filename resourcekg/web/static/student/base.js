// What every student page shares. WeChat's older web views know neither `?.` nor `??`.

const PATIENCE_MS = 20000;
const MESSAGE_MS = 6000;
const message = document.getElementById("message");
const advice = document.getElementById("in-browser");
let fading;

export function say(text) {
  message.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => { message.textContent = ""; }, MESSAGE_MS);
}

// Returns the API's answer, or null if it has none. `body` is sent as JSON.
// A failure throws an Error whose message is for the student, and whose `status` is 0 if nothing came back.
export async function request(address, { method = "GET", body } = {}) {
  const options = { method };
  if (body !== undefined) {
    options.headers = { "Content-Type": "application/json" };
    options.body = JSON.stringify(body);
  }
  // What a student saves must arrive even if they leave the page at once.
  options.keepalive = method !== "GET";
  const stalled = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  const response = await Promise.race([fetch(address, options), stalled]).catch(() => {
    throw failure(message.dataset.offline, 0);
  });
  if (response.status === 204) return null;
  // A campus network may answer with its own sign-in page.
  const answer = await Promise.race([response.json(), stalled]).catch(() => undefined);
  if (response.ok && answer !== undefined) return answer;
  const isExplained = answer && typeof answer.detail === "string";
  throw failure(isExplained ? answer.detail : message.dataset.failed, response.status);
}

function failure(text, status) {
  return Object.assign(new Error(text), { status });
}

function adviseOnDownload(event) {
  const link = event.target.closest("a[href]");
  if (link && (link.hasAttribute("download") || /^\/s\/[^/]+\/file$/.test(link.pathname))) {
    event.preventDefault();
    advice.hidden = false;
    advice.querySelector("button").focus();
  }
}

// WeChat on a computer does download.
if (/MicroMessenger/.test(navigator.userAgent) && !/WindowsWechat|MacWechat/.test(navigator.userAgent)) {
  document.addEventListener("click", adviseOnDownload);
}
advice.onclick = () => { advice.hidden = true; };
message.onclick = () => say("");

const chosen = document.querySelector(".chips [aria-current]");
if (chosen) chosen.parentNode.scrollLeft = chosen.offsetLeft - innerWidth / 3;

// Going back must show the marks as they are now.
addEventListener("pageshow", (event) => event.persisted && location.reload());
