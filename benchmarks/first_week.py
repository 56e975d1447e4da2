"""Lists before anyone has done anything: on OULAD's real first week, and on the courses of a scored workspace.

DATA holds `oulad/`, and `workspace/` with any scored courses. Run with OMP_NUM_THREADS=1.
"""

import csv
import gzip
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.harness import main, print_table
from benchmarks.recommending import bare
from resourcekg.activity.events import Events
from resourcekg.recommend import Recommender, StudentState
from resourcekg.recommend.holdout import ndcg
from resourcekg.workspace import Workspace

K = 10
WEEK = 7
MIN_RESOURCES = 6  # in a course whose order is worth measuring
STUDENTS_PER_COURSE = 30
MAJORS = ("数学", "汉语言文学", "计算机科学与技术", "历史学", "法学", "临床医学", "物理学", "建筑学")
TIMED_RESOURCES = 400
TIMED_STUDENTS = 200


def oulad(data: Path) -> None:
    """One list for everyone, against what each student opened up to the end of the first week.

    The log has no outline, text or interests. The order of the resources' ids stands in for the outline.
    """
    with gzip.open(data / "oulad" / "clicks.csv.gz", "rt") as file:
        lines = list(csv.reader(file))[1:]
    rows = []
    for course in sorted({line[0] for line in lines}):
        table = np.array([line[1:4] for line in lines if line[0] == course], np.int64)
        student, resource = (np.unique_inverse(column).inverse_indices for column in table.T[:2])
        size = int(resource.max()) + 1
        opened = np.zeros((student.max() + 1, size), bool)
        early = table[:, 2] < WEEK
        opened[student[early], resource[early]] = True
        opened = opened[opened.any(axis=1)]
        dataset = replace(bare(Events.of(0, [size - 1])), events=Events.of(), courses=[list(range(size))])
        listed = [int(row.resource) for row in Recommender.fit(dataset).recommend([StudentState("")], k=K)]
        random = np.random.default_rng(0)
        orders = {
            "the outline": [listed],
            "chance": [random.permutation(size)[:K] for _ in range(200)],
            "hindsight": [np.argsort(-opened.sum(axis=0))[:K]],
        }
        for label, lists in orders.items():
            gains = [ndcg(opened[:, each], opened.sum(axis=1)).mean() for each in lists]
            rows.append([course, len(opened), label, float(np.mean(gains))])
    print_table(["oulad", "students", "order", f"ndcg@{K}"], rows)


@contextmanager
def copy_of(data: Path) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(data / "workspace", folder, dirs_exist_ok=True)
        with Workspace(folder) as workspace:
            yield workspace


def courses(data: Path) -> None:
    """Synthetic students state a major, and as their interest a knowledge point of one resource of their course."""
    with copy_of(data) as workspace:
        recommender = workspace.lists().fitted("hybrid")
    catalogue = recommender.catalogue
    random = np.random.default_rng(0)
    measures: dict[str, list[list[float]]] = {"nothing": [], "a major": [], "a major and an interest": []}
    taught = [course for course in catalogue.courses if len(course) >= MIN_RESOURCES]
    for course in taught:
        scope = np.isin(np.arange(len(catalogue.resources)), course)
        leading = [resource for resource in course if catalogue.listable[resource]]
        links = catalogue.topic_links[course].tocoo()
        for link in random.integers(links.nnz, size=STUDENTS_PER_COURSE):
            wanted = catalogue.resources[course[links.row[link]]]
            major = str(random.choice(MAJORS))
            interest = catalogue.entity_name(links.col[link], "zh")
            for label, profile in zip(measures, ("", major, f"{major} {interest}"), strict=True):
                rows = list(recommender.recommend([StudentState("", profile=profile, scope=scope)], k=K))
                names = [row.resource for row in rows]
                measures[label].append(
                    [
                        catalogue.resources[leading[0]] in names[:3],
                        wanted in names[:3],
                        wanted in names,
                        len({row.reason for row in rows}) / len(rows),
                    ]
                )
    print_table(
        [f"{len(taught)} courses; stated", "start in top 3", "wanted in top 3", "listed", "distinct reasons"],
        ([label, *np.mean(values, axis=0).tolist()] for label, values in measures.items()),
    )


def cost(_: Path) -> None:
    """CPU time of one student's list through the Python API, in a synthetic catalogue."""
    random = np.random.default_rng(0)
    topics = ("边塞", "田园", "送别", "咏史", "哲学", "历史", "戏曲", "小说")
    tables = {
        "resources": ["resource,title"]
        + [f"r{number},{topics[number % 8]} 第{number}课" for number in range(TIMED_RESOURCES)],
        "relations": ["head,relation,tail"]
        + [f"r{number},covers,要点{number % 60}" for number in range(TIMED_RESOURCES)],
        "students": ["student,major,interests"]
        + [f"s{number},{MAJORS[number % 8]},{topics[number % 7]}" for number in range(TIMED_STUDENTS)],
        "events": ["student,resource"]
        + [f"s{number},r{used}" for number in range(TIMED_STUDENTS) for used in random.zipf(1.3, 30) % 400],
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder) / "workspace") as workspace:
        for kind, lines in tables.items():
            path = Path(folder) / f"{kind}.csv"
            path.write_text("\n".join(lines), encoding="utf-8")
            workspace.import_table(kind, path)
            if kind == "resources":
                workspace.access.share([f"r{number}" for number in range(TIMED_RESOURCES)])
            if kind in ("students", "events"):
                rows.append(["with events" if kind == "events" else "first week", _milliseconds(workspace)])
    print_table([f"{TIMED_RESOURCES} resources", "median ms a list"], rows)


def _milliseconds(workspace: Workspace) -> float:
    spent = []
    for number in range(TIMED_STUDENTS):
        start = time.process_time()
        list(workspace.recommend(f"s{number}", shared_only=True))
        spent.append(time.process_time() - start)
    return 1000 * float(np.median(spent))


if __name__ == "__main__":
    main(__doc__, {"oulad": oulad, "courses": courses, "cost": cost})
