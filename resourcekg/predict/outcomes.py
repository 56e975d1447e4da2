"""Early warnings: training and calibrating a model, and saying what lies behind a risk."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.predict import outcome_models
from resourcekg.predict.term import ACTIVITY, WORK, Measure, Weeks
from resourcekg.training.checkpoint import Checkpoint
from resourcekg.training.run import Run

DEFAULT_MODEL = "logistic"
FEWEST_STUDENTS = 50
FEWEST_OF_EACH = 10
WARNING_RISK = 0.5
_BINS = 10
_TELLING = 0.02  # a shortfall is named only if mending it lowers the risk by more
_SEPARATOR = Phrase("；", "; ")
_ACTIVE = Phrase(
    "有学习记录 {own:.0f} 天（往届通过者约 {usual:.0f} 天）",
    "active on {own:.0f} days (those who passed: about {usual:.0f})",
)
_LATELY = Phrase(
    "最近两周学习 {own:.0f} 天（约 {usual:.0f} 天为常）",
    "active on {own:.0f} days in the last two weeks (usually {usual:.0f})",
)
_HANDED_IN = Phrase(
    "提交作业或测验 {own:.0f} 次（约 {usual:.0f} 次为常）",
    "handed in {own:.0f} pieces of work (usually {usual:.0f})",
)
_MARKS = Phrase("平均得分率 {own:.0%}（约 {usual:.0%} 为常）", "mean mark {own:.0%} (usually {usual:.0%})")


@dataclass(frozen=True)
class OutcomeQuality:
    model: str
    students: int
    auc: float
    brier: float
    calibration_error: float
    """The mean gap between predicted and true rates, over ten bands of risk."""
    precision: float
    recall: float


@dataclass(frozen=True, eq=False)
class _Shortfall:
    """One way in which students may lag behind those who passed."""

    wording: Phrase
    own: NDArray[np.float32]  # by student
    usual: float
    tolerance: float
    mended: Weeks  # had everyone been at the usual level


def train(weeks: Weeks, failed: NDArray[np.bool_], model: str, run: Run) -> tuple[Checkpoint, OutcomeQuality]:
    """Return the trained model and its quality. Five-fold predictions measure and calibrate it."""
    if model not in outcome_models.MODELS:
        raise ResourceKGError(
            "",
            Phrase(f"没有名为“{model}”的预警模型。", f"There is no model called {model!r}."),
            Phrase(
                f"可选的有：{'、'.join(outcome_models.MODELS)}。",
                f"Use one of {', '.join(outcome_models.MODELS)}.",
            ),
        )
    if len(failed) < FEWEST_STUDENTS or min(failed.sum(), (~failed).sum()) < FEWEST_OF_EACH:
        raise ResourceKGError(
            "",
            Phrase(
                f"只有 {len(failed)} 名学生，其中 {failed.sum()} 名不及格或退课，样本太少，预警结果不可靠。",
                f"{len(failed)} students, of whom {failed.sum()} failed or withdrew, are too few "
                "for a warning to be more than chance.",
            ),
            Phrase(
                f"请提供至少 {FEWEST_STUDENTS} 名学生的成绩，通过和未通过的各不少于 {FEWEST_OF_EACH} 名。",
                f"Give {FEWEST_STUDENTS} or more, with {FEWEST_OF_EACH} of each outcome.",
            ),
        )
    odds = np.zeros(len(failed))
    for known, hidden in StratifiedKFold(5, shuffle=True, random_state=run.seed).split(weeks, failed):
        arrays = outcome_models.fit(model, weeks[known], failed[known], run)
        odds[hidden] = outcome_models.log_odds(model, arrays, weeks[hidden])
    calibration = _calibration(odds, failed)
    if not calibration:
        raise ResourceKGError(
            "",
            Phrase(
                "从这些学习记录完全看不出成绩的好坏。",
                "This activity does not foretell these results at all.",
            ),
            Phrase("请核对 --start，或把 --cutoff 设得晚一些。", "Check --start, or use a later --cutoff."),
            on_page=Phrase(
                "请核对开学日期，或把截止日设得晚一些。",
                "Check the first day of term, or use a later cut-off.",
            ),
        )
    arrays = outcome_models.fit(model, weeks, failed, run) | {"usual": weeks[~failed].mean(axis=0)}
    checkpoint = Checkpoint(arrays, {"model": model, "calibration": calibration})
    return checkpoint, quality(model, expit(_calibrated(odds, calibration)), failed)


def check_marks(checkpoint: Checkpoint, weeks: Weeks) -> None:
    """Refuse a term without marks if the model learnt from marks: everyone would seem to have handed in nothing."""
    learnt_from_marks = checkpoint.arrays["usual"][:, Measure.HANDED_IN].any()
    if learnt_from_marks and not weeks[..., Measure.HANDED_IN].any():
        raise ResourceKGError(
            "",
            Phrase(
                "训练模型时用到了带日期的作业或测验成绩，但本学期没有这类成绩。",
                "The model learnt from dated scores, but this term has none.",
            ),
            Phrase("请补充成绩，或不用成绩重新训练。", "Add them, or train without."),
        )


def risks(checkpoint: Checkpoint, weeks: Weeks) -> NDArray[np.float64]:
    arrays, about = checkpoint
    return expit(_calibrated(outcome_models.log_odds(about["model"], arrays, weeks), about["calibration"]))


def reasons(checkpoint: Checkpoint, weeks: Weeks, language: Language) -> list[str]:
    """Return for each student the two shortfalls whose mending would lower their risk most."""
    now = risks(checkpoint, weeks)
    shortfalls = _shortfalls(weeks, checkpoint.arrays["usual"])
    gains = np.zeros((len(weeks), len(shortfalls)))
    for column, shortfall in enumerate(shortfalls):
        lags = shortfall.own < shortfall.usual - shortfall.tolerance
        gains[:, column] = np.where(lags, now - risks(checkpoint, shortfall.mended), 0)
    lines = []
    for student, own_gains in enumerate(gains):
        telling = [shortfalls[at] for at in np.argsort(-own_gains)[:2] if own_gains[at] > _TELLING]
        clauses = [each.wording.say(language, own=each.own[student], usual=each.usual) for each in telling]
        lines.append(_SEPARATOR.say(language).join(clauses))
    return lines


def _shortfalls(weeks: Weeks, usual: NDArray[np.float32]) -> list[_Shortfall]:
    """Return the four ways of lagging. `usual` is weeks × measures: the mean of those who passed."""

    def too_few(
        wording: Phrase, period: slice, counted: Measure, changed: slice, tolerance: float
    ) -> _Shortfall:
        mended = weeks.copy()
        mended[:, period, changed] = usual[period, changed]
        own = weeks[:, period, counted].sum(axis=1)
        return _Shortfall(wording, own, usual[period, counted].sum(), tolerance, mended)

    whole_term = slice(None)
    last_two_weeks = slice(-2, None)
    usual_mark = _mean_mark(usual[None])[0]
    with_usual_marks = weeks.copy()
    with_usual_marks[..., Measure.MARKS] = weeks[..., Measure.HANDED_IN] * usual_mark
    return [
        too_few(_ACTIVE, whole_term, Measure.DAYS, ACTIVITY, tolerance=1),
        too_few(_LATELY, last_two_weeks, Measure.DAYS, ACTIVITY, tolerance=1),
        too_few(_HANDED_IN, whole_term, Measure.HANDED_IN, WORK, tolerance=0.5),
        _Shortfall(_MARKS, _mean_mark(weeks), usual_mark, tolerance=0.02, mended=with_usual_marks),
    ]


def quality(model: str, risk: NDArray[np.float64], failed: NDArray[np.bool_]) -> OutcomeQuality:
    if failed.all() or not failed.any():
        raise ResourceKGError(
            "",
            Phrase(
                "这些学生全部通过或全部未通过，无从区分。",
                "All these students have one outcome, so there is nothing to tell apart.",
            ),
            Phrase("请提供更多学生的成绩。", "Give more results."),
        )
    gaps = np.bincount(np.minimum((risk * _BINS).astype(int), _BINS - 1), risk - failed)
    warned = risk >= WARNING_RISK
    return OutcomeQuality(
        model,
        len(failed),
        auc=float(roc_auc_score(failed, risk)),
        brier=float(np.mean((risk - failed) ** 2)),
        calibration_error=float(np.abs(gaps).sum() / len(failed)),
        precision=float((warned & failed).sum() / max(warned.sum(), 1)),
        recall=float((warned & failed).sum() / failed.sum()),
    )


def _calibration(odds: NDArray[np.float64], failed: NDArray[np.bool_]) -> list[float] | None:
    """Return Platt's slope and offset, or None for a model worse than chance, which must not be read upside down."""
    platt = LogisticRegression(C=100).fit(odds[:, None], failed)
    slope = float(platt.coef_[0, 0])
    return [slope, float(platt.intercept_[0])] if slope > 0 else None


def _calibrated(odds: NDArray[np.float64], line: list[float]) -> NDArray[np.float64]:
    slope, offset = line
    return slope * odds + offset


def _mean_mark(weeks: Weeks) -> NDArray[np.float32]:
    return weeks[..., Measure.MARKS].sum(axis=1) / np.maximum(weeks[..., Measure.HANDED_IN].sum(axis=1), 1e-9)
