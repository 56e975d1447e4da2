"""What can be set by hand."""

import math
from dataclasses import dataclass, field

from resourcekg.activity.interest import InterestSettings
from resourcekg.errors import ResourceKGError
from resourcekg.recommend.neural import check_neural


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
            raise ResourceKGError(
                f"alpha, beta and gamma are {(self.alpha, self.beta, self.gamma)}. "
                "Give numbers of 0 or more, at least one above 0."
            )

    @property
    def by_hand(self) -> dict[str, float]:
        given = {"alpha": self.alpha, "beta": self.beta, "gamma": self.gamma}
        return {name: weight for name, weight in given.items() if weight is not None}
