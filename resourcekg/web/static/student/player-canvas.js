// What the panorama and the scene share: a WebGL canvas that fingers, a mouse and keys turn and zoom.

import { find, onPress } from "./player-page.js";

const canvas = find("canvas");
const KEY_STEP = 0.08;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

export const gl = canvas.getContext("webgl", { alpha: false });
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Shows the canvas, and returns a function that asks for a new frame.
// `view` has prepare(), reset(), turn(x, y), zoom(factor), draw(aspect) and perhaps shift(x, y).
// Distances are in heights of the canvas.
export function present(view) {
  let isDue = false;
  function redraw() {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      const density = Math.min(window.devicePixelRatio, 2);
      const width = Math.round(canvas.clientWidth * density);
      const height = Math.round(canvas.clientHeight * density);
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      gl.viewport(0, 0, width, height);
      view.draw(width / height);
    });
  }
  view.prepare();
  view.reset();
  // A phone takes the context away when the student turns to another app.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    view.prepare();
    redraw();
  });
  window.addEventListener("resize", redraw);
  onPress("reset", () => {
    view.reset();
    redraw();
  });
  listen(view, redraw);
  canvas.hidden = false;
  find(".player-looking").hidden = false;
  redraw();
  return redraw;
}

function listen(view, redraw) {
  let last = null;

  function move(points, isShifting) {
    const now = grip(points);
    if (last && now && last.count === now.count) {
      const x = (now.x - last.x) / canvas.clientHeight;
      const y = (now.y - last.y) / canvas.clientHeight;
      if (last.spread && now.spread) view.zoom(now.spread / last.spread);
      if (isShifting && view.shift) view.shift(x, y);
      else view.turn(x, y);
      redraw();
    }
    last = now;
  }

  // Touch and mouse events, since iOS 12 has no pointer events.
  ["touchstart", "touchmove", "touchend", "touchcancel"].forEach((name) => {
    const onTouch = (event) => {
      if (event.cancelable) event.preventDefault();
      move(event.targetTouches, event.targetTouches.length > 1);
    };
    canvas.addEventListener(name, onTouch, { passive: false });
  });
  canvas.addEventListener("mousedown", (event) => (last = grip([event])));
  window.addEventListener("mousemove", (event) => last && move(event.buttons ? [event] : [], event.shiftKey));
  window.addEventListener("mouseup", () => (last = null));
  const onWheel = (event) => {
    event.preventDefault();
    view.zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -100, 100) / 600));
    redraw();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && event.shiftKey && view.shift) view.shift(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    else if (arrow) view.turn(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    else if (ZOOMS[event.key]) view.zoom(ZOOMS[event.key]);
    else if (event.key === "0") view.reset();
    else return;
    event.preventDefault();
    redraw();
  });
}

// Returns the middle of one or two points, and how far apart they are.
function grip(points) {
  if (!points.length) return null;
  const first = points[0];
  const second = points[1] || first;
  return {
    count: points.length,
    x: (first.clientX + second.clientX) / 2,
    y: (first.clientY + second.clientY) / 2,
    spread: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
  };
}

// Puts the shaders to use, and returns look-ups for their uniforms and attributes.
export function useShaders(vertex, fragment) {
  const program = gl.createProgram();
  [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]].forEach(([type, text]) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.bindAttribLocation(program, 0, "position");
  gl.linkProgram(program);
  gl.useProgram(program);
  const once = (lookUp) => {
    const known = {};
    return (name) => (name in known ? known[name] : (known[name] = lookUp(name)));
  };
  return {
    uniform: once((name) => gl.getUniformLocation(program, name)),
    attribute: once((name) => gl.getAttribLocation(program, name)),
  };
}

export function upload(target, values) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, values, gl.STATIC_DRAW);
  return buffer;
}

export function resized(image, width, height) {
  const copy = Object.assign(document.createElement("canvas"), { width, height });
  copy.getContext("2d").drawImage(image, 0, 0, width, height);
  return copy;
}

// Returns the camera's right, up and backward axes, as the columns of a matrix.
export function axes(yaw, pitch) {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return [
    cosYaw, 0, -sinYaw,
    sinYaw * sinPitch, cosPitch, cosYaw * sinPitch,
    sinYaw * cosPitch, -sinPitch, cosYaw * cosPitch,
  ];
}
