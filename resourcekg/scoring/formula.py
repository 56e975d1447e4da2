"""The score of a passage for an element, and the numbers that a resource keeps."""

import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

# Raise it whenever the same text, library and model would score differently, so that stored scores are redone.
SCORER_VERSION = 4
DECIMALS = 5
SUGGESTED = 0.4
"""The confidence from which a passage is suggested for an element."""
MEASURES = ("score", "overlap", "tfidf", "bert", "confidence")
ROW = np.dtype(
    [
        ("passage", "<i4"),
        ("element", "<i2"),
        *((name, "<f4") for name in MEASURES),
        ("classical", "?"),
        ("quoted", "<i2", 2),
    ]
)
"""A passage and an element, by their positions. `quoted` is a start and a stop in the passage, or 0 and 0."""

Floats = NDArray[np.floating]
Vectors = NDArray[np.float16]
Pending = Callable[[], Vectors]
"""Waits for vectors that are being computed."""
Rows = NDArray[np.void]


class Terms(NamedTuple):
    """Each is passages × elements, except `classical`, which has one value per passage."""

    overlap: Floats
    tfidf: Floats
    bert: Floats
    classical: Floats


@dataclass(frozen=True)
class Weights:
    lexical: float = 0.6
    overlap: float = 0.3
    tfidf: float = 0.7
    bert: float = 0.4

    def __post_init__(self) -> None:
        counts = self.bert or self.lexical * (self.overlap + self.tfidf)
        if not all(0 <= weight < math.inf for weight in astuple(self)) or not counts:
            raise ResourceKGError(
                "",
                Phrase(f"评分权重不能是 {astuple(self)}。", f"The weights are {astuple(self)}."),
                Phrase(
                    "权重不能为负，且至少要有一项起作用。",
                    "Give numbers from 0 up that leave a term above 0.",
                ),
            )

    def score(self, overlap: Floats, tfidf: Floats, bert: Floats) -> Floats:
        return self.lexical * (self.overlap * overlap + self.tfidf * tfidf) + self.bert * bert


def suggestions(candidates: Rows, start: int, stop: int) -> Rows:
    """Return each element's most confident candidate among the passages `start` to `stop - 1`."""
    inside = candidates[(start <= candidates["passage"]) & (candidates["passage"] < stop)]
    ranked = inside[np.lexsort((inside["passage"], -inside["confidence"]))]
    _, firsts = np.unique(ranked["element"], return_index=True)
    return ranked[firsts]
