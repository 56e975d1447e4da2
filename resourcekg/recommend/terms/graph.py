"""graph(u,r) = Σ w(r,k)·cf(u,k), over r's neighbours k in the graph, plus what comes next in the course."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy.sparse import csr_array, csr_matrix

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part, weighted_parts
from resourcekg.recommend.matrices import (
    Indices,
    Scores,
    divide_rows,
    heaviest,
    indicator,
    largest_per_row,
    nearest,
    unit_rows,
    weigh_by_rarity,
)
from resourcekg.recommend.settings import Mix
from resourcekg.recommend.training import Training

NEIGHBOURS = 20
HALF_REACH = 0.25  # a resource this share of the course ahead counts half

PATH = Phrase("图谱：与{start}{step}", "Graph: {step} {start}")
UNNAMED = Phrase("另一份课程材料", "another resource")
SUITED = Phrase("可能适合你的“{title}”", "“{title}”, which may suit you")
RELATED = Phrase("有“{relation}”关系", "the relation “{relation}” joins it to")
SAME_ELEMENT = Phrase("同样体现“{entity}”", "it shares the element “{entity}” with")
SAME_ENTITY = Phrase("都关联“{entity}”", "it shares “{entity}” with")
MATCHED = Phrase("在知识上相匹配", "knowledge matching joins it to")
NEXT = Phrase("顺序：紧接在{source}之后", "Order: it comes straight after {source}")
FIRST = Phrase("顺序：课程从这里开始", "Order: the course begins here")


@dataclass(frozen=True, eq=False)
class Ahead:
    """What follows, in course order, the resource that the student used last. Undated, the furthest one."""

    courses: list[list[int]]

    def part(self, batch: Batch) -> Part:
        scores = np.zeros(batch.candidates.shape, np.float32)
        last = np.zeros_like(scores, np.int32)
        steps = np.zeros_like(scores, np.int32)
        events = batch.activity.events
        for course in map(np.array, self.courses):
            if not batch.actions[:, course].any():
                continue
            place = np.full(len(batch.catalogue.resources), -1)
            place[course] = np.arange(len(course))
            own = events[place[events.resource] >= 0]
            own = own[np.lexsort((place[own.resource], np.nan_to_num(own.time)))[::-1]]
            students, newest = np.unique(own.student, return_index=True)
            reached = own.resource[newest][:, None]
            cells = np.ix_(students, course)
            gap = place[course] - place[reached]
            scores[cells] = (gap > 0) * _nearness(np.abs(gap), len(course))
            last[cells] = reached
            steps[cells] = gap

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            sources = np.where(steps[rows, resources] == 1, last[rows, resources], -1)
            return batch.citing(NEXT, rows, sources, language)

        return Part(scores, reasons)


def start_part(batch: Batch) -> Part:
    """The first resources of each course that the student has not begun. A look at a late lesson is no beginning."""
    scores = np.zeros(batch.scope.shape, np.float32)
    for course in map(np.array, batch.catalogue.courses):
        is_new = batch.unused[:, course].all(axis=1, keepdims=True) & ~batch.opened[:, course]
        scores[:, course] = is_new * _nearness(np.arange(len(course)), len(course))

    def reasons(_: Indices, resources: Indices, language: Language) -> list[str]:
        firsts = {course[0] for course in batch.catalogue.courses if len(course) > 1}
        return [FIRST.say(language) if resource in firsts else "" for resource in resources]

    return Part(scores, reasons)


def _nearness(steps: Indices, course_length: int) -> Scores:
    return np.asarray(1 / (1 + steps / (HALF_REACH * course_length)), np.float32)


@dataclass(frozen=True, eq=False)
class GraphTerm:
    weights: csr_array  # w(r,k); each row sums to 1
    links: csr_array  # resources × entities, rare entities counting for more
    relations: list[str]
    direct: csr_array  # resources × resources: 1 + the index into `relations`
    ahead: Ahead
    mix: Mix

    @classmethod
    def fit(cls, training: Training) -> Self:
        """w is a direct relation (1), plus the cosine of the two resources' links, plus their matching M."""
        from resourcekg.graph.matching import knowledge_matching

        links = unit_rows(weigh_by_rarity(training.catalogue.links))
        relations, direct = _direct_relations(training.dataset.direct, links.shape[0])
        matching = knowledge_matching(
            csr_matrix(training.baskets), csr_matrix(indicator(links).T), neighbours=NEIGHBOURS
        )
        ties = indicator(direct) + nearest(links, links, NEIGHBOURS) + csr_array(matching)
        weights = largest_per_row(ties, NEIGHBOURS)
        weights = divide_rows(weights, weights.sum(axis=1))
        return cls(weights, links, relations, direct, Ahead(training.dataset.courses), training.mix)

    def parts(self, batch: Batch, cf: Scores) -> list[Part]:
        terms = self.mix.graph(
            neighbours=partial(self.part, cf=cf),
            ahead=self.ahead.part if self.ahead.courses else None,
        )
        return weighted_parts(terms, batch)

    def part(self, batch: Batch, cf: Scores) -> Part:
        appeal = appeal_of(batch, cf)

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            sources = heaviest(self.weights, resources, appeal, rows)
            paths = []
            for row, source, resource in zip(rows, sources, resources, strict=True):
                start = _neighbour(batch, row, source, language)
                step = start and self._step(batch, source, resource, language)
                paths.append(step and PATH.say(language, start=start, step=step))
            return paths

        return Part(batch.relative(np.ascontiguousarray((self.weights @ appeal.T).T)), reasons)

    def _step(self, batch: Batch, source: int, resource: int, language: Language) -> str:
        if relation := _row(self.direct, source).get(resource):
            return RELATED.say(language, relation=self.relations[int(relation) - 1])
        theirs = _row(self.links, source)
        own = _row(self.links, resource)
        shared = sorted(own.keys() & theirs.keys())
        if not shared:
            return MATCHED.say(language)
        entity = max(shared, key=lambda each: own[each] * theirs[each])
        wording = SAME_ELEMENT if batch.catalogue.is_element[entity] else SAME_ENTITY
        return wording.say(language, entity=batch.catalogue.entity_name(entity, language))


