// Video and audio: subtitles, resuming, a lost connection, and when it counts as finished.

import { Unshowable, explain, find, onPress, player, reach, say, source, stage, unsay } from "./player-page.js";

const SLOTS = 100; // what has been played is remembered in hundredths
const SLOTS_TO_FINISH = 50;
const STEP_SECONDS = 10;
const PASSAGE_MARGIN = 44; // pixels, for the time that stands above it
const STALL_MILLISECONDS = 2000;

export function show(playable, key) {
  const media = document.createElement(playable.kind);
  media.controls = true;
  media.preload = "metadata";
  // Without these, WeChat takes the video out of the page, away from its subtitles.
  ["playsinline", "webkit-playsinline", "x5-playsinline"].forEach((name) => media.setAttribute(name, ""));
  stage.insertBefore(media, stage.firstChild);

  const memory = recall(key);
  const passage = passageStart(playable);
  if (passage !== null) {
    memory.position = passage;
    say("passage", clock(passage));
  } else if (memory.position >= 1) {
    say("resumed", clock(memory.position));
  }
  const seek = keepPosition(media, memory, key);
  keepConnected(media, playable);
  addTools(media, memory, seek);
  if (playable.has_subtitles) addSubtitles(media, playable.kind === "audio");
  if (playable.kind === "video") watchPicture(media, playable, seek);
  player.classList.toggle("player-follows", playable.has_subtitles && !playable.panorama);
  media.src = source;
  if (passage !== null) {
    showPassage();
    media.addEventListener("loadedmetadata", () => media.paused && showPassage(), { once: true });
  }
}

// On a phone the recording stays in sight above its words, and must not cover the highlighted ones.
function showPassage() {
  const mark = document.querySelector("main mark");
  const follows = mark && getComputedStyle(player).display === "contents";
  if (follows) window.scrollBy(0, mark.getBoundingClientRect().top - stage.offsetHeight - PASSAGE_MARGIN);
  else stage.scrollIntoView({ block: "center" });
}

// Returns the second of the passage that the link names, but not on a reload, which resumes.
function passageStart(playable) {
  const start = playable.starts[new URLSearchParams(location.search).get("at")];
  const state = history.state || {};
  if (typeof start !== "number" || state.hasPlayed) return null;
  const remember = () => history.replaceState(Object.assign(state, { hasPlayed: true }), "");
  stage.addEventListener("playing", remember, { capture: true, once: true });
  return start;
}

function recall(key) {
  try {
    const { position, slots } = JSON.parse(localStorage.getItem(`player:${key}`));
    return { position: Number(position) || 0, slots: Array.from(slots) };
  } catch (error) {
    return { position: 0, slots: [] }; // nothing yet, or a private window
  }
}

function store(key, memory) {
  if (document.getElementById("preview")) return;
  try {
    localStorage.setItem(`player:${key}`, JSON.stringify(memory));
  } catch (error) {
    // Without storage it still plays.
  }
}

// Returns a function that seeks, also before anything is loaded: iOS loads nothing until a tap.
function keepPosition(media, memory, key) {
  function note() {
    if (!media.readyState) return;
    memory.position = media.ended ? 0 : media.currentTime;
    for (let span = 0; span < media.played.length; span++) {
      const first = Math.round((media.played.start(span) / media.duration) * SLOTS);
      const stop = Math.round((media.played.end(span) / media.duration) * SLOTS);
      for (let slot = first; slot < Math.min(stop, SLOTS); slot++) memory.slots[slot] = 1;
    }
    store(key, memory);
  }
  media.addEventListener("loadedmetadata", () => {
    if (memory.position > 0 && memory.position < media.duration) media.currentTime = memory.position;
  });
  ["seeking", "timeupdate", "pause"].forEach((name) => media.addEventListener(name, note));
  media.addEventListener("play", () => unsay("resumed", "passage", "skipped"));
  media.addEventListener("ended", () => {
    note();
    if (memory.slots.filter(Boolean).length >= SLOTS_TO_FINISH) document.dispatchEvent(new Event("played"));
    else say("skipped");
  });
  return (second) => {
    memory.position = Math.max(second, 0);
    if (media.readyState) media.currentTime = memory.position;
  };
}

