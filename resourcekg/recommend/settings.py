"""What can be set by hand."""

import math
from dataclasses import dataclass, field

from resourcekg.activity.interest import InterestSettings
from resourcekg.errors import ResourceKGError

DEFAULT_BLEND = (0.1, 0.8, 0.1)


@dataclass(frozen=True)
class RecommendSettings:
    """α weighs content, β collaborative filtering and γ the graph. None takes the default."""

    interest: InterestSettings = field(default_factory=InterestSettings)
    alpha: float | None = None
    beta: float | None = None
    gamma: float | None = None

    def __post_init__(self) -> None:
        if not all(0 <= weight < math.inf for weight in self.blend) or not any(self.blend):
            raise ResourceKGError(
                f"alpha, beta and gamma are {self.blend}. Give numbers of 0 or more, at least one above 0."
            )

    @property
    def blend(self) -> tuple[float, ...]:
        given = (self.alpha, self.beta, self.gamma)
        return tuple(
            default if weight is None else weight
            for weight, default in zip(given, DEFAULT_BLEND, strict=True)
        )
