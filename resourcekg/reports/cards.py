"""Students' links as cards to print and cut apart, each with a QR code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from resourcekg.language import Language
from resourcekg.reports.pages import render

_QUIET_ZONE = 4
_DARK_RUN = re.compile(b"\x01+")
# Choosing the best of the eight masks takes most of the time, and a random token has no pattern to break up.
_MASK = 2


@dataclass(frozen=True)
class QrCode:
    size: int
    path: str
    """For SVG, to be stroked one unit wide."""


@dataclass(frozen=True)
class Card:
    student: str
    name: str
    link: str
    """Empty once revoked."""

    @property
    def number(self) -> str:
        """The school's id, unless the student is known by a pseudonym and the name can stand instead."""
        return "" if self.name and self.student.startswith("p-") else self.student

    @property
    def code(self) -> QrCode:
        return _qr_code(self.link)


def card_sheet(cards: Sequence[Card], course: str, language: Language) -> str:
    """Return a page that needs no other file."""
    return render("cards.html", language, cards=cards, course_name=course)


@lru_cache(maxsize=4096)
def _qr_code(text: str) -> QrCode:
    import segno

    rows = segno.make_qr(text, error="m", mask=_MASK).matrix
    strokes = (
        f"M{run.start() + _QUIET_ZONE} {y}.5h{len(run[0])}"
        for y, row in enumerate(rows, _QUIET_ZONE)
        for run in _DARK_RUN.finditer(row)
    )
    return QrCode(len(rows) + 2 * _QUIET_ZONE, "".join(strokes))
