"""`ask`: the passages that answer a question."""

from dataclasses import dataclass

from resourcekg.documents import describe_place
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.study.answers import best_passages
from resourcekg.workspace.context import Context
from resourcekg.workspace.handouts import Handouts
from resourcekg.workspace.visible import visible_resources


@dataclass(frozen=True)
class Answer:
    rank: int
    course: str
    resource: str
    title: str
    passage: str
    where: str
    score: float
    matched: tuple[str, ...]


class Questions:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def ask(
        self, question: str, k: int, known_as: str | None, course: str | None, *, shared_only: bool
    ) -> list[Answer]:
        if not question.strip() or k < 1:
            raise ResourceKGError(
                "",
                Phrase("问题是空的，或没有要求任何答案。", "The question is empty, or no answer is wanted."),
                Phrase("请输入几个字。", "Type a few words."),
            )
        student = None if known_as is None else self._store.students.get(known_as)
        with self._store.transaction(writing=False):
            visible = visible_resources(self._store, student, course, shared_only=shared_only)
            handouts = Handouts(self._store)
            passages = []
            for name, resource in visible.items():
                own = (
                    handouts.passages(resource) if shared_only else self._store.contents.passages(resource.id)
                )
                passages += [(name, passage) for passage in own]
        texts = [passage.text for _, passage in passages]
        contexts = [f"{visible[name].title} {passage.heading}" for name, passage in passages]
        answers = []
        for rank, match in enumerate(best_passages(question, texts, contexts, k), 1):
            name, passage = passages[match.at]
            resource = visible[name]
            where = describe_place(passage.place, passage.heading, self._context.language)
            answers.append(
                Answer(
                    rank,
                    resource.course_name,
                    name,
                    resource.title,
                    passage.text,
                    where,
                    match.score,
                    match.words,
                )
            )
        return answers
