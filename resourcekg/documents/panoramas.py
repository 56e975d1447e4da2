"""Tells 360° pictures and videos from flat ones."""

import re
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

_NAMED = re.compile(
    r"全景|(?<![\d.])360(?![\dp])|(?<![a-z])(?:vr|pano(?:rama)?|equirectangular)(?![a-z])", re.I
)
_GPANO = re.compile(rb"""GPano:(\w+)\s*(?:=\s*["']|>)\s*([\w.]+)""")
# Google's first and second formats for MP4, and Matroska's ProjectionType 1.
_SPHERICAL_MP4 = re.compile(rb"GSpherical:ProjectionType>\s*equirectangular|prhd.{20}equi", re.S)
_SPHERICAL_MATROSKA = b"\x76\x71\x81\x01"
_MATROSKA = b"\x1a\x45\xdf\xa3"
_MATROSKA_HEADER_BYTES = 2**13
_MAX_INDEX_BYTES = 2**24
_MAX_BOXES = 64


@dataclass(frozen=True)
class Panorama:
    """The part of the sphere that an equirectangular image covers, in fractions of the whole."""

    left: float = 0
    top: float = 0
    width: float = 1
    height: float = 1
    is_declared: bool = True
    """False if only a video's name says so. Then it is one only if it is twice as wide as high."""


def picture_panorama(place: Path) -> Panorama | None:
    """Return what a picture covers, or None for a flat or damaged one. Only its header is read."""
    from PIL import Image

    if not place.is_file():
        return None
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(place, formats=("JPEG", "PNG", "WEBP")) as picture,
        ):
            tags = dict(_GPANO.findall(picture.info.get("xmp", b"")))
            width, height = picture.size
    except (OSError, TypeError, ValueError, Image.DecompressionBombError):
        return None
    if tags.get(b"ProjectionType") == b"equirectangular":
        return _covered(tags)
    # The name is not enough: 知识全景图 is a diagram.
    if _NAMED.search(place.stem) and abs(width - 2 * height) <= 2:
        return Panorama()
    return None


def video_panorama(place: Path) -> Panorama | None:
    """Return the whole sphere if a video's metadata or name says 360°."""
    try:
        with place.open("rb") as file:
            header = file.read(_MATROSKA_HEADER_BYTES)
            if header.startswith(_MATROSKA):
                is_declared = _SPHERICAL_MATROSKA in header
            else:
                is_declared = bool(_SPHERICAL_MP4.search(_index(file)))
    except (OSError, OverflowError, ValueError, struct.error):
        is_declared = False
    if is_declared or _NAMED.search(place.stem):
        return Panorama(is_declared=is_declared)
    return None


def _covered(tags: dict[bytes, bytes]) -> Panorama:
    """A phone's panorama is often only a band of the sphere."""
    try:
        width = int(tags[b"FullPanoWidthPixels"])
        height = int(tags[b"FullPanoHeightPixels"])
        return Panorama(
            int(tags[b"CroppedAreaLeftPixels"]) / width,
            int(tags[b"CroppedAreaTopPixels"]) / height,
            int(tags[b"CroppedAreaImageWidthPixels"]) / width,
            int(tags[b"CroppedAreaImageHeightPixels"]) / height,
        )
    except (KeyError, ValueError, ArithmeticError):
        return Panorama()


def _index(file: BinaryIO) -> bytes:
    """Return an MP4's `moov` box, which cameras write after the frames."""
    offset = 0
    for _ in range(_MAX_BOXES):
        file.seek(offset)
        size, kind, long_size = struct.unpack(">I4sQ", file.read(16))
        if size == 1:
            size = long_size
        if kind == b"moov":
            return file.read(min(size, _MAX_INDEX_BYTES))
        offset += size
    return b""
