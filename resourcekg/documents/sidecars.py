"""The subtitles and description that lie beside a video, recording, scene or link, under its name."""

import re
from collections import defaultdict
from collections.abc import Iterable

from resourcekg.documents.formats import DESCRIBED, suffix_of

_SUBTITLES = (".srt", ".vtt")
_DESCRIPTIONS = (".md", ".txt")
_CHINESE = r"zh|zho|chi|chs|cht|cn|sc|tc|[简繁]体(?:中文)?|中文|中英|双语"
_LANGUAGE = re.compile(rf"\.(?:(?P<chinese>{_CHINESE})|[a-z]{{2}}|eng|jpn|英文)(?:[-_&][a-z]{{2,4}}){{0,2}}$")


def pair_sidecars(paths: Iterable[str]) -> tuple[dict[str, list[str]], set[str]]:
    """Each medium's description and subtitles, and the subtitles that would only say the same again."""
    by_stem = defaultdict(list)
    for path in sorted(paths):
        by_stem[_stem(path)].append(path)
    owners = {stem: [p for p in group if suffix_of(p) in DESCRIBED] for stem, group in by_stem.items()}
    subtitles, descriptions = defaultdict(list), defaultdict(list)
    for stem, group in by_stem.items():
        for path in group:
            suffix = suffix_of(path)
            # Both talk.srt and talk.mp4.srt are met with.
            language = None if owners[stem] or suffix not in _SUBTITLES else _LANGUAGE.search(stem)
            name = stem[: language.start()] if language else stem
            for owner in owners.get(name) or [p for p in owners.get(_stem(name), []) if p.lower() == name]:
                if suffix in _SUBTITLES:
                    subtitles[owner].append((1 if not language else 0 if language["chinese"] else 2, path))
                elif suffix in _DESCRIPTIONS:
                    descriptions[owner].append(path)
    chosen = {
        owner: descriptions[owner][:1] + [path for _, path in sorted(subtitles[owner])[:1]]
        for owner in {*subtitles, *descriptions}
    }
    used = {path for paths in chosen.values() for path in paths}
    return chosen, {path for found in subtitles.values() for _, path in found} - used


def _stem(path: str) -> str:
    return path.lower().removesuffix(suffix_of(path))
