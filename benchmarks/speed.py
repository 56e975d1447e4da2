"""Scoring beside sentence-transformers' embedding, by default and at equal work. Uses a GPU if there is one.

RESOURCEKG_MODEL may name another model of the same shape.
"""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

from benchmarks.harness import main, print_table
from resourcekg import Settings, Workspace
from resourcekg.bundled import CORPORA
from resourcekg.documents import find_files, read_documents
from resourcekg.scoring.encoder import Encoder
from resourcekg.scoring.encoder.dense import dense
from resourcekg.scoring.encoder.settings import DEFAULT_MODEL, ModelSettings, model_folder
from resourcekg.scoring.encoder.tokenizer import KNOWN_MARKS
from resourcekg.text import fold

MODEL = os.environ.get("RESOURCEKG_MODEL", DEFAULT_MODEL)
ON_GPU = torch.cuda.is_available()
SCRATCH = tempfile.TemporaryDirectory()
OPERATIONS_PER_LAYER = 2 * 12 * 768**2  # for one token, in the dense layers
PEER_BATCH = 32


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    if ON_GPU:
        torch.cuda.synchronize()
    return time.perf_counter() - started


def command(*words: object, ocr: bool = True) -> tuple[float, int]:
    """Seconds from start to exit, and peak megabytes."""
    report = "import atexit, benchmarks.harness as h; atexit.register(lambda: print(h.peak_megabytes()))"
    hide_ocr = "" if ocr else "import sys; sys.modules['rapidocr'] = None"
    lines = [report, hide_ocr, "from resourcekg.cli import main", "main()"]
    program = [sys.executable, "-c", "\n".join(lines), *map(str, words)]
    started = time.perf_counter()
    printed = subprocess.run(program, stdout=subprocess.PIPE, check=True).stdout
    return time.perf_counter() - started, int(printed.split()[-1])


def job(path: Path, *options: object, workspace: str = "", ocr: bool = True) -> tuple[float, int]:
    workspace = workspace or tempfile.mkdtemp(dir=SCRATCH.name)
    output = Path(workspace, "out.csv")
    return command("score", path, "--workspace", workspace, "--output", output, *options, ocr=ocr)


@cache
def prepare_library(data: Path, layers: int) -> None:
    with Workspace(tempfile.mkdtemp(dir=SCRATCH.name)) as workspace:
        workspace.score(poems(data, 1), settings=Settings(model=MODEL, layers=layers))


@cache
def poems(data: Path, count: int) -> Path:
    path = Path(SCRATCH.name, f"poems-{count}.jsonl")
    with gzip.open(data / "classics" / "tang.jsonl.gz") as lines:
        path.write_bytes(b"".join(islice(lines, count)))
    return path


def passages(path: Path) -> list[str]:
    documents = (d for file in find_files(path).files for d in read_documents(file.path, file.read()))
    return [fold(passage.text) for document in documents for passage in document.passages]


@cache
def long_files(data: Path) -> Path:
    """For a GPU, ten files of the courses' text, marked so that no passage repeats another."""
    if not ON_GPU:
        return data / "real-courses"
    folder, texts = Path(tempfile.mkdtemp(dir=SCRATCH.name)), passages(data / "real-courses")
    for copy in range(10):
        marked = (text.replace("，", f"{copy}，").replace("\n", f"{copy}\n") + str(copy) for text in texts)
        (folder / f"{copy}.txt").write_text("\n\n".join(marked), "utf-8")
    return folder


def inputs(data: Path) -> Iterator[tuple[str, Path]]:
    yield "poems", poems(data, 60_000 if ON_GPU else 1500)
    yield "long files", long_files(data)


def floor(data: Path) -> None:
    device, rows = ("cuda", 65_536) if ON_GPU else ("cpu", 1024)
    kinds = {"float32": torch.float32, **({"float16": torch.float16} if ON_GPU else {"int8": torch.float32})}
    table = []
    for name, dtype in kinds.items():
        weight, bias, x = (
            torch.randn(shape, device=device, dtype=dtype) for shape in ((3072, 768), (3072,), (rows, 768))
        )
        layer = dense(weight, bias, int8=name == "int8")
        rate = 2 * rows * weight.numel() / min(seconds(layer, x) for _ in range(20))
        table.append(
            [name, f"{rate / 1e9:,.0f}", *(f"{rate / OPERATIONS_PER_LAYER / n:,.0f}" for n in (2, 12))]
        )
    print_table(["precision", "G operations/s", "most tokens/s, 2 layers", "12 layers"], table)


def some_batches(texts: list[str], count: int) -> list[str]:
    """Return evenly spaced batches of those that the peer forms, so that it pads no more than it would in all."""
    ordered = sorted(texts, key=len)
    batches = [ordered[at : at + PEER_BATCH] for at in range(0, len(ordered), PEER_BATCH)]
    count = min(count, len(batches))
    return [text for part in range(count) for text in batches[int((part + 0.5) * len(batches) / count)]]


def print_times(title: str, tokens: int, times: dict[str, float], baseline: float) -> None:
    print_table(
        [f"{title}, {tokens:,} tokens", "seconds", "tokens/s", "speed-up"],
        ([what, f"{t:.1f}", f"{tokens / t:,.0f}", f"{baseline / t:.2f}"] for what, t in times.items()),
    )


