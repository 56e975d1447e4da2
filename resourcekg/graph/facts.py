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
    subject   author or title   "author" or "work": the document is chiefly about it
    """

    kind: str
    name: str
    value: str = ""
    where: str = ""


def era_of(facts: Iterable[Fact]) -> Era | None:
    """The era of a document's chief authors and works, or failing those of most that it names."""
    known = load_gazetteer()
    facts = list(facts)
    dynasty_of = {fact.name: fact.value for fact in facts if fact.kind == "author" and fact.value}
    subjects = {fact.name for fact in facts if fact.kind == "subject"}
    dated: set[tuple[str, str]] = set()
    for kind, name, value, _ in facts:
        author = name if kind == "author" else value
        if kind in ("author", "work") and author:
            dated.add((name, known.dynasty_of.get(author) or dynasty_of.get(author, "")))
        elif kind == "work" and name in known.works:
            dated.add((name, known.works[name].dynasty))
    dynasties = [dynasty for name, dynasty in dated if dynasty and name in subjects]
    modern = Counter(
        dynasty == MODERN for dynasty in dynasties or [dynasty for _, dynasty in dated if dynasty]
    )
    if modern[True] == modern[False]:
        return None
    return "modern" if modern[True] > modern[False] else "classical"
