"""The subtitles and description that lie beside a video, recording, scene or link, under its name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum

from resourcekg.documents.formats import DESCRIBED, suffix_of

SUBTITLES = (".srt", ".vtt")
_DESCRIPTIONS = (".md", ".txt")
_CHINESE = r"zh|zho|chi|chs|cht|cn|sc|tc|[简繁]体(?:中文)?|中文|中英|双语"
_LANGUAGE = re.compile(rf"\.(?:(?P<chinese>{_CHINESE})|[a-z]{{2}}|eng|jpn|英文)(?:[-_&][a-z]{{2,4}}){{0,2}}$")


class _Preference(IntEnum):
    """Which of a medium's subtitles to read; the lowest wins."""

    CHINESE = 0
    UNMARKED = 1
    FOREIGN = 2


def pair_sidecars(paths: Iterable[str]) -> tuple[dict[str, list[str]], set[str]]:
    """Return each medium's description and subtitles, and the subtitles that would only say the same again."""
    paths = sorted(paths)
    media_by_stem: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        if suffix_of(path) in DESCRIBED:
            media_by_stem[_stem(path)].append(path)
    subtitles: dict[str, list[tuple[_Preference, str]]] = defaultdict(list)
    descriptions: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        stem = _stem(path)
        if suffix_of(path) in _DESCRIPTIONS:
            for medium in _media_named(stem, media_by_stem):
                descriptions[medium].append(path)
        elif suffix_of(path) in SUBTITLES:
            preference = _Preference.UNMARKED
            language = _LANGUAGE.search(stem)
            if language and stem not in media_by_stem:
                stem = stem[: language.start()]
                preference = _Preference.CHINESE if language["chinese"] else _Preference.FOREIGN
            for medium in _media_named(stem, media_by_stem):
                subtitles[medium].append((preference, path))
    chosen = {
        medium: descriptions[medium][:1] + [path for _, path in sorted(subtitles[medium])[:1]]
        for medium in {*subtitles, *descriptions}
    }
    used = {path for paths in chosen.values() for path in paths}
    return chosen, {path for found in subtitles.values() for _, path in found} - used


def _media_named(name: str, media_by_stem: dict[str, list[str]]) -> list[str]:
    """Return the media with this stem or whole name: both talk.srt and talk.mp4.srt are met with."""
    if name in media_by_stem:
        return media_by_stem[name]
    return [path for path in media_by_stem.get(_stem(name), []) if path.lower() == name]


def _stem(path: str) -> str:
    return path.lower().removesuffix(suffix_of(path))
