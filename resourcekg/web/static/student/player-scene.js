// A glTF scene, lit from the viewer, who circles it.

import { axes, clamp, gl, present, resized, upload, useShaders } from "./player-canvas.js";
import { parse, remembered } from "./player-gltf.js";
import { Unshowable, persist, reach, request, say, source, unsay } from "./player-page.js";

const MAX_BYTES = 100 * 2 ** 20;
const MAX_TEXTURE_SIDE = 2048;
const FIELD = 0.45; // the tangent of half the angle of view
const DEFAULTS = { position: [0, 0, 0, 1], normal: [0, 0, 0, 1], uv: [0, 0, 0, 1], tint: [1, 1, 1, 1] };
const VERTEX = `
  attribute vec3 position, normal;
  attribute vec2 uv;
  attribute vec4 tint;
  uniform mat4 model;
  uniform mat3 camera, uvMatrix;
  uniform vec3 eye;
  uniform vec4 lens;
  varying vec3 point, facing;
  varying vec2 at;
  varying vec4 shade;
  void main() {
    vec3 x = model[0].xyz, y = model[1].xyz, z = model[2].xyz;
    vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;
    facing = length(turned) > 0.0 ? normalize(turned) * camera : vec3(0.0);
    point = ((model * vec4(position, 1.0)).xyz - eye) * camera;
    at = (uvMatrix * vec3(uv, 1.0)).xy;
    shade = tint;
    gl_Position = vec4(point.xy * lens.xy, point.z * lens.z + lens.w, -point.z);
    gl_PointSize = 2.0;
  }`;
const FRAGMENT = `
  #extension GL_OES_standard_derivatives : enable
  precision highp float;
  uniform sampler2D image;
  uniform vec4 colour;
  uniform float cutoff;
  uniform bool isLit, isBlended;
  varying vec3 point, facing;
  varying vec2 at;
  varying vec4 shade;
  void main() {
    vec4 texel = texture2D(image, at);
    vec4 base = colour * shade * vec4(pow(texel.rgb, vec3(2.2)), texel.a);
    vec3 face = cross(normalize(dFdx(point)), normalize(dFdy(point)));
    if (base.a < cutoff) discard;
    vec3 normal = normalize(length(facing) > 0.0 ? facing : face);
    float light = isLit ? 0.25 + 0.7 * abs(dot(normal, vec3(0.27, 0.45, 0.85))) : 1.0;
    gl_FragColor = vec4(pow(base.rgb * light, vec3(1.0 / 2.2)), isBlended ? base.a : 1.0);
  }`;

export async function show(playable) {
  if (!gl || !/^gl(b|tf)$/.test(playable.format)) throw new Unshowable("format");
  say("loading");
  if ((await reach()).size > MAX_BYTES) throw new Unshowable("large");
  const bytes = await persist(async () => (await request(source)).arrayBuffer());
  const { shapes, isAnimated } = parse(new Uint8Array(bytes));
  const images = new Map();
  for (const { primitive: { texture } } of shapes) {
    if (texture) images.set(texture, await texture.image);
  }
  // What can be seen through is drawn last.
  shapes.sort((one, other) => one.primitive.isBlended - other.primitive.isBlended);
  present(orbit(shapes, images));
  unsay("loading");
  if (Array.from(images.values()).includes(null)) say("untextured");
  if (isAnimated) say("still");
}

function orbit(shapes, images) {
  const { middle, radius } = bounds(shapes);
  let shaders, drawShape, yaw, pitch, distance, target;
  return {
    prepare() {
      gl.getExtension("OES_standard_derivatives");
      gl.getExtension("OES_element_index_uint");
      shaders = useShaders(VERTEX, FRAGMENT);
      drawShape = painter(shaders, images);
      gl.enable(gl.DEPTH_TEST);
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      gl.clearColor(0.85, 0.83, 0.79, 1);
    },
    reset() {
      yaw = 0.5;
      pitch = -0.35;
      distance = (1.1 * radius) / FIELD;
      target = middle;
    },
    turn(x, y) {
      yaw -= 4 * x;
      pitch = clamp(pitch - 4 * y, -Math.PI / 2, Math.PI / 2);
    },
    zoom(factor) {
      distance = clamp(distance / factor, radius / 50, radius * 10);
    },
    shift(x, y) {
      const camera = axes(yaw, pitch);
      const span = 2 * FIELD * Math.max(distance, radius / 4);
      target = target.map((value, axis) => value + span * (y * camera[3 + axis] - x * camera[axis]));
    },
    draw(aspect) {
      const camera = axes(yaw, pitch);
      const eye = target.map((value, axis) => value + distance * camera[6 + axis]);
      const near = distance / 50;
      const far = Math.hypot(...eye.map((value, axis) => value - middle[axis])) + 2 * radius;
      const focus = Math.min(aspect, 1) / FIELD;
      const depth = [(far + near) / (near - far), (2 * far * near) / (near - far)];
      gl.uniformMatrix3fv(shaders.uniform("camera"), false, camera);
      gl.uniform3fv(shaders.uniform("eye"), eye);
      gl.uniform4fv(shaders.uniform("lens"), [focus / aspect, focus, ...depth]);
      gl.depthMask(true);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      shapes.forEach(drawShape);
    },
  };
}

