"""What extraction finds in a document, in a form that can be stored as JSON."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from resourcekg.graph.gazetteer import MODERN, load_gazetteer

Era = Literal["classical", "modern"]


class Fact(NamedTuple):
    """One finding, and the place in the document where it first stands.

    kind      name              value
    author    the author        a dynasty, if a byline gives one
    work      the title         its author, if known
    dynasty   the dynasty
    point     knowledge point
    chapter   the heading
    life      the author        life dates
    part      the title         the book that holds it
    subject   a chief subject   its kind: "author", "work" or "dynasty"
    """

    kind: str
    name: str
    value: str = ""
    where: str = ""


def era_of(facts: Iterable[Fact]) -> Era | None:
    """The era of a document's chief subjects, else of most of its names. One passing name decides nothing."""
    known = load_gazetteer()
    dynasty_of: dict[str, str] = {}
    subjects = set()
    for kind, name, value, _ in facts:
        if kind == "subject" or (kind == "author" and value):
            subjects.add(name)
        if kind == "author":
            dynasty = known.dynasty_of.get(name, value)
        elif kind == "work":
            work = known.works.get(name.lower())
            dynasty = known.dynasty_of.get(value, work.dynasty if work else "")
        else:
            dynasty = name if (kind, value) == ("subject", "dynasty") else ""
        if dynasty:
            dynasty_of[name] = dynasty
    deciding = subjects & dynasty_of.keys() or (set(dynasty_of) if len(dynasty_of) > 1 else set())
    modern = Counter(dynasty_of[name] == MODERN for name in deciding)
    if modern[True] == modern[False]:
        return None
    return "modern" if modern[True] > modern[False] else "classical"
