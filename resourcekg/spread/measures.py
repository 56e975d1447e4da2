"""How fast, far and long each resource spread, and the whole in aggregate."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from resourcekg.spread.cascades import ROLES, SENTIMENTS, Cascade

MEASURES = ("speed", "range", "distance", "depth", "persistence", "latent", "outbreak", "receding")
TOP = 100
OUTBREAK = (0.1, 0.9)
"""The outbreak runs from the moment when this first share of the final reach is passed to when the second is."""
ROLE_SHARES = {"core": 0.1, "active": 0.2}


@dataclass(frozen=True, slots=True)
class Spread:
    """Times are None for a resource that nobody passed on."""

    cascade: str
    speed: float | None = None
    range: int = 0
    distance: int = 0
    depth: int = 0
    persistence: float | None = None
    latent: float | None = None
    outbreak: float | None = None
    receding: float | None = None
    reception: str = ""


@dataclass(frozen=True)
class Statistic:
    """A share has only its `mean`."""

    scope: str
    measure: str
    mean: float
    minimum: float | None = None
    maximum: float | None = None
    deviation: float | None = None


def measure(cascade: Cascade) -> Spread:
    times, depths = cascade.times[1:], [0]
    if not times:
        return Spread(cascade.id, reception=_reception(cascade.sentiments))
    for parent in cascade.parents[1:]:
        depths.append(depths[parent] + 1)
    begins, ends = (times[math.ceil(round(share * len(times), 9)) - 1] for share in OUTBREAK)
    return Spread(
        cascade.id,
        speed=times[0],
        range=times.count(times[0]),
        distance=len(times),
        depth=max(depths),
        persistence=times[-1] - times[0],
        latent=begins,
        outbreak=ends - begins,
        receding=times[-1] - ends,
        reception=_reception(cascade.sentiments),
    )


def summary(cascades: Sequence[Cascade], spreads: Sequence[Spread]) -> list[Statistic]:
    """For `all`, and for the `top` 100 by distance."""
    roles, statistics = _authors_roles(cascades), []
    ranked = sorted(range(len(spreads)), key=lambda at: -spreads[at].distance)
    for scope, rows in (("all", ranked), ("top", ranked[:TOP])):
        for name in MEASURES:
            values = np.array(
                [value for at in rows if (value := getattr(spreads[at], name)) is not None], float
            )
            if len(values):
                statistics.append(
                    Statistic(scope, name, *(float(f(values)) for f in (np.mean, np.min, np.max, np.std)))
                )
        for kinds, labels in (
            (ROLES, roles),
            ((*SENTIMENTS, "conflict"), [spread.reception for spread in spreads]),
        ):
            counts = Counter(labels[at] for at in rows if labels[at])
            statistics += [Statistic(scope, kind, counts[kind] / counts.total()) for kind in kinds if counts]
    return statistics


def _reception(sentiments: Sequence[str]) -> str:
    if not sentiments:
        return ""
    (label, most), *others = Counter(sentiments).most_common(2)
    return "conflict" if others and others[0][1] == most else label


def _authors_roles(cascades: Sequence[Cascade]) -> list[str]:
    """As given, else by each person's rank in creating and sharing. One author for all means ids of no meaning."""
    if any(cascade.role for cascade in cascades) or len({cascade.people[0] for cascade in cascades}) == 1:
        return [cascade.role for cascade in cascades]
    deeds = Counter(cascade.people[parent] for cascade in cascades for parent in cascade.parents)
    people = len({person for cascade in cascades for person in cascade.people})
    ranked = sorted(deeds.values(), reverse=True)
    core, active = (
        ranked[min(math.ceil(share * people), len(ranked)) - 1]
        for share in np.cumsum([*ROLE_SHARES.values()]).round(9)
    )
    own = (deeds[cascade.people[0]] for cascade in cascades)
    return ["core" if count >= core else "active" if count >= active else "ordinary" for count in own]