// Returns a function that draws a shape. Its data goes to the graphics card the first time.
function painter({ uniform, attribute }, images) {
  const vertices = remembered((values) => upload(gl.ARRAY_BUFFER, values));
  const order = remembered((values) => upload(gl.ELEMENT_ARRAY_BUFFER, values));
  const textures = remembered(makeTexture);
  return ({ primitive, matrix }) => {
    Object.keys(DEFAULTS).forEach((name) => {
      const values = primitive.attributes[name];
      if (values) {
        gl.bindBuffer(gl.ARRAY_BUFFER, vertices(values));
        gl.enableVertexAttribArray(attribute(name));
        gl.vertexAttribPointer(attribute(name), values.width, gl.FLOAT, false, 0, 0);
      } else {
        gl.disableVertexAttribArray(attribute(name));
        gl.vertexAttrib4fv(attribute(name), DEFAULTS[name]);
      }
    });
    const { wrapS = gl.REPEAT, wrapT = gl.REPEAT } = primitive.texture || {};
    gl.bindTexture(gl.TEXTURE_2D, textures(images.get(primitive.texture)));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrapS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrapT);
    gl.uniformMatrix4fv(uniform("model"), false, matrix);
    gl.uniformMatrix3fv(uniform("uvMatrix"), false, primitive.uvMatrix);
    gl.uniform4fv(uniform("colour"), primitive.colour);
    gl.uniform1f(uniform("cutoff"), primitive.cutoff);
    gl.uniform1i(uniform("isLit"), primitive.isLit && primitive.mode >= gl.TRIANGLES);
    gl.uniform1i(uniform("isBlended"), primitive.isBlended);
    gl.depthMask(!primitive.isBlended);
    // Leaving out the backs of walls lets one see into a room.
    if (primitive.isDoubleSided) gl.disable(gl.CULL_FACE);
    else gl.enable(gl.CULL_FACE);
    gl.frontFace(isMirrored(matrix) ? gl.CW : gl.CCW);
    if (primitive.indices) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, order(primitive.indices));
      gl.drawElements(primitive.mode, primitive.count, gl.UNSIGNED_INT, 0);
    } else {
      gl.drawArrays(primitive.mode, 0, primitive.count);
    }
  };
}

// Without an image it is white. WebGL 1 repeats only textures whose sides are powers of two.
function makeTexture(image) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  if (image) {
    const side = (length) => Math.min(2 ** Math.ceil(Math.log2(length)), MAX_TEXTURE_SIDE);
    const copy = resized(image, side(image.naturalWidth), side(image.naturalHeight));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, copy);
  } else {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4).fill(255));
  }
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  return texture;
}

function isMirrored(m) {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) + m[2] * (m[4] * m[9] - m[5] * m[8]) < 0;
}

// Returns a sphere around all the shapes.
function bounds(shapes) {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (const { primitive, matrix } of shapes) {
    const points = primitive.attributes.position;
    for (let at = 0; at < points.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const value =
          matrix[axis] * points[at] + matrix[4 + axis] * points[at + 1] + matrix[8 + axis] * points[at + 2] + matrix[12 + axis];
        low[axis] = Math.min(low[axis], value);
        high[axis] = Math.max(high[axis], value);
      }
    }
  }
  const radius = Math.hypot(...high.map((value, axis) => value - low[axis])) / 2;
  if (!(radius > 0 && isFinite(radius))) throw new Unshowable("format");
  return { middle: low.map((value, axis) => (value + high[axis]) / 2), radius };
}
