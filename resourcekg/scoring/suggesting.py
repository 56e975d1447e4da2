"""When a score is high enough to suggest an element."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from resourcekg.scoring.formula import Floats

TAIL = 0.3
"""The share of the background's best scores whose fall-off is fitted."""
CLASSICAL_CHANCE, MODERN_CHANCE = 0.3, 0.05
"""How often a neutral resource may earn an element by chance."""
MOST_PER_PASSAGE = 3
NEAR_BEST = 0.75


@dataclass(frozen=True)
class Bar:
    """Above its `start`, a neutral passage's best score falls off exponentially. One entry per register."""

    start: Floats
    fall_off: Floats

    @classmethod
    def above(cls, best_scores: Floats, is_classical: NDArray[np.bool_]) -> Self:
        registers = [
            best_scores[rows] if rows.sum() >= 10 else best_scores for rows in (is_classical, ~is_classical)
        ]
        starts = [np.quantile(scores, 1 - TAIL) for scores in registers]
        excess = [
            np.mean(scores[scores >= start] - start) for scores, start in zip(registers, starts, strict=True)
        ]
        return cls(np.array(starts), np.array(excess))

    def __call__(self, classical: Floats, passages: NDArray[np.integer]) -> Floats:
        """The score to reach in a resource of so many passages, each of which is another chance."""
        chance = np.array([CLASSICAL_CHANCE, MODERN_CHANCE])
        bars = self.start + self.fall_off * np.log(TAIL * passages[:, None] / chance)
        bar: Floats = classical * bars[:, 0] + (1 - classical) * bars[:, 1]
        return bar


def is_leading(scores: Floats) -> NDArray[np.bool_]:
    """A passage speaks for its few best elements, not for every neighbour of theirs."""
    ranked = np.sort(scores, axis=1)
    floor = np.maximum(ranked[:, -min(MOST_PER_PASSAGE, scores.shape[1])], NEAR_BEST * ranked[:, -1])
    return scores >= floor[:, None]
