"""What one resource offers the table: the scorer's suggestions under the teacher's verdicts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from resourcekg.course.declarations import Declaration
from resourcekg.course.outline import Outline, Stretch
from resourcekg.course.resources import Resource
from resourcekg.documents import Passage
from resourcekg.library import Library
from resourcekg.matrix.anchors import Anchor, Anchors
from resourcekg.matrix.entry import Origin, Status, Verdict, entry_id
from resourcekg.scoring.formula import DECIMALS, MEASURES, Rows, suggestions
from resourcekg.scoring.overlap import KeywordMatcher
from resourcekg.text import fold
from resourcekg.text.quoting import excerpt, in_one_line

QUOTED_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Score:
    """The formula's value, its terms and the judge's confidence, at one passage."""

    position: int = 0
    score: float = 0.0
    overlap: float = 0.0
    tfidf: float = 0.0
    bert: float = 0.0
    confidence: float = 0.0
    is_classical: bool = False
    quoted: tuple[int, int] = (0, 0)
    """Where the sentences stand that carry the element, if the judge has chosen any."""

    @classmethod
    def of(cls, row: np.void) -> "Score":
        score, overlap, tfidf, bert, confidence = (round(float(row[name]), DECIMALS) for name in MEASURES)
        start, stop = row["quoted"].tolist()
        return cls(
            int(row["passage"]),
            score,
            overlap,
            tfidf,
            bert,
            confidence,
            bool(row["classical"]),
            (start, stop),
        )


@dataclass(frozen=True)
class Scores:
    """A resource's stored scores."""

    elements: Sequence[str]
    rows: Rows
    """The best passage for each element."""
    candidates: Rows
    classical_share: float

    def best(self, element: str) -> Score | None:
        return Score.of(self.rows[self.elements.index(element)]) if element in self.elements else None

    def at(self, position: int, element: str) -> Score | None:
        """Return the score of that very passage where it was kept, else the resource's best."""
        for row in self.candidates[self.candidates["passage"] == position]:
            if self.elements[row["element"]] == element:
                return Score.of(row)
        return self.best(element)

    def suggested(self, stretch: Stretch) -> dict[str, Score]:
        """Return the best passage of each element that is suggested in this stretch."""
        rows = suggestions(self.candidates, stretch.first, stretch.stop)
        return {self.elements[row["element"]]: Score.of(row) for row in rows}


@dataclass(frozen=True)
class Evidence:
    """All that is stored of one resource. One whose file is gone has verdicts alone."""

    resource: Resource
    outline: Outline
    passages: Sequence[Passage] = ()
    declarations: Sequence[Declaration] = ()
    scores: Scores | None = None
    verdicts: Sequence[Verdict] = ()
    departed: Collection[str] = ()
    """The ids of its entries that have followed their text to another resource."""

    @cached_property
    def stretches(self) -> list[Stretch]:
        return self.outline.stretches(self.resource.id, len(self.passages))

    def stretch_at(self, position: int) -> Stretch:
        return next(stretch for stretch in self.stretches if position < stretch.stop)

    def id_at(self, position: int, element: str) -> str:
        text = self.passages[position].text
        repeat = sum(passage.text == text for passage in self.passages[:position])
        ids = (entry_id(self.resource.id, element, text, each) for each in count(repeat))
        return next(id for id in ids if id not in self.departed)


@dataclass(frozen=True)
class Claim:
    """That a passage carries an element."""

    evidence: Evidence
    element: str
    status: Status | None
    """None where the passage is merely the resource's best for the element."""
    position: int | None
    """None if the text that was confirmed is gone."""
    score: Score
    verdict: Verdict | None = None
    quotation: str = ""
    """As the teacher saw it, while it still stands in the file."""

    @property
    def text(self) -> str:
        if self.position is None:
            return self.verdict.passage if self.verdict else ""
        return self.evidence.passages[self.position].text

    def quoted(self, matched: Sequence[str]) -> str:
        """Return what she saw when she decided, else the judge's sentences, else those with the keywords."""
        start, stop = self.score.quoted if self.score.position == self.position else (0, 0)
        sentences = in_one_line(self.text[start:stop])
        return self.quotation or sentences or excerpt(self.text, matched, QUOTED_LENGTH)


