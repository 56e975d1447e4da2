"""An entry's written design: where it enters, its goal, its activity and how that is assessed."""

import re
from dataclasses import replace

from resourcekg.cases.book import Discipline, element_aims
from resourcekg.graph.concepts.mentions import Finder
from resourcekg.graph.concepts.model import Concept, ConceptMap, Kind
from resourcekg.language import Language, Phrase
from resourcekg.library import Element, Library
from resourcekg.matrix.entry import Entry
from resourcekg.text import fold, simplified
from resourcekg.text.chapter_titles import without_label

_OPENING = re.compile(r"[^\w]*(.{4,14}?)(?=[，。；：！？、,.;:“”「」 ]|$)|[^\w]*(.{1,12})", re.DOTALL)
_ASIDE = re.compile("[（(].*")
_GOAL = Phrase("通过{point}的学习，{aim}。", "Through {point}, students come to value {aim}.")
_OWN_AIM = "理解并认同“{name}”"
_OWN_QUESTION = "它怎样体现了“{name}”？"
_HER_METHOD = Phrase(
    "讲{point}时，结合“{opening}”一段：{method}", "At {point}, with the passage “{opening}”: {method}"
)
_WITH_A_CASE = Phrase(
    "讲{point}时引入案例“{title}”：{tie}课堂任务：{task}",
    "At {point}, bring in the case “{title}”: {tie} Task: {task}",
)
_INNER_QUOTES = str.maketrans("“”", "‘’")
_LEAST_IMPORTANCE = 0.08
_ASSESSMENT = "A short written response, judged on its use of the material and on its reasoning."
_TITLED = Phrase("“{name}”", "“{name}”")


class Designer:
    def __init__(
        self,
        concepts: ConceptMap,
        discipline: Discipline,
        library: Library,
        shipped: Library,
        language: Language,
    ) -> None:
        self._concepts = concepts
        self._finder = Finder(concepts.concepts)
        self._discipline = discipline
        self._elements = {element.id: element for element in library.elements}
        self._usual_methods = {element.method for element in shipped.elements}
        self._language = language

    def designed(self, entry: Entry) -> Entry:
        """Return it with all that neither the teacher nor its case has written."""
        element = self._elements.get(entry.element)
        if element is None:
            return entry
        name = entry.point or self._point(entry)
        point = (
            name if name.startswith("《") else _TITLED.say(self._language, name=name.translate(_INNER_QUOTES))
        )
        aim, question = element_aims().get(
            element.id, [each.format(name=element.name) for each in (_OWN_AIM, _OWN_QUESTION)]
        )
        is_english = self._language == "en"
        aim = element.name_in("en").lower() if is_english else aim
        return replace(
            entry,
            point=name,
            goal=entry.goal or _GOAL.say(self._language, point=point, aim=aim),
            method=entry.method or self._activity(entry, element, point, question),
            assessment=entry.assessment or (_ASSESSMENT if is_english else self._discipline.assessment),
            question=entry.question or question,
        )

    def _point(self, entry: Entry) -> str:
        """Return the work that its file is named after, else the chief concept near it, else its chapter."""
        ground = entry.ground
        heading = _ASIDE.sub("", ground.title).strip("《》") if ground else ""
        works = (self._concepts.named.get(fold(name)) for name in (heading, heading.rpartition("·")[2]))
        if any(work and work.kind == Kind.WORK for work in works):
            return f"《{heading}》"
        for text in (entry.passage, *((ground.passage, ground.place, ground.title) if ground else ())):
            found = (concept for concept, _, _ in self._finder.find(simplified(text)))
            own = [concept for concept in found if self._can_be_a_point(concept, entry)]
            if own:
                best = max(own, key=lambda concept: concept.importance)
                return f"《{best.name}》" if best.kind == Kind.WORK else best.name
        title = without_label(entry.chapter) or entry.chapter or (ground.title if ground else "")
        return entry.course + title if title in ("", "绪论", "导论", "引言") else title

    def _can_be_a_point(self, concept: Concept, entry: Entry) -> bool:
        is_taught_here = concept.chapter == entry.number and concept.importance >= _LEAST_IMPORTANCE
        return is_taught_here and len(concept.name) > 1 and concept.name != entry.course

    def _activity(self, entry: Entry, element: Element, point: str, question: str) -> str:
        if story := entry.story:
            # An entry that was saved as a case has its whole design as the activity.
            if story.title.translate(_INNER_QUOTES) in story.activity and point in story.activity:
                return story.activity
            task = story.activity or story.question or question
            return _WITH_A_CASE.say(
                self._language,
                point=point,
                title=story.title.translate(_INNER_QUOTES),
                tie=story.tie,
                task=task,
            )
        words = _OPENING.match(re.sub("[《》]", "", entry.passage))
        opening = f"{words[1] or words[2]}…" if words else ""
        method = element.method_in(self._language)
        if self._language == "en" or (method and method not in self._usual_methods):
            return _HER_METHOD.say(self._language, point=point, opening=opening, method=method)
        return self._discipline.activity.format(point=point, opening=opening, question=question)
