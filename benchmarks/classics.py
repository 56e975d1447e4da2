"""The tagged classics, split by author, and an engine to score them with."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from resourcekg import Settings
from resourcekg.library import Library, load_library
from resourcekg.progress import no_progress
from resourcekg.scoring.engine import Caches, Engine
from resourcekg.scoring.evaluation import Tagged, quality, read_tagged
from resourcekg.scoring.formula import Floats
from resourcekg.store.vectors import VectorCache, user_cache
from resourcekg.text import fold

IDS = [element.id for element in load_library().elements]


def engine(library: Library | None = None, **settings: Any) -> Engine:
    chosen = Settings(**settings)
    caches = Caches(
        passages=lambda: VectorCache(user_cache() / "benchmarks"), library=lambda: VectorCache(user_cache())
    )
    return Engine(
        library or load_library(),
        chosen.encoding,
        chosen.weights,
        literal=chosen.literal,
        caches=caches,
        progress=no_progress,
    )


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


@dataclass(frozen=True)
class Classics:
    works: list[Tagged]
    columns: list[int]
    """The library's elements that have tags."""
    tags: NDArray[np.bool_]
    authors: NDArray[np.str_]
    design: NDArray[np.bool_]
    """The half of the authors on which design choices are made."""

    @classmethod
    def read(cls, data: Path, include: Sequence[str] = ()) -> "Classics":
        path = data / "classics" / "tagged.jsonl"
        works = read_tagged(path, include)
        ids = sorted({id for work in works for id in work.elements})
        tags = np.array([[id in work.elements for id in ids] for work in works])
        authors = [fold(record["author"]) for record in records(path)]
        design = [hashlib.sha256(author.encode()).digest()[1] % 2 == 0 for author in authors]
        return cls(works, [IDS.index(id) for id in ids], tags, np.array(authors), np.array(design))

    def measure(self, scores: Floats, rows: NDArray[np.bool_]) -> str:
        """AUC / top-1 from works × all elements."""
        overall, _ = quality(scores[rows][:, self.columns], self.tags[rows])
        return f"{overall.auc:.3f} / {overall.top1:.3f}"

    def halves(self, scores: Floats) -> list[str]:
        """Return the measures of the left-out half, then of the design half."""
        return [self.measure(scores, ~self.design), self.measure(scores, self.design)]
