"""From scores to ranked rows, each with its reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part, total
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import Recommendation
from resourcekg.recommend.matrices import Indices, Mask, Scores, top
from resourcekg.recommend.query import SEARCH, Query

QUERY_WEIGHT = 10  # times the student's best score without a query
RESUMED = 3  # so many of the resources opened last head the list
NOTABLE_SHARE = 0.1  # of the largest summand; a smaller one explains nothing
TRIED_PARTS = 2

REVISIT = Phrase("复习：按你对它的关注程度排序", "Revisit: ranked by the interest you have shown in it")
OPENED = Phrase("继续：你打开过，还没有学完", "Continue: you opened it and have not finished")
RAISED = Phrase("（较少被推荐，已适当提前）", " (moved up, as it is seldom listed)")
CIVIC = Phrase("思政：{about}", "Civic: {about}")
COURSE = Phrase("课程：{about}", "Course: {about}")
UNSEEN = Phrase("拓展：你还没有看过", "Explore: it is new to you")
CARRIES = Phrase("体现“{element}”", "it carries “{element}”")
COVERS = Phrase("讲到“{topics}”", "it covers “{topics}”")
_AND = Phrase("”“", "”, “")
_ALSO = Phrase("；", "; ")


def best_scores(batch: Batch, scores: Scores, least: float) -> Scores:
    """Return a column with the size of each student's strongest score, or `least`."""
    best: Scores = np.abs(scores * batch.scope).max(axis=1, keepdims=True, initial=least)
    return best


def query_part(batch: Batch, query: Query, without_query: Scores) -> Part:
    def reasons(_: Indices, resources: Indices, language: Language) -> list[str]:
        return [query.reason(SEARCH, resource, batch.catalogue, language) for resource in resources]

    fits = query.scores / best_scores(batch, query.scores, 1e-30)
    return Part(fits, reasons).times(QUERY_WEIGHT * best_scores(batch, without_query, 1))


def interest_part(batch: Batch) -> Part:
    def reasons(rows: Indices, _: Indices, language: Language) -> list[str]:
        return [REVISIT.say(language)] * len(rows)

    return Part(batch.activity.interest.toarray().astype(np.float32), reasons)


def resume_part(batch: Batch, others: Scores) -> Part:
    """Opening a resource moves the student past it in the course, which must not push it off the list."""
    events = batch.activity.events
    newest = np.zeros(others.shape)
    np.maximum.at(newest, (events.student, events.resource), np.nan_to_num(events.time))
    scores = np.zeros_like(others)
    for row in np.flatnonzero(batch.opened.any(axis=1)):
        opened = np.flatnonzero(batch.opened[row] & batch.scope[row])
        latest = opened[np.argsort(-newest[row, opened], kind="stable")[:RESUMED]]
        scores[row, latest] = 2 + RESUMED - np.arange(len(latest))

    def reasons(rows: Indices, _: Indices, language: Language) -> list[str]:
        return [OPENED.say(language)] * len(rows)

    return Part(scores * best_scores(batch, others, 0.01), reasons)


