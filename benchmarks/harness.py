"""What the benchmarks share: their arguments, and how they print."""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path


def main(description: str | None, parts: Mapping[str, Callable[[Path], None]]) -> None:
    """Runs the named parts, or all of them, on the data folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="The folder that holds the data sets.")
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        parts[name](arguments.data)


def peak_megabytes() -> int:
    """Of this process alone: getrusage would also count the process that started it. Needs Linux."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{' --- |' * len(headings)}", flush=True)
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
