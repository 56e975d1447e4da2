"""How much each student cares about each resource now."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

SECONDS_PER_DAY = 86_400
DEFAULT_WEIGHTS = {"view": 1.0, "finish": 2.0, "like": 3.0, "rate": 2.0, "search": 0.5, "dislike": -3.0}


@dataclass(frozen=True)
class InterestSettings:
    """An action left out of `weights` keeps its default. None switches decay or the window off."""

    weights: Mapping[str, float] = field(default_factory=DEFAULT_WEIGHTS.copy)
    half_life_days: float | None = 30.0
    window_days: float | None = None

    def __post_init__(self) -> None:
        for action, weight in self.weights.items():
            if action not in ACTIONS:
                raise ResourceKGError(
                    "",
                    Phrase(f"“{action}”不是可用的行为。", f"{action!r} is not an action."),
                    Phrase(f"可用的有：{'、'.join(ACTIONS)}。", f"Use one of {', '.join(ACTIONS)}."),
                )
            if not np.isfinite(weight):
                raise ResourceKGError(
                    "",
                    Phrase(f"行为“{action}”的权重是 {weight}。", f"The weight of {action} is {weight}."),
                    Phrase("请填写一个有限的数。", "Give a finite number."),
                )
        _check_days(Phrase("半衰期", "half-life"), self.half_life_days)
        _check_days(Phrase("时间窗口", "window"), self.window_days)


def interest(events: Events, shape: tuple[int, int], settings: InterestSettings) -> csr_array:
    """Return interest(u,r) = Σ weight(action) · exp(−λ·age), over u's events on r inside the window.

    The result is students × resources. An event with a count stands for that many events.
    Of a like and a dislike the later holds, and while a dislike holds nothing else on that resource counts.
    """
    weights = DEFAULT_WEIGHTS | dict(settings.weights)
    weight = np.array([weights[action] for action in ACTIONS])[events.action]
    age = _age_in_days(events, shape[0])
    decay_rate = np.log(2) / (settings.half_life_days or np.inf)
    inside = age <= (settings.window_days or np.inf)
    terms = events.count * weight * np.exp(-decay_rate * age) * inside
    if weights["dislike"] < 0:
        terms[_overruled(events, shape[1])] = 0
    matrix = csr_array((terms, (events.student, events.resource)), shape=shape)
    matrix.eliminate_zeros()
    return matrix


def _overruled(events: Events, resources: int) -> NDArray[np.bool_]:
    """Return which events a dislike silences, and which dislikes a later like does."""
    is_dislike = events.action == ACTIONS.index("dislike")
    if not is_dislike.any():
        return np.zeros(len(events), bool)
    is_like = events.action == ACTIONS.index("like")
    pairs, pair = np.unique(
        events.student.astype(np.int64) * resources + events.resource, return_inverse=True
    )
    time = np.nan_to_num(events.time, nan=-np.inf)
    liked = np.full(len(pairs), np.nan)
    disliked = np.full(len(pairs), np.nan)
    np.fmax.at(liked, pair[is_like], time[is_like])
    np.fmax.at(disliked, pair[is_dislike], time[is_dislike])
    holds = ~np.isnan(disliked) & ~(liked > disliked)
    overruled: NDArray[np.bool_] = holds[pair] != is_dislike
    return overruled


def _check_days(setting: Phrase, days: float | None) -> None:
    if days is not None and not days > 0:
        raise ResourceKGError(
            "",
            Phrase(f"{setting.zh}是 {days} 天。", f"The {setting.en} is {days} days."),
            Phrase("请填写大于 0 的数。", "Give a number above 0."),
        )


def _age_in_days(events: Events, students: int) -> NDArray[np.float64]:
    """Return ages from each student's own newest event, so last term's log still works. Undated is new."""
    newest = np.full(students, np.nan)
    np.fmax.at(newest, events.student, events.time)
    age: NDArray[np.float64] = np.nan_to_num(newest[events.student] - events.time) / SECONDS_PER_DAY
    return age
