"""Write the synthetic class in corpora/class/. The seed is fixed, so a rerun changes nothing."""

import csv
import random
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import combinations
from pathlib import Path

CORPORA = Path(__file__).parent
TERM_START = datetime(2025, 9, 8)
TERM_DAYS = 105
STUDENTS = [f"{number:05}" for number in range(101, 161)]
NEWCOMERS = STUDENTS[-2:]  # Registered, with no activity yet.
MAJORS = ["汉语言文学", "历史学", "哲学", "新闻学", "法学", "计算机科学与技术"]

# A taste is the interests a student may declare and the numbers of the lessons they favour.
TASTES = [
    (["爱国", "边塞", "英雄", "豪放词"], {1, 2, 13, 15, 18, 27, 28, 32, 33, 34, 38}),
    (["哲学", "儒家", "道家", "修身"], {4, 5, 6, 7, 8, 9, 12, 25, 31, 39}),
    (["山水", "田园", "唐诗", "格律"], {3, 14, 16, 19, 20, 21, 24, 26, 30, 35, 37}),
    (["历史", "人物传记", "三国", "文言文"], {10, 11, 13, 14, 15, 17, 29, 32, 40}),
    (["小说", "戏曲", "民生", "影视改编"], {17, 18, 22, 23, 36, 40, 41, 42}),
]
PREREQUISITES = [
    (1, 2), (1, 3), (4, 5), (4, 6), (5, 7), (8, 9), (10, 11), (11, 13),
    (11, 29), (12, 18), (12, 23), (15, 40), (17, 41), (26, 34), (26, 35), (40, 42),
]  # fmt: skip


def write(name: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    with (CORPORA / "class" / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])


def activity(
    rng: random.Random, student: str, favourites: set[int], lessons: dict[int, str]
) -> Iterator[tuple[str, str, str, str, str]]:
    """One student's events: mostly favourite lessons, taken in course order over the term."""
    draw = {number: rng.expovariate(14 if number in favourites else 1) for number in lessons}
    chosen = sorted(draw, key=draw.__getitem__)[: rng.randint(6, 16)]
    for number in sorted(chosen):
        day = int((number - 1 + rng.random() / 2) * TERM_DAYS / len(lessons))
        time = TERM_START + timedelta(days=day, hours=rng.randint(8, 21), minutes=rng.randrange(60))
        keen = number in favourites
        actions = ["view"]
        if rng.random() < (0.8 if keen else 0.4):
            actions.append("finish")
            actions += [action for action in ("like", "rate") if rng.random() < (0.45 if keen else 0.2)]
        for action in actions:
            rating = str(rng.randint(4, 5) if keen else rng.randint(2, 4)) if action == "rate" else ""
            yield student, lessons[number], action, time.isoformat(), rating
            time += timedelta(minutes=rng.randint(2, 15))


def main() -> None:
    rng = random.Random(2025)
    course = CORPORA / "ancient-literature"
    paths = sorted(course.glob("*/*.md"), key=lambda path: path.name)
    lessons = {int(path.name[:2]): path.relative_to(course).as_posix() for path in paths}
    tastes = {student: TASTES[index % len(TASTES)] for index, student in enumerate(STUDENTS)}

    students = [
        (student, rng.choice(MAJORS), rng.choice([2023, 2024, 2025]), "、".join(rng.sample(interests, 2)))
        for student, (interests, _) in tastes.items()
    ]
    events = [
        event
        for student, (_, favourites) in tastes.items()
        if student not in NEWCOMERS
        for event in activity(rng, student, favourites, lessons)
    ]
    friends = [
        (student, friend)
        for student, friend in combinations(STUDENTS, 2)
        if rng.random() < (0.25 if tastes[student] == tastes[friend] else 0.02)
    ]
    relations = [(lessons[before], "prerequisite_of", lessons[after]) for before, after in PREREQUISITES]
    scores = [
        (student, lesson, rng.randint(8, 20), 20, time)
        for student, lesson, action, time, _ in events
        if action == "finish" and rng.random() < 0.25
    ]

    (CORPORA / "class").mkdir(exist_ok=True)
    write("students.csv", "student,major,year,interests", students)
    write("events.csv", "student,resource,action,time,rating", sorted(events, key=lambda event: event[3]))
    write("friends.csv", "student,friend", friends)
    write("relations.csv", "head,relation,tail", relations)
    write("scores.csv", "student,resource,score,out_of,time", scores)


if __name__ == "__main__":
    main()
