"""What a process remembers of a course never differs from what it would work out afresh."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest

from resourcekg import Workspace
from resourcekg.cases.book import shipped_cases
from resourcekg.cases.model import Maker
from resourcekg.matrix.entries import EntryWriter
from resourcekg.store.memo import Memo
from resourcekg.text.chapter_titles import without_label
from resourcekg.workspace import concepts

SENTENCES = (
    "朋友之间要互相帮助，珍惜友谊，患难与共。",
    "他勤奋好学，刻苦读书，持之以恒。",
    "做人要诚实守信，言而有信，一诺千金。",
    "课程思政：培养学生的爱国情怀。",
    "知识点：特征值、特征向量",
)


def seen(workspace):
    return (
        workspace.hand_in.matrix(),
        workspace.hand_in.entries(all=True),
        workspace.outline.show(),
        workspace.concepts.rows(),
        workspace.graph.build(students=False, matching=False),
    )


def seen_afresh(workspace):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Memo, "find", lambda *_: None)
        patch.setattr(Memo, "keep", lambda memo, subject, basis, value: value)
        return seen(workspace)


class Changes:
    """Each public method changes one thing that entries are made from."""

    def __init__(self, workspace, course, chance):
        self._workspace = workspace
        self._course = course
        self._chance = chance

    def accept(self):
        self._workspace.review.accept(entry=self._entry())

    def reject(self):
        self._workspace.review.reject(entry=self._entry())

    def reword(self):
        self._workspace.review.edit(self._entry(), goal=self._chance.choice(SENTENCES))

    def undo(self):
        for decision in self._workspace.review.decisions()[:1]:
            self._workspace.review.undo(entry=decision.entry)

    def confirm_case(self):
        self._workspace.review.add_case(1, self._chance.choice(shipped_cases()).id, "honesty")

    def edit_file(self):
        lesson = self._lesson()
        lesson.write_text(f"{lesson.read_text('utf-8')}\n\n{self._chance.choice(SENTENCES)}", "utf-8")
        self._workspace.score(self._course)

    def move_file(self):
        lesson = self._lesson()
        lesson.rename(self._course / self._chance.choice(["第一章", "第二章"]) / f"新{lesson.name}")
        self._workspace.score(self._course)

    def rescore(self):
        settings = self._workspace.settings
        self._workspace.settings = replace(settings, literal=not settings.literal)
        self._workspace.score()

    def edit_outline(self):
        store = self._workspace._store
        [course] = store.courses.all()
        first, *others = store.outlines.of(course).chapters
        store.outlines.edit(course, [*others, replace(first, title=f"{first.title}补")])

    def edit_library(self):
        path = self._workspace.folder / "keywords" / "elements" / "honesty.yaml"
        path.write_text(path.read_text("utf-8").replace("\nname: ", "\nname: 新", 1), "utf-8")

    def edit_casebook(self):
        case = self._chance.choice(shipped_cases())
        own = replace(case, maker=Maker.TEACHER, points=("矩阵",), elements=("honesty",), courses=("文学",))
        self._workspace._store.cases.save([own])

    def add_concept(self):
        self._workspace.concepts.add(self._chance.choice(["中原", "百姓", "承诺"]), chapter=1)

    def rename_course(self):
        [name] = self._workspace.courses()
        self._workspace.course(name).rename("杂课" if name == "线性代数" else "线性代数")

    def _entry(self):
        return self._chance.choice(self._workspace.hand_in.entries(all=True)).entry

    def _lesson(self):
        return self._chance.choice(sorted(self._course.rglob("*.md")))


@pytest.mark.parametrize("seed", range(2))
def test_every_change_holds_at_once(workspace, course, seed):
    chance = random.Random(seed)
    workspace.score(course)
    steps = [name for name in vars(Changes) if not name.startswith("_")] * 2
    chance.shuffle(steps)
    seen(workspace)
    with Workspace(workspace.folder) as other:
        changes = Changes(other, course, chance)
        for step in steps:
            getattr(changes, step)()
            assert seen(workspace) == seen_afresh(workspace), step


def test_scores_that_another_process_saves_hold_at_once(workspace, course):
    workspace.score(course)
    before = seen(workspace)
    rescoring = (
        "import sys; from resourcekg import Settings, Workspace;"
        "Workspace(sys.argv[1]).score(settings=Settings(literal=True))"
    )
    subprocess.run([sys.executable, "-c", rescoring, workspace.folder], check=True)
    assert before != seen(workspace) == seen_afresh(workspace)


def test_decision_has_only_its_own_resource_read_again(workspace, course, monkeypatch):
    workspace.score(course)
    entry = next(each for each in workspace.hand_in.entries() if each.ground)
    workspace.review.reject(entry=entry.entry)
    read = []
    write = EntryWriter.of_resources

    def watched(writer, resources):
        resources = list(resources)
        read.extend(evidence.resource.path for evidence in resources)
        return write(writer, resources)

    monkeypatch.setattr(EntryWriter, "of_resources", watched)
    monkeypatch.setattr(concepts, "_material", lambda *_: pytest.fail("the course's text was read again"))
    workspace.hand_in.matrix()
    assert read == [entry.resource]


def test_changing_a_returned_graph_leaves_the_next_whole(workspace, course):
    workspace.score(course)
    workspace.graph.build(students=False).edges.clear()
    assert workspace.graph.build(students=False).edges


def test_memo_forgets_the_subject_that_was_asked_for_longest_ago():
    memo = Memo(2)
    for subject in "abac":
        memo.get(subject, (), subject.upper)
    assert [memo.find(subject, ()) for subject in "abc"] == ["A", None, "C"]


@pytest.mark.parametrize(
    ("title", "bare"),
    [
        ("第三章 存储管理", "存储管理"),
        ("Chapter 2：绪论", "绪论"),
        ("三、细胞", "细胞"),
        ("20 世纪", "20 世纪"),
    ],
)
def test_chapter_loses_its_label_but_not_its_date(title, bare):
    assert without_label(title) == bare
