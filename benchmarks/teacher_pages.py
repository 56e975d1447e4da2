"""The teacher's pages and decisions on a real server, with a course of 300 files and 300 synthetic students."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import docx
import httpx
import numpy as np
import pptx

from benchmarks.harness import print_table
from resourcekg import Workspace

FILES = 300
FILES_IN_A_CHAPTER = 15
STUDENTS = 300
EVENTS_OF_A_STUDENT = 40
ROUNDS = 15
COURSE_PAGES = (
    "",
    "/files",
    "/hand-in",
    "/graph",
    "/class",
    "/class/imports",
    "/class/sharing",
    "/class/links",
)
OTHER_PAGES = ("/", "/library", "/casebook", "/packs")


def _write_course(data: Path, folder: Path) -> None:
    """Copies the real courses' notes and decks into chapters, each with a line that makes it no twin."""
    originals = [path for path in (data / "real-courses").glob("*/**/*") if path.suffix in _COPIERS]
    originals.sort()
    for at, original in enumerate(islice(cycle(originals), FILES)):
        chapter = at // FILES_IN_A_CHAPTER + 1
        copy = folder / f"第{chapter}章" / f"{original.stem}（{at + 1}）{original.suffix}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        _COPIERS[original.suffix](original, copy, f"这是本课程的第{at + 1}份材料，供课后复习使用。")


def _copy_markdown(original: Path, copy: Path, line: str) -> None:
    copy.write_bytes(original.read_bytes() + f"\n\n{line}\n".encode())


def _copy_document(original: Path, copy: Path, line: str) -> None:
    document = docx.Document(str(original))
    document.add_paragraph(line)
    document.save(str(copy))


def _copy_deck(original: Path, copy: Path, line: str) -> None:
    deck = pptx.Presentation(str(original))
    deck.slides[-1].shapes.add_textbox(0, 0, deck.slide_width, 500_000).text = line
    deck.save(str(copy))


_COPIERS = {".md": _copy_markdown, ".docx": _copy_document, ".pptx": _copy_deck}


def build(data: Path, folder: Path) -> None:
    """Makes the workspace `ws` in the folder: the course scored and shared, and a class that has studied it."""
    course = folder / "综合课程"
    _write_course(data, course)
    with Workspace(folder / "ws") as workspace:
        workspace.score(course)
        names = [each.resource for each in workspace.access.resources()]
        random = np.random.default_rng(0)
        rows = (
            f"{2026001 + student},{name},2026-{random.integers(9, 13):02}-{random.integers(1, 29):02} 20:00"
            for student in range(STUDENTS)
            for name in random.choice([name for name in names if "," not in name], EVENTS_OF_A_STUDENT)
        )
        log = folder / "log.csv"
        log.write_text("\n".join(["student,resource,time", *rows]), "utf-8")
        workspace.import_table("events", log, course=course.name)
        workspace.access.share(names)
        workspace.refit()


@contextmanager
def _signed_in(folder: Path) -> Iterator[httpx.Client]:
    options = ["--port", "0", "--no-browser", "--workspace", str(folder)]
    command = [sys.executable, "-m", "resourcekg", "serve", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            link = httpx.URL(server.stdout.readline().strip())
            address = link.copy_with(path="/", query=None)
            headers = {"Authorization": f"Bearer {link.query.decode().partition('=')[2]}"}
            with httpx.Client(base_url=address, headers=headers, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def measure(folder: Path) -> None:
    with Workspace(folder) as workspace:
        state = max(workspace.course_states(), key=lambda each: each.resources)
        tokens = [link.token for link in workspace.access.links()]
        waiting = workspace.review.waiting(course=state.course)
    print(f"{state.resources} resources, {state.chapters} chapters, {len(waiting)} suggestions")
    print(f"{len(tokens)} synthetic students")
    table = f"/courses/{state.id}"
    waits: dict[str, list[float]] = defaultdict(list)
    with _signed_in(folder) as client:

        def timed(name: str, path: str, decision: dict[str, str] | None = None) -> None:
            started = time.perf_counter()
            response = client.post(path, json=decision) if decision else client.get(path)
            response.raise_for_status()
            waits[name].append(1000 * (time.perf_counter() - started))

        for path in (*(table + page for page in COURSE_PAGES), *OTHER_PAGES):
            for _ in range(ROUNDS):
                timed(path, path)
        spread = waiting[:: max(len(waiting) // ROUNDS, 1)][:ROUNDS]
        for entry, action, token in zip(spread, cycle(("accept", "reject")), cycle(tokens)):
            timed("a decision", "/api/decisions", {"entry": entry.entry, "action": action})
            timed("the table after it", table)
            waits["both together"].append(waits["a decision"][-1] + waits["the table after it"][-1])
            timed("a student's list after it", f"/s/{token}")
            timed("a student's path after it", f"/s/{token}/path")
    rows = ([name, *map(round, (median(each), each[0], max(each)))] for name, each in waits.items())
    print_table(["milliseconds", "median", "first", "longest"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", type=Path, nargs="?", help="The folder that holds the data sets.")
    source.add_argument("--workspace", type=Path, help="Measure a copy of this workspace instead.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.workspace:
            shutil.copytree(arguments.workspace, folder / "ws")
        else:
            build(arguments.data, folder)
        measure(folder / "ws")


if __name__ == "__main__":
    main()
