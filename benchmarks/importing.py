"""CPU time and peak memory of `import events` on OULAD's clicks, and on ten times as many."""

import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import main, print_table


def _multiplied(source: Path, target: Path, copies: int) -> int:
    """Each copy has students of its own, so no row repeats another. Returns the number of rows."""
    rows = 0
    with gzip.open(target, "wt", compresslevel=1) as output:
        for copy in range(copies):
            with gzip.open(source, "rt") as lines:
                header = next(lines)
                output.write("" if copy else header)
                for line in lines:
                    output.write(line.replace(",", f",{copy}-", 1))
                    rows += 1
    return rows


def _measure(data: Path, copies: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clicks.csv.gz")
        rows = _multiplied(data / "oulad" / "clicks.csv.gz", path, copies)
        command = [sys.executable, "-m", "resourcekg", "--workspace", folder, "import", "events", str(path)]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit("The import failed.")
    seconds = f"{usage.ru_utime + usage.ru_stime:.1f}"
    print_table(["rows", "CPU seconds", "peak MB"], [[f"{rows:,}", seconds, usage.ru_maxrss // 1024]])


if __name__ == "__main__":
    main(__doc__, {"once": lambda data: _measure(data, 1), "tenfold": lambda data: _measure(data, 10)})
