"""Where in a resource a row of a list points: a passage, and its chapter."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise


@dataclass(frozen=True, eq=False)
class Places:
    """Each list has an item for each resource, or is empty where resources have no passages."""

    starts: list[list[int]] = field(default_factory=list)  # each passage's offset in the resource's text
    entries: list[dict[str, int]] = field(default_factory=list)  # each element's passage, the best first
    chapter_starts: list[list[int]] = field(default_factory=list)  # the passages at which chapters begin
    chapters: list[list[str]] = field(default_factory=list)  # their titles; "" for further material

    def elements(self, resource: int) -> list[str]:
        """Return the elements of its entries, the best first."""
        return list(self.entries[resource]) if self.entries else []

    def entry(self, resource: int, element: str | None = None) -> int | None:
        """Return the passage of the element's entry, or of the best entry."""
        entries = self.entries[resource] if self.entries else {}
        return entries.get(element) if element else next(iter(entries.values()), None)

    def richest(self, resource: int, text: str, word: str) -> int | None:
        """Return the first of the passages that have the word most often: a table of contents has it once."""
        if not self.starts or not self.starts[resource]:
            return None
        counts = [text.count(word, *span) for span in pairwise([*self.starts[resource], len(text)])]
        return counts.index(max(counts))

    def chapter(self, resource: int, passage: int | None) -> str:
        """Return the passage's chapter. Without a passage, the resource's if it has just one."""
        titles = self.chapters[resource] if self.chapters else []
        if passage is None or not titles:
            named = set(titles) - {""}
            return named.pop() if len(named) == 1 else ""
        return titles[bisect_right(self.chapter_starts[resource], passage) - 1]
