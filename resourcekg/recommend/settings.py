"""The hybrid's formula with its weights, and what can be set by hand.

score = α·content + β·cf + γ·graph
cf    = clicks + patterns·(taste patterns) + factors·(factorisation) + friends·(friends' use) + recent·(use these days)
graph = neighbours + ahead·(what comes next in the course)
"""

import math
from dataclasses import dataclass, field
from typing import TypeVar

from resourcekg.activity.interest import InterestSettings
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.recommend.neural import check_neural

Term = TypeVar("Term")


@dataclass(frozen=True)
class Mix:
    """The weights, which tuning chooses. The defaults serve a class too small to tune on.

    Each method is a line of the formula, and returns its terms paired with their weights. A term may be in any
    form: lists are made from parts with reasons, and tuning adds bare scores.
    """

    alpha: float = 0.1
    beta: float = 0.8
    gamma: float = 0.1
    patterns: float = 0.1
    factors: float = 0.0
    friends: float = 0.25
    recent: float = 0.0
    ahead: float = 4.0
    discount: float = 0.0  # a click score is divided by the resource's audience to this power

    def score(self, *, content: Term, cf: Term, graph: Term) -> list[tuple[float, Term]]:
        return [(self.alpha, content), (self.beta, cf), (self.gamma, graph)]

    def cf(
        self, *, clicks: Term, patterns: Term, factors: Term, friends: Term, recent: Term
    ) -> list[tuple[float, Term]]:
        return [
            (1, clicks),
            (self.patterns, patterns),
            (self.factors, factors),
            (self.friends, friends),
            (self.recent, recent),
        ]

    def graph(self, *, neighbours: Term, ahead: Term) -> list[tuple[float, Term]]:
        return [(1, neighbours), (self.ahead, ahead)]


@dataclass(frozen=True)
class RecommendSettings:
    """α weighs content, β collaborative filtering and γ the graph. None leaves it to tuning."""

    interest: InterestSettings = field(default_factory=InterestSettings)
    alpha: float | None = None
    beta: float | None = None
    gamma: float | None = None
    collaborative: str | None = None
    """A trained model that takes the place of the hybrid's own collaborative term."""

    def __post_init__(self) -> None:
        if self.collaborative:
            check_neural(self.collaborative)
        given = self.by_hand
        all_zero = len(given) == 3 and not any(given.values())
        if all_zero or not all(0 <= weight < math.inf for weight in given.values()):
            weights = (self.alpha, self.beta, self.gamma)
            raise ResourceKGError(
                "",
                Phrase(f"权重 α、β、γ 不能取 {weights}。", f"alpha, beta and gamma are {weights}."),
                Phrase(
                    "请都设为不小于 0 的数，且至少有一个大于 0。",
                    "Give numbers of 0 or more, at least one above 0.",
                ),
            )

    @property
    def by_hand(self) -> dict[str, float]:
        given = {"alpha": self.alpha, "beta": self.beta, "gamma": self.gamma}
        return {name: weight for name, weight in given.items() if weight is not None}
