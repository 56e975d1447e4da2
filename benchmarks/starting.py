"""How long whole commands take, each in a new process: python -m benchmarks.starting

The commands run outside the checkout, so PYTHONPATH says which source tree is measured. It needs Linux or macOS.
"""

import compileall
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.harness import print_table

CORPORA = Path(__file__).parent.parent / "corpora"
SAMPLE = CORPORA / "ancient-literature"
TREE = Path(os.environ.get("PYTHONPATH", "").split(os.pathsep)[0] or CORPORA.parent).resolve()
COPIES = 10
EDITS = (
    "诗人一生以报国为志，至死不忘收复中原，这份忧国忧民的情怀值得我们学习。",
    "诗人同情百姓的疾苦，始终把国家的命运放在个人的得失之前。",
    "诗人临终仍牵挂国家统一，这种爱国精神激励着一代又一代人。",
)

Seconds = tuple[float, float]
"""On the clock, and of the processor."""


def timed(folder: Path, workspace: str, *words: str) -> Seconds:
    """Return the times of a command, run by a user whose cache lies in `folder`."""
    environment = os.environ | {
        "RESOURCEKG_CACHE": str(folder / "cache"),
        "PYTHONPATH": str(TREE),
    }
    command = [sys.executable, "-m", "resourcekg", "--workspace", workspace, *words]
    before = os.times()
    started = time.perf_counter()
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    wall = time.perf_counter() - started
    after = os.times()
    if result.returncode:
        raise SystemExit(result.stderr)
    return wall, after.children_user + after.children_system - before.children_user - before.children_system


def enlarge(folder: Path) -> None:
    """Write a course with ten copies of the sample's chapters, and a class for each copy."""
    for copy in range(COPIES):
        for file in SAMPLE.rglob("*.md"):
            path = folder / "large" / f"{copy}{file.relative_to(SAMPLE)}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{file.read_text('utf-8')}\n\n## 附注\n\n这是第{copy}组的讲义。\n", "utf-8")
    with (CORPORA / "class" / "events.csv").open(encoding="utf-8") as file:
        headings, *events = csv.reader(file)
    with (folder / "events.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headings)
        for copy in range(COPIES):
            writer.writerows([f"{copy}{student}", f"{copy}{name}", *rest] for student, name, *rest in events)


def measured(folder: Path) -> Iterator[tuple[str, Seconds]]:
    course = shutil.copytree(SAMPLE, folder / "course")
    yield "`score`, the user's first run", timed(folder, "first", "score", "course")
    yield "`score`, a new workspace", timed(folder, "second", "score", "course")
    yield "`score`, nothing changed", timed(folder, "second", "score", "course")
    lesson = next(course.rglob("*示儿.md"))
    runs = []
    for edit in EDITS:
        lesson.write_text(f"{lesson.read_text('utf-8')}\n\n{edit}\n", "utf-8")
        runs.append(timed(folder, "second", "score", "course"))
    walls, processor = zip(*runs, strict=True)
    yield "`score`, one changed file (median of three)", (median(walls), median(processor))
    enlarge(folder)
    # The copies share most of the sample's passages, which then need no encoding.
    (folder / "tenfold").mkdir()
    shutil.copy(folder / "second" / "vectors.sqlite", folder / "tenfold")
    timed(folder, "tenfold", "score", "large")
    timed(folder, "tenfold", "import", "events", "events.csv")
    shutil.copytree(folder / "tenfold", folder / "tenfold-copy")
    yield (
        "first `report`, ten times the sample",
        timed(folder, "tenfold", "report", "--output", "report.html"),
    )
    yield "first `recommend`, ten times the sample", timed(folder, "tenfold-copy", "recommend", "000101")
    yield "next `recommend`", timed(folder, "tenfold-copy", "recommend", "000102")


if __name__ == "__main__":
    # As installing does.
    compileall.compile_dir(TREE / "resourcekg", quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        rows = ((name, f"{wall:.1f}", f"{cpu:.1f}") for name, (wall, cpu) in measured(Path(temporary)))
        print_table(["command", "wall s", "CPU s"], rows)