class Claims:
    def __init__(self, library: Library) -> None:
        self._elements = {element.id for element in library.elements}
        self.matcher = KeywordMatcher(library)

    def of(self, evidence: Evidence) -> list[Claim]:
        """Return the decided claims, and a suggestion for each other element of each chapter's stretch."""
        claims = list(self._decided(evidence))
        if evidence.scores is None or not len(evidence.scores.candidates):
            return claims
        decided = {
            (evidence.stretch_at(claim.position), claim.element)
            for claim in claims
            if claim.position is not None
        }
        # She may have given an entry another element than the one that it was suggested for.
        ids = {claim.verdict.entry for claim in claims if claim.verdict}
        for stretch in evidence.stretches:
            for element, score in evidence.scores.suggested(stretch).items():
                is_open = element in self._elements and (stretch, element) not in decided
                if is_open and not (ids and evidence.id_at(score.position, element) in ids):
                    claims.append(Claim(evidence, element, Status.SUGGESTED, score.position, score))
        return claims

    def matched(self, claims: Sequence[Claim]) -> list[tuple[str, ...]]:
        """Return each claim's keywords, as its passage spells them."""
        texts = [claim.text for claim in claims]
        spans = self.matcher.spans(
            [fold(text) for text in texts],
            [claim.element for claim in claims],
            [claim.score.is_classical for claim in claims],
        )
        return [
            tuple(dict.fromkeys(text[start:end] for start, end in found))
            for text, found in zip(texts, spans, strict=True)
        ]

    def _decided(self, evidence: Evidence) -> Iterator[Claim]:
        verdicts = [
            v for v in evidence.verdicts if v.origin == Origin.PASSAGE and v.element in self._elements
        ]
        if not verdicts:
            return
        anchors = Anchors([passage.text for passage in evidence.passages])
        for verdict in verdicts:
            quotation = verdict.quotation or self._quotation(evidence, verdict)
            anchor = anchors.find(quotation, verdict.position, verdict.passage)
            if anchor is None:
                if verdict.status == Status.CONFIRMED:
                    yield Claim(
                        evidence, verdict.element, Status.SUGGESTED, None, Score(), verdict, quotation
                    )
                continue
            score = evidence.scores and evidence.scores.at(anchor.position, verdict.element)
            score = score or Score()
            # A rejection outlasts rewording; a confirmation holds only for the words that she saw.
            holds = verdict.status == Status.REJECTED or self._says_the_same(
                verdict, quotation, anchor, score
            )
            yield Claim(
                evidence,
                verdict.element,
                verdict.status if holds else Status.SUGGESTED,
                anchor.position,
                score,
                verdict,
                quotation if anchor.is_verbatim else anchor.corrected,
            )

    def _says_the_same(self, verdict: Verdict, quotation: str, anchor: Anchor, score: Score) -> bool:
        """One changed letter is no slip if it takes a keyword away, as from 守信 to 失信."""
        if not anchor.corrected:
            return anchor.is_verbatim
        before = fold(quotation)
        after = fold(anchor.corrected)
        [spans] = self.matcher.spans([before], [verdict.element], [score.is_classical])
        keywords = (before[start:end] for start, end in spans)
        return all(after.count(keyword) >= before.count(keyword) for keyword in keywords)

    def _quotation(self, evidence: Evidence, verdict: Verdict) -> str:
        score = evidence.scores and evidence.scores.best(verdict.element)
        [matched] = self.matched([Claim(evidence, verdict.element, None, None, score or Score(), verdict)])
        return excerpt(verdict.passage, matched, QUOTED_LENGTH)
