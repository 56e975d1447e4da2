"""Finding passages in sanitised HTML, and marking one. Only letters and digits are compared."""

import re
from array import array
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from resourcekg.documents.display.model import Section, Span
from resourcekg.documents.model import Passage

# The sanitiser puts every attribute in double quotes. Nothing can be marked inside a formula.
_TAG = r'<math\b.*?</math>|<(?:[^>"]|"[^"]*")*>'
_LETTERS = re.compile(rf"{_TAG}|&#?\w+;|([^\W_]+)", re.S)
_TEXT = re.compile(rf"{_TAG}|([^<]+)", re.S)
_WORD = re.compile(r"[^\W_]+")
_CLOSING = re.compile(r"[^\w\s<&]*")
_PROBE = 8  # letters
_SLACK = 200  # letters that the page may have between two probes, and the passage not


def section_place(place: str) -> str:
    """Return the slide or page that a passage is on, or "" if its file has neither."""
    return ":".join(place.split(":")[:2]) if place.startswith(("slide:", "page:")) else ""


def locate(sections: Sequence[Section], passages: Sequence[Passage]) -> tuple[Span | None, ...]:
    """Return where each passage stands. They come in reading order, which tells repeated text apart."""
    numbers = {section.place: number for number, section in enumerate(sections)}
    searches = [_Search(section.html) for section in sections]
    spans: list[Span | None] = []
    for passage in passages:
        number = numbers.get(section_place(passage.place), numbers.get(""))
        if number is None:
            spans.append(None)
        elif found := searches[number].find(passage.text):
            spans.append(Span(number, *found))
        else:
            spans.append(Span(number, 0, 0) if sections[number].place else None)
    return tuple(spans)


def highlighted(html: str, span: Span) -> str:
    """Return the HTML with each piece of text in the span inside a <mark>."""
    return html[: span.start] + _TEXT.sub(_mark, html[span.start : span.end]) + html[span.end :]


def _mark(found: re.Match[str]) -> str:
    return f"<mark>{found[0]}</mark>" if found[1] and found[1].strip() else found[0]


class _Search:
    def __init__(self, html: str) -> None:
        self._html = html
        self._offsets = array("I")  # of each letter in the HTML
        words = []
        for found in _LETTERS.finditer(html):
            if found[1]:
                words.append(_folded(found[1]))
                self._offsets.extend(range(*found.span()))
        self._letters = "".join(words)
        self._cursor = 0

    def find(self, text: str) -> tuple[int, int] | None:
        """Return the offsets of the longest stretch that follows the text, after the last one found if possible."""
        letters = "".join(map(_folded, _WORD.findall(text)))
        if not letters:
            return None
        stretches = list(self._stretches(letters, self._cursor)) or list(self._stretches(letters, 0))
        if not stretches:
            return None
        _, start, self._cursor = max(stretches, key=lambda stretch: (stretch[0], -stretch[1]))
        closing = _CLOSING.match(self._html, self._offsets[self._cursor - 1] + 1)
        return (self._offsets[start], closing.end()) if closing else None

    def _stretches(self, letters: str, origin: int) -> Iterator[tuple[int, int, int]]:
        """Yield how many probes match, with the start and the end, from each of the first probes that occur."""
        whole = self._letters.find(letters, origin)
        if whole >= 0:
            yield len(letters), whole, whole + len(letters)
            return
        probes = [letters[at : at + _PROBE] for at in range(0, len(letters) - _PROBE, _PROBE)]
        probes.append(letters[-_PROBE:])
        for first, probe in enumerate(probes):
            start = self._letters.find(probe, origin)
            if start < 0:
                continue
            last = start
            matched = 1
            for later in probes[first + 1 :]:
                position = self._letters.find(later, last + 1, last + _SLACK)
                if position >= 0:
                    last = position
                    matched += 1
            yield matched, start, last + len(probe)
            if 2 * matched >= len(probes) - first:
                return


def _folded(word: str) -> str:
    """Return the word with ３ and ³ as 3, as long as it was."""
    folded = normalize("NFKC", word)
    if len(folded) == len(word):
        return folded
    return "".join(normalize("NFKC", letter)[0] for letter in word)
