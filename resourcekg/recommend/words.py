"""Where a word stands as a word: 数学 is in 数学家 and 高等数学, and not in 多数学者."""

import re
from itertools import accumulate

from resourcekg.text import HAN

_CONTEXT = 6  # characters on each side, which is enough to tell where words end
_UNMISTAKABLE = 4  # so many characters do not meet by accident
_COMPOUND = 5
_MAX_MENTIONS = 30
_MAX_TRIES = 100
# The words of a major's name or of a request that say nothing of its subject.
_EMPTY = frozenset(
    {
        *("科学", "技术", "科学技术", "工程", "专业", "应用", "方向", "基础", "研究", "理论", "学院", "及其"),
        *("喜欢", "兴趣", "感兴趣", "学习", "相关", "有关", "关于", "什么", "怎么", "如何", "资料", "内容"),
        *("the", "and", "of", "in", "for", "to", "about"),
    }
)
_LETTER = re.compile("[a-z0-9]")
_HAN = re.compile(f"[{HAN}]")


def words_of(phrase: str) -> list[str]:
    """Return the words of a folded phrase that name a subject. 历史学 is about 历史."""
    words = (half for word in _cut(phrase) for half in _halves(word))
    subjects = (word for word in words if len(word) > 1 and word.isalnum() and word not in _EMPTY)
    return [word.removesuffix("学") if len(word) > 2 else word for word in subjects]


def _halves(word: str) -> list[str]:
    """Return the two words of a long compound, such as 汉语言 and 文学, or else the word."""
    if len(word) >= _COMPOUND and _HAN.match(word):
        for at in range(len(word) - 2, 1, -1):
            if len(_cut(word[:at])) == len(_cut(word[at:])) == 1:
                return [word[:at], word[at:]]
    return [word]


def mentions(word: str, text: str) -> int:
    """Return how often a folded text has the word, up to _MAX_MENTIONS."""
    found = 0
    start = text.find(word)
    for _ in range(_MAX_TRIES):
        if start < 0 or found == _MAX_MENTIONS:
            break
        found += _is_whole(text, start, start + len(word))
        start = text.find(word, start + len(word))
    return found


def _is_whole(text: str, start: int, stop: int) -> bool:
    if not _HAN.search(text[start:stop]):
        return not (start and _LETTER.match(text, start - 1)) and not _LETTER.match(text, stop)
    if not 1 < stop - start < _UNMISTAKABLE:
        return True
    left = max(0, start - _CONTEXT)
    ends = list(accumulate(map(len, _cut(text[left : stop + _CONTEXT])), initial=left))
    is_split = any(start < end < stop for end in ends)
    if start in ends:
        return stop in ends or not is_split
    # It may end a compound, but 理学 is not in 心理学.
    return stop in ends and not is_split and start - 1 not in ends


def _cut(text: str) -> list[str]:
    import rjieba  # its dictionary is slow to load, and many lists need none

    return list(rjieba.cut(text, False))
