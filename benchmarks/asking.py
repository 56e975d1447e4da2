"""`ask` on model-written questions over real courses, on questions that name a work, and its speed.

The data folder holds `real-courses`, with a folder for each course.
"""

import hashlib
import json
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from typing import Any

from benchmarks.harness import main, print_table
from resourcekg import Answer, Workspace
from resourcekg.bundled import CORPORA

QUESTIONS = Path(__file__).parent / "questions"
SAMPLE = CORPORA / "ancient-literature"
PHRASINGS = (
    "《{title}》表达了什么感情？",
    "《{title}》告诉我们什么道理？",
    "《{title}》的主旨是什么？",
    "{title}讲了啥",
    "{title} 赏析",
    "老师，{title}这篇我没看懂，能讲讲吗",
    "学完{title}对我们今天的生活有什么启发",
    "为什么说《{title}》是千古名篇",
    "{title}里作者想说明什么问题",
    "“{line}”是什么意思",
    "{line}出自哪里",
)
_ON_FORM = re.compile("句式|格律|词牌")  # four lessons present no single work


def is_right(answer: Answer, expected: list[dict[str, Any]]) -> bool:
    """The courses' text is not ours to publish, so a question has only a digest of the words that answer it."""
    text = "".join(answer.passage.split())
    return any(
        hashlib.sha256(text[start : start + each["length"]].encode()).hexdigest().startswith(each["digest"])
        for each in expected
        if answer.resource in (each["resource"], f"{answer.course}/{each['resource']}")
        for start in range(len(text) - each["length"] + 1)
    )


def real(data: Path) -> None:
    rows = []
    with _scored(data / "real-courses") as workspace:
        for name in ("tuning", "held-out"):
            rows.append([name, *measure(workspace, QUESTIONS / f"{name}.jsonl")])
    print_table(["questions", "answerable", "right first", "in top three", "unanswerable", "nothing"], rows)


def measure(workspace: Workspace, questions: Path) -> tuple[int, float, float, int, float]:
    """Return the answerable with their shares right first and in three, and the others with their share refused."""
    first = []
    in_three = []
    refused = []
    for line in map(json.loads, questions.read_text("utf-8").splitlines()):
        answers = workspace.ask(line["question"], course=line["course"])
        if line["answers"]:
            right = [is_right(answer, line["answers"]) for answer in answers]
            first.append(any(right[:1]))
            in_three.append(any(right))
        else:
            refused.append(not answers)
    return len(first), fmean(first), fmean(in_three), len(refused), fmean(refused)


def works(data: Path) -> None:
    with _scored(SAMPLE) as workspace:
        print_table(["question", "the work", "its appreciation"], measure_works(workspace))


def measure_works(workspace: Workspace) -> Iterator[tuple[str, float, float]]:
    """Yield each phrasing with the shares of the works that it finds, and whose appreciation it quotes."""
    lessons = [path for path in sorted(SAMPLE.glob("*/*.md")) if not _ON_FORM.search(path.name)]
    for phrasing in PHRASINGS:
        found = []
        appreciated = []
        for path in lessons:
            text = path.read_text("utf-8")
            clauses = re.findall(r"\w{4,}", text.partition("## 原文")[2].partition("##")[0])
            question = phrasing.format(title=path.stem[3:], line=clauses[len(clauses) // 2])
            answers = workspace.ask(question, k=1)
            found.append(any(answer.resource.endswith(path.name) for answer in answers))
            appreciated.append(found[-1] and answers[0].passage.startswith(("讲解", "講解")))
        yield phrasing, fmean(found), fmean(appreciated)


def speed(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(10):
            shutil.copytree(SAMPLE, Path(folder, "course", str(copy)))
        with _scored(Path(folder, "course")) as workspace:
            workspace.access.share(each.resource for each in workspace.access.resources())
            lines = (QUESTIONS / "tuning.jsonl").read_text("utf-8").splitlines()
            times = []
            for line in lines:
                started = time.perf_counter()
                workspace.ask(json.loads(line)["question"], shared_only=True)
                times.append(1000 * (time.perf_counter() - started))
    print_table(["first question, ms", "median, ms"], [[times[0], median(times)]])


@contextmanager
def _scored(folder: Path) -> Iterator[Workspace]:
    """Yield a new workspace with the course, or with each course of `real-courses`."""
    courses = sorted(filter(Path.is_dir, folder.iterdir())) if folder.name == "real-courses" else [folder]
    with tempfile.TemporaryDirectory() as own, Workspace(own) as workspace:
        for course in courses:
            workspace.score(course)
        yield workspace


if __name__ == "__main__":
    main(__doc__, {"real": real, "works": works, "speed": speed})
