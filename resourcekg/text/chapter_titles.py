"""What a chapter's title says besides its number."""

import re

from resourcekg.text.normalising import CHAPTER_LABEL

_NUMBER = r"[\d一二三四五六七八九十.]+(?:、| (?!年|世纪))"
_LABEL = re.compile(rf"^(?:{CHAPTER_LABEL}|chapter ?\d+|{_NUMBER})[\s：:、.]*", re.IGNORECASE)


def without_label(title: str) -> str:
    """Return the title without an opening such as 第三章, Chapter 3 or 三、."""
    return _LABEL.sub("", title)
