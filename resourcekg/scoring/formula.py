"""The score of a passage for an element, and the row that a resource keeps for each element."""

import math
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from resourcekg.errors import ResourceKGError

# Raise it whenever the same text, library and model would score differently, so that stored scores are redone.
SCORER_VERSION = 1
DECIMALS = 5
ROW = np.dtype(
    [
        ("score", "<f4"),
        ("overlap", "<f4"),
        ("tfidf", "<f4"),
        ("bert", "<f4"),
        ("passage", "<i4"),
        ("suggested", "?"),
    ]
)

Floats = NDArray[np.floating]
Vectors = NDArray[np.float16]
Rows = NDArray[np.void]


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
                f"The weights are {astuple(self)}. Give numbers from 0 up that leave a term above 0."
            )

    def score(self, overlap: Floats, tfidf: Floats, bert: Floats) -> Floats:
        return self.lexical * (self.overlap * overlap + self.tfidf * tfidf) + self.bert * bert
