"""The numbers that tuning chooses."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mix:
    """The defaults serve a class too small to tune on.

    cf    = clicks + patterns·(taste patterns) + factors·(factorisation) + friends·(friends' use)
            + recent·(use these days)
    graph = neighbours + ahead·(what comes next in the course)
    """

    alpha: float = 0.1
    beta: float = 0.8
    gamma: float = 0.1
    patterns: float = 0.1
    factors: float = 0.0
    friends: float = 0.25
    recent: float = 0.0
    ahead: float = 4.0
    penalty: tuple[float, float] = (30, 6)  # λ(j) = first + second·students(j)
    discount: float = 0.0  # a click score is divided by the resource's audience to this power