def _row(matrix: csr_array, row: int) -> dict[int, float]:
    own = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return dict(zip(matrix.indices[own].tolist(), matrix.data[own].tolist(), strict=True))


def appeal_of(batch: Batch, cf: Scores) -> Scores:
    """For a resource that the student has used, their own taste stands in for cf."""
    taste = batch.taste
    strongest_taste = np.abs(taste).max(axis=1, keepdims=True, initial=1e-30)
    return np.where(batch.actions > 0, taste / strongest_taste, cf)


def leading_neighbours(
    weights: csr_array, appeal: Scores, batch: Batch, rows: Indices, resources: Indices, language: Language
) -> tuple[Indices, list[str]]:
    """Return the neighbour that adds most to each cell, and how a reason speaks of it."""
    sources = heaviest(weights, resources, appeal, rows)
    mentions = (_neighbour(batch, row, source, language) for row, source in zip(rows, sources, strict=True))
    return sources, [mention or UNNAMED.say(language) for mention in mentions]


def _neighbour(batch: Batch, row: int, source: int, language: Language) -> str:
    """Return how a reason speaks of a resource, used or not; "" if it must not."""
    if source < 0 or batch.actions[row, source]:
        return batch.mention(row, source, language)
    if batch.scope[row, source] and batch.catalogue.nameable[source]:
        return SUITED.say(language, title=batch.catalogue.titles[source])
    return ""


def _direct_relations(direct: list[tuple[int, str, int]], size: int) -> tuple[list[str], csr_array]:
    relations = sorted({relation for _, relation, _ in direct})
    codes = {relation: code for code, relation in enumerate(relations, 1)}
    pairs = {pair: codes[relation] for i, relation, j in direct if i != j for pair in ((i, j), (j, i))}
    ends = np.array(list(pairs), np.int32).reshape(-1, 2).T
    return relations, csr_array((np.array(list(pairs.values()), np.int32), tuple(ends)), shape=(size, size))