@dataclass(frozen=True, eq=False)
class Listing:
    """What a batch's lists are asked to be."""

    batch: Batch
    parts: list[Part]
    k: int
    language: Language
    query: Query | None = None
    element: str | None = None

    def rows(self, tiers: Sequence[Mask], passed_over: Mask | None = None) -> Iterator[Recommendation]:
        """Yield each student's best k, all of one tier before any of the next.

        A row of the first tier says that it was moved up if it scores under something `passed_over`.
        """
        batch = self.batch
        catalogue = batch.catalogue
        scores = total(self.parts)
        rows, resources, places = _top_by_tier(scores, tiers, self.k)
        reasons = self._reasons(rows, resources)
        listed_scores = scores[rows, resources]
        if passed_over is not None:
            bar = np.where(passed_over, scores, -np.inf).max(axis=1)
            for cell in np.flatnonzero((listed_scores < bar[rows]) & tiers[0][rows, resources]):
                reasons[cell] += RAISED.say(self.language)
        listed = zip(rows.tolist(), resources.tolist(), places.tolist(), listed_scores.tolist(), strict=True)
        for (row, resource, place, score), reason in zip(listed, reasons, strict=True):
            at = self._passage(resource)
            yield Recommendation(
                student=batch.students[row],
                rank=place + 1,
                resource=catalogue.resources[resource],
                title=catalogue.titles[resource],
                score=score,
                reason=reason,
                at=at,
                chapter=catalogue.places.chapter(resource, at),
                opened=bool(batch.opened[row, resource]),
            )

    def _passage(self, resource: int) -> int | None:
        if self.query:
            return self.query.passage(resource, self.batch.catalogue)
        return self.batch.catalogue.places.entry(resource, self.element)

    def _reasons(self, rows: Indices, resources: Indices) -> list[str]:
        """The largest part that has something true to say explains a row.

        Where that repeats an earlier row, or there is none, the row says what the resource itself is about.
        """
        language = self.language
        said = set()
        reasons = []
        for row, resource, evidence in zip(rows, resources, self._evidence(rows, resources), strict=True):
            if evidence and (row, evidence) not in said:
                said.add((row, evidence))
                reasons.append(evidence)
                continue
            is_civic, about = _about(self.batch.catalogue, resource, self.element, evidence, language)
            if evidence:
                reasons.append(_ALSO.say(language).join(filter(None, [evidence, about])))
            elif about:
                reasons.append((CIVIC if is_civic else COURSE).say(language, about=about))
            else:
                reasons.append(UNSEEN.say(language))
        return reasons

    def _evidence(self, rows: Indices, resources: Indices) -> list[str]:
        """Return what the parts say of each cell, or "" for none."""
        if self.query:
            return self.parts[-1].reasons(rows, resources, self.language)
        evidence = np.full(len(rows), "", object)
        # The fitted model may have learnt about it from this student's own opening.
        evidence[self.batch.opened[rows, resources]] = OPENED.say(self.language)
        summands = np.vstack([part.scores[rows, resources] for part in self.parts])
        least = np.maximum(NOTABLE_SHARE * summands.max(axis=0), 0)
        cells = np.arange(len(rows))
        for drivers in np.argsort(-summands, axis=0, kind="stable")[:TRIED_PARTS]:
            unexplained = (evidence == "") & (summands[drivers, cells] > least)
            for driver in set(drivers[unexplained].tolist()):
                driven = unexplained & (drivers == driver)
                evidence[driven] = self.parts[driver].reasons(rows[driven], resources[driven], self.language)
        return list(evidence)


def _top_by_tier(scores: Scores, tiers: Sequence[Mask], k: int) -> tuple[Indices, Indices, Indices]:
    """Return row, resource and place, as `top` does."""
    filled = np.zeros(len(scores), np.intp)
    found = []
    for tier in tiers:
        if (filled < k).any():
            rows, resources, places = top(scores, tier, k)
            found.append(np.stack([rows, resources, places + filled[rows]]))
            filled += np.bincount(rows, minlength=len(filled))
    cells = np.hstack(found)
    cells = cells[:, cells[2] < k]
    rows, resources, places = cells[:, np.argsort(cells[0], kind="stable")]
    return rows, resources, places


def _about(
    catalogue: Catalogue, resource: int, element: str | None, said: str, language: Language
) -> tuple[bool, str]:
    """Return whether it carries an element, and clauses on that and its chief topics, less what is `said`."""
    clauses = []
    carried = catalogue.chief_element(resource, element)
    if carried is not None and (name := catalogue.entity_name(carried, language)) not in said:
        clauses.append(CARRIES.say(language, element=name))
    names = (catalogue.entity_name(topic, language) for topic in catalogue.chief_topics(resource))
    if topics := [name for name in names if name not in said]:
        clauses.append(COVERS.say(language, topics=_AND.say(language).join(topics)))
    return carried is not None, _ALSO.say(language).join(clauses)