// A browser gives the same error for a lost connection and an unknown format, so the server is asked.
function keepConnected(media, playable) {
  let wantsToPlay = false;
  let isChecking = false;
  let failures = 0;
  let failedAt = 0;
  let stall;

  async function check() {
    if (isChecking) return;
    isChecking = true;
    try {
      const { wasLost } = await reach();
      if (media.error && !wasLost && media.error.code !== MediaError.MEDIA_ERR_NETWORK) failures += 1;
      if (failures > 1) throw new Unshowable("format");
      if (media.error || (wasLost && media.readyState < media.HAVE_FUTURE_DATA)) reload();
    } catch (error) {
      media.pause();
      explain(error, playable);
    }
    isChecking = false;
  }

  function reload() {
    failedAt = media.currentTime || failedAt;
    media.load();
    // A browser that wants another tap refuses, and shows its play button.
    if (wantsToPlay) media.play().catch(() => {});
  }

  function checkSoon() {
    clearTimeout(stall);
    stall = setTimeout(() => media.readyState < media.HAVE_FUTURE_DATA && check(), STALL_MILLISECONDS);
  }

  media.addEventListener("play", () => (wantsToPlay = true));
  media.addEventListener("pause", () => (wantsToPlay = wantsToPlay && Boolean(media.error)));
  media.addEventListener("timeupdate", () => {
    if (media.currentTime > failedAt + STEP_SECONDS) failures = 0;
  });
  media.addEventListener("error", check);
  ["waiting", "stalled", "seeking"].forEach((name) => media.addEventListener(name, checkSoon));
}

function addTools(media, memory, seek) {
  const now = () => (media.readyState ? media.currentTime : memory.position);
  onPress("back", () => seek(now() - STEP_SECONDS));
  onPress("forward", () => seek(now() + STEP_SECONDS));
  onPress("restart", () => {
    seek(0);
    media.play().catch(() => {});
  });
  const speed = find("select");
  speed.addEventListener("change", () => {
    media.defaultPlaybackRate = Number(speed.value);
    media.playbackRate = Number(speed.value);
  });
  find(".player-listening").hidden = false;
}

function addSubtitles(media, isBelow) {
  const element = document.createElement("track");
  element.kind = "subtitles";
  element.label = player.dataset.subtitlesLabel;
  element.src = player.dataset.subtitles;
  media.appendChild(element);
  element.track.mode = "showing";
  element.track.addEventListener("cuechange", () => {
    const cues = Array.from(element.track.activeCues || []).filter((cue) => cue.endTime > media.currentTime);
    find(".player-caption").textContent = cues.map((cue) => cue.getCueAsHTML().textContent).join("\n");
  });
  if (isBelow) captionOutside(media);
}

// Browsers draw subtitles only on a video's own picture.
function captionOutside(media) {
  if (!media.textTracks.length) return;
  media.textTracks[0].mode = "hidden";
  find(".player-caption").hidden = false;
}

function watchPicture(video, playable, seek) {
  video.addEventListener("timeupdate", () => {
    if (video.videoWidth) unsay("sound");
    else if (video.played.length && video.currentTime > 1) say("sound");
  });
  if (!playable.panorama) return;
  video.addEventListener("resize", async function enter() {
    if (!video.videoWidth) return;
    video.removeEventListener("resize", enter);
    const shape = video.videoWidth / video.videoHeight;
    if (!playable.panorama.is_declared && Math.abs(shape - 2) > 0.02) return;
    // A square frame holds one eye's view above the other's.
    const area = Object.assign({}, playable.panorama, shape === 1 ? { height: 2 } : {});
    const { lookAround } = await import("./player-panorama.js");
    if (!lookAround(video, area)) return;
    video.controls = false;
    captionOutside(video);
    addTransport(video, seek);
  });
}

// The canvas covers the browser's own controls.
function addTransport(video, seek) {
  const transport = find(".player-transport");
  const [button, slider, time] = Array.from(transport.children);
  function update() {
    button.textContent = video.paused ? button.dataset.play : button.dataset.pause;
    if (!isFinite(video.duration)) return;
    slider.max = video.duration;
    slider.value = video.currentTime;
    time.textContent = `${clock(video.currentTime)} / ${clock(video.duration)}`;
  }
  button.addEventListener("click", () => (video.paused ? video.play().catch(() => {}) : video.pause()));
  slider.addEventListener("input", () => seek(Number(slider.value)));
  ["play", "pause", "timeupdate", "durationchange"].forEach((name) => video.addEventListener(name, update));
  update();
  transport.hidden = false;
}

function clock(seconds) {
  return new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^00:0?|^0/, "");
}
