// A glTF 2.0 file to shapes that can be drawn. It never fetches: what is not inside the file is missing.

import { Unshowable, loadImage } from "./player-page.js";

const MAX_NUMBERS = 40e6; // in all accessors together
const MAX_SHAPES = 20000;
const MAX_DRAWN_VERTICES = 30e6;
const GLB = 0x46546c67;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };
// A component's reader, its bytes, and the value that stands for 1.
const COMPONENTS = {
  5120: ["getInt8", 1, 127],
  5121: ["getUint8", 1, 255],
  5122: ["getInt16", 2, 32767],
  5123: ["getUint16", 2, 65535],
  5125: ["getUint32", 4, 1],
  5126: ["getFloat32", 4, 1],
};
// Those about materials and lights change only how a surface shines.
const UNDERSTOOD = /^KHR_(materials_\w+|lights_punctual|mesh_quantization|texture_transform)$|^EXT_texture_webp$/;
const NAMES = { KHR_draco_mesh_compression: "Draco", EXT_meshopt_compression: "meshopt", KHR_texture_basisu: "KTX2" };

// Returns { shapes, isAnimated }. A shape is a primitive and the matrix that places it.
export function parse(bytes) {
  const { gltf, binary } = unpack(bytes);
  if (parseInt(gltf.asset.version, 10) !== 2) throw new Unshowable("needs", `glTF ${gltf.asset.version}`);
  const lacking = (gltf.extensionsRequired || []).filter((name) => !UNDERSTOOD.test(name));
  if (lacking.length) throw new Unshowable("needs", lacking.map((name) => NAMES[name] || name).join(", "));

  const file = new Contents(gltf, binary);
  const meshes = remembered((index) => gltf.meshes[index].primitives.map((each) => file.primitive(each)));
  const shapes = [];
  const seen = new Set();
  const waiting = roots(gltf).map((index) => [index, IDENTITY]);
  let vertices = 0;
  while (waiting.length) {
    const [index, parent] = waiting.pop();
    if (seen.has(index)) continue;
    seen.add(index);
    const node = gltf.nodes[index];
    const matrix = multiply(parent, node.matrix || compose(node));
    (node.children || []).forEach((child) => waiting.push([child, matrix]));
    if (node.mesh === undefined) continue;
    meshes(node.mesh).forEach((primitive) => {
      shapes.push({ primitive, matrix });
      vertices += primitive.count + primitive.attributes.position.length / 3;
    });
    if (shapes.length > MAX_SHAPES || vertices > MAX_DRAWN_VERTICES) throw new Unshowable("large");
  }
  if (!shapes.length) throw new Unshowable("format");
  return { shapes, isAnimated: (gltf.animations || []).length > 0 };
}

function unpack(bytes) {
  const json = (part) => JSON.parse(new TextDecoder().decode(part));
  const header = new DataView(bytes.buffer);
  if (header.getUint32(0, true) !== GLB) return { gltf: json(bytes), binary: null };
  const end = 20 + header.getUint32(12, true);
  return { gltf: json(bytes.subarray(20, end)), binary: bytes.subarray(end + 8) };
}

function roots(gltf) {
  if (gltf.scenes) return gltf.scenes[gltf.scene || 0].nodes;
  const children = new Set();
  gltf.nodes.forEach((node) => (node.children || []).forEach((child) => children.add(child)));
  return gltf.nodes.map((_, index) => index).filter((index) => !children.has(index));
}

class Contents {
  constructor(gltf, binary) {
    this.gltf = gltf;
    this.numbers = 0;
    this.buffer = remembered((index) => (gltf.buffers[index].uri ? embedded(gltf.buffers[index].uri) : binary));
    this.floats = remembered((index) => this.values(gltf.accessors[index], Float32Array));
    this.integers = remembered((index) => this.values(gltf.accessors[index], Uint32Array));
    this.image = remembered((index) => this.decode(gltf.images[index]).catch(() => null));
  }

  view(index) {
    const { buffer, byteOffset = 0, byteLength } = this.gltf.bufferViews[index];
    return this.buffer(buffer).subarray(byteOffset, byteOffset + byteLength);
  }

