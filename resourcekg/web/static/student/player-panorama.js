// A 360° picture or video: each pixel looks up its own direction in the equirectangular image.

import { axes, clamp, gl, present, resized, upload, useShaders } from "./player-canvas.js";
import { loadImage, reach, say, source, stage, unsay } from "./player-page.js";

const MAX_SIDE = 4096; // iOS refuses a larger canvas
const VERTEX = `
  attribute vec2 position;
  uniform mat3 camera;
  uniform vec2 field;
  varying vec3 ray;
  void main() {
    ray = camera * vec3(position * field, -1.0);
    gl_Position = vec4(position, 0.0, 1.0);
  }`;
const FRAGMENT = `
  precision highp float;
  uniform sampler2D image;
  uniform vec4 area;
  varying vec3 ray;
  void main() {
    vec2 onSphere = vec2(0.5 + atan(ray.x, -ray.z) / 6.2831853, acos(normalize(ray).y) / 3.1415927);
    vec2 at = vec2(fract(onSphere.x - area.x), onSphere.y - area.y) / area.zw;
    bool isCovered = at.x <= 1.0 && at.y >= 0.0 && at.y <= 1.0;
    gl_FragColor = vec4(isCovered ? texture2D(image, at).rgb : vec3(0.15), 1.0);
  }`;

export async function show(playable) {
  say("loading");
  const image = await fetchPicture();
  unsay("loading");
  if (!lookAround(image, playable.panorama)) stage.appendChild(image);
}

async function fetchPicture() {
  for (;;) {
    try {
      return await loadImage(source);
    } catch (error) {
      if (!(await reach()).wasLost) return loadImage(source);
    }
  }
}

// Shows an image or a video from inside. Returns false if the browser has no WebGL.
export function lookAround(media, area) {
  if (!gl) {
    say("flat");
    return false;
  }
  const isVideo = media instanceof HTMLVideoElement;
  let shaders, yaw, pitch, field, isStale;
  const redraw = present({
    prepare() {
      shaders = useShaders(VERTEX, FRAGMENT);
      upload(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]));
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      gl.uniform4f(shaders.uniform("area"), area.left, area.top, area.width, area.height);
      isStale = true;
    },
    reset() {
      yaw = (0.5 - area.left - area.width / 2) * 2 * Math.PI;
      pitch = 0;
      field = 0.8; // the tangent of half the angle of view
    },
    turn(x, y) {
      yaw += 2 * field * x;
      pitch = clamp(pitch + 2 * field * y, -Math.PI / 2, Math.PI / 2);
    },
    zoom(factor) {
      field = clamp(field / factor, 0.15, 1.4);
    },
    draw(aspect) {
      if (isStale && (!isVideo || media.readyState >= media.HAVE_CURRENT_DATA)) {
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, fitted(media));
        isStale = false;
      }
      gl.uniformMatrix3fv(shaders.uniform("camera"), false, axes(yaw, pitch));
      gl.uniform2f(shaders.uniform("field"), field * aspect, field);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      if (isVideo && !media.paused) refresh();
    },
  });
  function refresh() {
    isStale = true;
    redraw();
  }
  if (isVideo) ["loadeddata", "playing", "seeked"].forEach((name) => media.addEventListener(name, refresh));
  stage.classList.add("player-sphere");
  return true;
}

function fitted(media) {
  const width = media.videoWidth || media.naturalWidth;
  const height = media.videoHeight || media.naturalHeight;
  const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  if (Math.max(width, height) <= limit) return media;
  const scale = Math.min(limit, MAX_SIDE) / Math.max(width, height);
  return resized(media, Math.floor(width * scale), Math.floor(height * scale));
}
