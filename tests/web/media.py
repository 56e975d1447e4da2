"""Small recordings, panoramas and scenes."""

import base64
import io
import json
import shutil
import struct
import subprocess
import wave

import numpy as np
import pytest
from PIL import Image

GPANO = b'<x:xmpmeta><rdf:Description GPano:ProjectionType="equirectangular"/></x:xmpmeta>'
RED = (255, 0, 0)
GREEN = (0, 255, 0)
BLUE = (0, 0, 255)


def sound(seconds):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * seconds)
    return data.getvalue()


def picture(size=(256, 128), file_format="JPEG", **options):
    """Green ahead, red to the left, blue to the right."""
    bands = Image.new("RGB", (3, 1))
    bands.putdata([RED, GREEN, BLUE])
    data = io.BytesIO()
    bands.resize(size, Image.Resampling.NEAREST).save(data, file_format, **options)
    return data.getvalue()


def video(folder, seconds):
    """The picture as a WebM, which every build of Chromium plays."""
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    (folder / "frame.jpg").write_bytes(picture())
    command = f"ffmpeg -y -v error -loop 1 -r 5 -i frame.jpg -t {seconds} -c:v libvpx -g 5 made.webm"
    subprocess.run(command.split(), cwd=folder, check=True)
    return (folder / "made.webm").read_bytes()


def scene(**changes):
    """A square with the picture on it, and above it a small yellow one, placed by two nodes."""
    corners = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], "<f4")
    uv = np.array([[0, 1], [1, 1], [1, 0], [0, 0]], "<f4")
    data = np.hstack([corners, uv]).tobytes() + np.array([0, 1, 2, 0, 2, 3], "<u2").tobytes()
    image = picture((30, 10), "PNG")
    square = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [
            {"mesh": 0},
            {"translation": [0, 1.6, 0], "children": [2]},
            {"mesh": 1, "scale": [0.4, 0.4, 0.4], "rotation": [0, 0, 0.3827, 0.9239]},
        ],
        "meshes": [{"primitives": [{**square, "material": each}]} for each in (0, 1)],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}},
            {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 0, 1]}},
        ],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 2, "mimeType": "image/png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
            {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 80, "byteStride": 20},
            {"buffer": 0, "byteOffset": 80, "byteLength": 12},
            {"buffer": 0, "byteOffset": 92, "byteLength": len(image)},
        ],
        "buffers": [
            {"uri": f"data:application/octet-stream;base64,{base64.b64encode(data + image).decode()}"}
        ],
        **changes,
    }


def glb(gltf):
    data = base64.b64decode(gltf["buffers"][0]["uri"].partition(",")[2])
    text = json.dumps({**gltf, "buffers": [{"byteLength": len(data)}]}).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
