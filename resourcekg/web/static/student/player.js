// Asks what the resource is, and loads only the code that shows it.

import { explain, persist, player, reach, request } from "./player-page.js";

const VIEWERS = {
  video: "./player-recording.js",
  audio: "./player-recording.js",
  picture: "./player-panorama.js",
  scene: "./player-scene.js",
};

async function start() {
  const { playable, memory } = await persist(async () => (await request(player.dataset.api)).json());
  if (!playable) return;
  player.hidden = false;
  try {
    const viewer = await import(VIEWERS[playable.kind]).catch(reloadWhenConnected);
    await viewer.show(playable, memory);
  } catch (error) {
    explain(error, playable);
  }
}

// A browser never asks again for a module that failed to arrive.
async function reloadWhenConnected(error) {
  if ((await reach()).wasLost) location.reload();
  throw error;
}

// Only a link that has just been revoked fails here, and the rest of the page says so.
start().catch(() => {});