def peer(data: Path) -> None:
    """Each with its defaults. The peer gets the passages that are read without OCR."""
    from sentence_transformers import SentenceTransformer

    for name, path in inputs(data):
        texts, model = passages(path), SentenceTransformer(str(model_folder(MODEL)))
        tokens = sum(map(len, model.tokenizer(texts).input_ids))
        model.encode(texts[:32])
        timed = texts if ON_GPU else some_batches(texts, max(len(texts) // PEER_BATCH // 8, 1))
        share = sum(map(len, model.tokenizer(timed).input_ids)) / tokens
        times = {"peer, defaults": seconds(model.encode, timed) / share}
        if ON_GPU:
            model.half().encode(texts[:512])
            times["peer, best half precision"] = min(
                seconds(model.encode, texts, batch_size=n) for n in (256, 1024)
            )
            encoder = Encoder(ModelSettings(MODEL, 12))
            encoder.encode(texts[:2048])
            times["encoding, 12 layers"] = seconds(encoder.encode, texts)
        prepare_library(data, ModelSettings.layers)
        taken, megabytes = job(path)
        times[f"whole command, {megabytes:,} MB"] = taken
        if path == data / "real-courses":
            taken, megabytes = job(path, ocr=False)
            times[f"whole command without OCR, {megabytes:,} MB"] = taken
        print_times(name, tokens, times, times["peer, defaults"])


def equal_work(data: Path) -> None:
    """Both encode the same tokens with all 12 layers in 32 bits. The speed-up is over the peer's better batch size."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(model_folder(MODEL)))
    encoder = Encoder(ModelSettings(MODEL, 12, precision="full"))
    for name, path in inputs(data):
        texts = [text.translate(KNOWN_MARKS) for text in some_batches(passages(path), 300 if ON_GPU else 3)]
        tokens = sum(map(len, model.tokenizer(texts, truncation=True).input_ids))
        # This also warms both up.
        gap = np.abs(model.encode(texts[:8]) - encoder.encode(texts[:8])).max()
        sizes = (PEER_BATCH, 256 if ON_GPU else 8)
        times = {f"peer, batches of {n}": seconds(model.encode, texts, batch_size=n) for n in sizes}
        best = min(times.values())
        times["our encoder"] = seconds(encoder.encode, texts)
        print_times(f"{name} at equal work", tokens, times, best)
        print(f"\nThe first eight vectors differ by {gap:.4f} at most.")


def scores_in(workspace: Workspace) -> list[float]:
    rows = sorted((f.resource, f.element, f.score) for f in workspace.findings(all_elements=True))
    return [score for *_, score in rows]


def avx(data: Path) -> None:
    """The sample course on a processor without AVX2. Each is a first run, so that they share no vectors."""
    times = []
    scores = []
    for limit in ("ALL", "AVX"):
        folder = tempfile.mkdtemp(dir=SCRATCH.name)
        empty_cache = tempfile.mkdtemp(dir=SCRATCH.name)
        with patch.dict(os.environ, ONEDNN_MAX_CPU_ISA=limit, RESOURCEKG_CACHE=empty_cache):
            times.append(job(CORPORA / "ancient-literature", "--device", "cpu", workspace=folder)[0])
        with Workspace(folder) as workspace:
            scores.append(scores_in(workspace))
    gap = np.abs(np.subtract(*scores)).max()
    print_table(
        ["the sample course, first run", "seconds", "times as long", "largest difference of score"],
        [
            ["this processor", f"{times[0]:.1f}", "", ""],
            ["ONEDNN_MAX_CPU_ISA=AVX", f"{times[1]:.1f}", f"{times[1] / times[0]:.2f}", f"{gap:.4f}"],
        ],
    )


def agreement(data: Path) -> None:
    """The fast precision of this device against 32 bits on the CPU. At full depth they share the library's vectors."""
    layers, scores = 12 if ON_GPU else ModelSettings.layers, []
    for options in ({}, {"device": "cpu", "precision": "full"}):
        with Workspace(tempfile.mkdtemp(dir=SCRATCH.name)) as workspace:
            workspace.score(poems(data, 100), settings=Settings(model=MODEL, layers=layers, **options))
            scores.append(scores_in(workspace))
    gaps = np.abs(np.subtract(*scores))
    print(
        f"\nAt {layers} layers, {len(gaps):,} scores differ by {gaps.mean():.4f} on average and {gaps.max():.4f} at most."
    )


def reruns(data: Path) -> None:
    prepare_library(data, ModelSettings.layers)
    workspace = tempfile.mkdtemp(dir=SCRATCH.name)
    times = {name: job(long_files(data), workspace=workspace)[0] for name in ("first run", "unchanged")}
    print_table(["", "seconds"], [*times.items(), ("--help", min(command("--help")[0] for _ in range(3)))])


def scaling(data: Path) -> None:
    prepare_library(data, ModelSettings.layers)
    print_table(["poems", "seconds", "peak MB"], ([n, *job(poems(data, n))] for n in (2000, 20_000)))


if __name__ == "__main__":
    main(
        __doc__, {part.__name__: part for part in (floor, peer, equal_work, avx, agreement, reruns, scaling)}
    )
