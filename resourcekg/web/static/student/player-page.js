// The player's part of the page, and its line to the server.

export const player = document.getElementById("player");
export const find = (selector) => player.querySelector(selector);
export const stage = find(".player-stage");
export const source = player.dataset.file + "&play=true";

const RETRY_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 10000;

// A reason for showing nothing. It names one of the template's notes.
export class Unshowable extends Error {
  constructor(note, detail) {
    super(note);
    this.note = note;
    this.detail = detail;
  }
}

export function say(name, detail) {
  const note = find(`[data-note=${name}]`);
  const words = note.firstElementChild;
  words.dataset.pattern = words.dataset.pattern || words.textContent;
  words.textContent = words.dataset.pattern.replace("{}", () => detail);
  note.hidden = false;
}

export function unsay(...names) {
  names.forEach((name) => (find(`[data-note=${name}]`).hidden = true));
}

export function onPress(name, action) {
  find(`[data-do=${name}]`).addEventListener("click", action);
}

// Returns what `attempt` gives, trying again for as long as the network fails.
export async function persist(attempt) {
  for (;;) {
    try {
      const result = await attempt();
      unsay("lost");
      return result;
    } catch (error) {
      if (error instanceof Unshowable) {
        unsay("lost");
        throw error;
      }
      say("lost");
      await new Promise((resolve) => {
        setTimeout(resolve, RETRY_MILLISECONDS);
        window.addEventListener("online", resolve, { once: true });
      });
    }
  }
}

export async function request(address, options) {
  const response = await fetch(address, options);
  if (response.status === 404) throw new Unshowable("gone");
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

// Returns the file's size once the server answers, and whether it had failed to.
export async function reach() {
  let attempts = 0;
  const response = await persist(() => {
    attempts += 1;
    // A weak signal gives no error, only silence.
    const silence = new Promise((_, reject) => setTimeout(reject, PATIENCE_MILLISECONDS));
    return Promise.race([request(source, { method: "HEAD" }), silence]);
  });
  return { size: Number(response.headers.get("Content-Length")), wasLost: attempts > 1 };
}

export function explain(error, playable) {
  stage.hidden = true;
  player.querySelectorAll(".player-tools, .player-transport, .player-note").forEach((each) => (each.hidden = true));
  // Whatever else goes wrong while a file is taken apart means that it is damaged.
  const reason = error instanceof Unshowable ? error : new Unshowable("format");
  say(reason.note, reason.detail || playable.format.toUpperCase());
}

export function loadImage(address) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = address;
  });
}