  values(accessor, Type) {
    const width = WIDTHS[accessor.type];
    this.numbers += accessor.count * width;
    if (this.numbers > MAX_NUMBERS) throw new Unshowable("large");
    const values = Object.assign(new Type(accessor.count * width), { width });
    if (accessor.bufferView !== undefined) {
      const [read, size, one] = COMPONENTS[accessor.componentType];
      const bytes = this.view(accessor.bufferView);
      const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      const stride = this.gltf.bufferViews[accessor.bufferView].byteStride || width * size;
      const start = accessor.byteOffset || 0;
      const unit = accessor.normalized ? one : 1;
      for (let row = 0; row < accessor.count; row++) {
        for (let column = 0; column < width; column++) {
          values[row * width + column] = data[read](start + row * stride + column * size, true) / unit;
        }
      }
    }
    if (accessor.sparse) {
      const { count } = accessor.sparse;
      const rows = this.values(Object.assign({ count, type: "SCALAR" }, accessor.sparse.indices), Uint32Array);
      const changed = Object.assign({}, accessor, { count, byteOffset: 0, sparse: null }, accessor.sparse.values);
      const changes = this.values(changed, Type);
      rows.forEach((row, at) => values.set(changes.subarray(at * width, (at + 1) * width), row * width));
    }
    return values;
  }

  primitive({ attributes, indices, material: materialIndex, mode = 4 }) {
    const material = (this.gltf.materials || [])[materialIndex] || {};
    const extensions = material.extensions || {};
    const surface = extensions.KHR_materials_pbrSpecularGlossiness || material.pbrMetallicRoughness || {};
    const texture = surface.baseColorTexture || surface.diffuseTexture;
    const placing = Object.assign({}, texture, ((texture || {}).extensions || {}).KHR_texture_transform);
    const read = (name) => (name in attributes ? this.floats(attributes[name]) : null);
    const position = this.floats(attributes.POSITION);
    const order = indices === undefined ? null : this.integers(indices);
    return {
      mode,
      indices: order,
      count: order ? order.length : position.length / 3,
      attributes: { position, normal: read("NORMAL"), uv: read(`TEXCOORD_${placing.texCoord || 0}`), tint: read("COLOR_0") },
      colour: surface.baseColorFactor || surface.diffuseFactor || [1, 1, 1, 1],
      texture: texture ? this.texture(this.gltf.textures[texture.index]) : null,
      uvMatrix: uvMatrix(placing),
      isLit: !extensions.KHR_materials_unlit,
      isDoubleSided: Boolean(material.doubleSided),
      isBlended: material.alphaMode === "BLEND",
      cutoff: material.alphaMode === "MASK" ? Object.assign({ alphaCutoff: 0.5 }, material).alphaCutoff : 0,
    };
  }

  // Its image is a promise, of null if it is missing or unreadable.
  texture(texture) {
    const { source } = Object.assign({}, (texture.extensions || {}).EXT_texture_webp, texture);
    const sampler = (this.gltf.samplers || [])[texture.sampler] || {};
    return { image: this.image(source), wrapS: sampler.wrapS, wrapT: sampler.wrapT };
  }

  async decode(image) {
    const bytes = image.uri ? embedded(image.uri) : this.view(image.bufferView);
    // The page's policy admits data: pictures, and no blob: ones.
    const address = await new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.onerror = reject;
      reader.readAsDataURL(new Blob([bytes], { type: "image/png" })); // browsers go by a bitmap's content
    });
    return loadImage(address);
  }
}

function embedded(uri) {
  if (!/^data:[^,]*;base64,/.test(uri)) throw new Unshowable("apart");
  const text = atob(uri.slice(uri.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function remembered(make) {
  const made = new Map();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key);
  };
}

// Matrices are in column order, as in glTF and WebGL.
function compose({ translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }) {
  const [x, y, z, w] = rotation;
  const turned = [
    1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
    2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
    2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0,
  ];
  return turned.map((value, at) => value * scale[at >> 2]).concat(translation, 1);
}

function multiply(left, right) {
  return IDENTITY.map((_, at) => {
    const row = at % 4;
    return [0, 1, 2, 3].reduce((sum, k) => sum + left[4 * k + row] * right[at - row + k], 0);
  });
}

function uvMatrix({ offset = [0, 0], rotation = 0, scale = [1, 1] }) {
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  return [cos * scale[0], -sin * scale[0], 0, sin * scale[1], cos * scale[1], 0, offset[0], offset[1], 1];
}
