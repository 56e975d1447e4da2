"""score(u,r) = α·content(u,r) + β·cf(u,r) + γ·graph(u,r)"""

from dataclasses import dataclass
from typing import Self

from resourcekg.recommend.batch import Batch, Part, total
from resourcekg.recommend.neural.learned import Learned
from resourcekg.recommend.terms.collaborative import Collaborative
from resourcekg.recommend.terms.content import Content
from resourcekg.recommend.terms.graph import GraphTerm
from resourcekg.recommend.terms.unopened import Unopened
from resourcekg.recommend.training import Training


@dataclass(frozen=True, eq=False)
class Hybrid:
    content: Content
    collaborative: Collaborative | Learned
    graph: GraphTerm
    unopened: Unopened
    alpha: float
    beta: float
    gamma: float

    @classmethod
    def fit(cls, training: Training, learned: Learned | None = None) -> Self:
        terms = Content.fit(training), learned or Collaborative.fit(training), GraphTerm.fit(training)
        return cls(
            *terms,
            Unopened.fit(training, learned.is_known if learned else None),
            training.mix.alpha,
            training.mix.beta,
            training.mix.gamma,
        )

    def parts(self, batch: Batch) -> list[Part]:
        cf = self.collaborative.parts(batch)
        return [
            *(part.times(self.alpha) for part in self.content.parts(batch)),
            *(part.times(self.beta) for part in cf + self.unopened.parts(batch, total(cf))),
            *(part.times(self.gamma) for part in self.graph.parts(batch, total(cf))),
        ]


@dataclass(frozen=True, eq=False)
class GraphAlone:
    collaborative: Collaborative
    graph: GraphTerm

    @classmethod
    def fit(cls, training: Training) -> Self:
        return cls(Collaborative.fit(training), GraphTerm.fit(training))

    def parts(self, batch: Batch) -> list[Part]:
        return self.graph.parts(batch, total(self.collaborative.parts(batch)))
