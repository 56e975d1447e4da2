"""Which chapter a resource belongs to."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from resourcekg.documents import fold, natural_key
from resourcekg.graph.facts import Fact

CHAPTER = re.compile(r"第\s*(\d{1,4}|[零〇一二两三四五六七八九十百]{1,6})\s*(章|讲|講|周(?!期)|週|单元|單元)")


def chapter_of(path: str, title: str, facts: Iterable[Fact]) -> str | None:
    """The first folder of the path, else the 第N章 of the file's name, its title or its only such heading."""
    file = PurePosixPath(path)
    if len(file.parts) > 1:
        return file.parts[0]
    headings = [fact.name for fact in facts if fact.kind == "chapter"]
    # A syllabus lists every chapter and belongs to none.
    only_heading = headings[0] if len(set(map(_numbered, headings))) == 1 else ""
    return _numbered(file.stem) or _numbered(title) or _numbered(only_heading)


def _numbered(text: str) -> str | None:
    """第十一章 becomes 第11章, so that both spellings are one chapter."""
    match = CHAPTER.search(text)
    if not match:
        return None
    (_, number), *_ = natural_key(match[1])[0]
    return f"第{number}{fold(match[2])}"
