"""200 synthetic students at once on list, path, questions and marks, at ten times the sample's size."""

import asyncio
import gzip
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import numpy as np
import psutil

from benchmarks.harness import main, print_table
from resourcekg import Workspace
from resourcekg.bundled import CORPORA

STUDENTS = 200
COPIES = 10
QUESTIONS = ("《示儿》表达了什么感情？", "杜甫为什么忧国忧民", "商鞅是怎么取信于民的", "期末考试考什么")


def _class(workspace: Workspace, folder: Path) -> list[str]:
    """Return the links' tokens of a class whose course holds the sample's lessons ten times over."""
    sample = CORPORA / "ancient-literature"
    for copy in range(COPIES):
        for path in sample.rglob("*.md"):
            place = folder / "课程" / f"第{copy + 1}编" / path.relative_to(sample)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_text(f"{path.read_text('utf-8')}\n\n这是第{copy + 1}编的课文。\n", "utf-8")
    workspace.score(folder / "课程")
    names = [each.resource for each in workspace.access.resources()]
    random = np.random.default_rng(0)
    rows = (f"{student},{name}" for student in range(STUDENTS) for name in random.choice(names, 30))
    log = folder / "log.csv"
    log.write_text("\n".join(["student,resource", *rows]), "utf-8")
    workspace.import_table("events", log)
    workspace.access.share(names)
    workspace.refit()
    print(f"{len(names)} resources, {STUDENTS} students")
    return [link.token for link in workspace.access.links()]


class _Client:
    """It spends next to no time of its own, since it shares the server's cores."""

    def __init__(self, link: str) -> None:
        self._link = urlsplit(link)
        self.waits: dict[str, list[float]] = defaultdict(list)

    async def call(self, method: str, path: str, body: bytes = b"", timed_as: str = "") -> bytes:
        started = time.perf_counter()
        reader, writer = await asyncio.open_connection(self._link.hostname, self._link.port)
        head = (
            f"{method} {quote(path, '/?=&')} HTTP/1.1\r\nHost: {self._link.netloc}\r\nConnection: close\r\n"
            f"Authorization: Bearer {self._link.query.partition('=')[2]}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        writer.write(head.encode() + body)
        status, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not status.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(content.decode())
        if timed_as:
            self.waits[timed_as].append(time.perf_counter() - started)
        return content

    async def json(self, path: str) -> Any:
        return json.loads(await self.call("GET", path))

    async def rush(self, tokens: list[str], resource: str) -> None:
        """All ask for one page at the same moment, and then for the next."""
        self.waits.clear()
        mark = json.dumps({"resource": resource, "action": "like"}).encode()
        for name, method, path, body in (
            ("marks", "POST", "/api/s/{token}/events", mark),
            ("list", "GET", "/s/{token}", b""),
            ("path", "GET", "/s/{token}/path", b""),
            ("ask", "GET", "/s/{token}/ask?question={question}", b""),
        ):
            paths = (
                path.format(token=token, question=QUESTIONS[at % len(QUESTIONS)])
                for at, token in enumerate(tokens)
            )
            await asyncio.gather(*(self.call(method, each, body, name) for each in paths))


async def _measure(workspace: Workspace, server: psutil.Popen, tokens: list[str], poems: bytes) -> None:
    client = _Client(server.stdout.readline().strip())
    resources = iter(sorted(workspace.access.shared_names()))
    rows = []

    def tasks() -> set[str]:
        orders = (" ".join(child.cmdline()) for child in server.children())
        return {task for order in orders for task in ("refit", "score") if f'"{task}"' in order}

    async def measured(name: str, students: list[str]) -> None:
        before = workspace._store.events.count()
        at_start = tasks()
        await client.rush(students, next(resources))
        lost = len(students) - (workspace._store.events.count() - before)
        medians = [float(np.median(waits)) for waits in client.waits.values()]
        longest = max(map(max, client.waits.values()))
        rows.append([name, *medians, longest, lost, " ".join(sorted(at_start & tasks()))])

    await client.rush(tokens[:1], next(resources))
    await measured("one student", tokens[:1])
    await measured("200 at once", tokens)
    await client.call("PUT", "/api/transfer/file?course=tang&name=tang.jsonl", poems)
    await client.call("POST", "/api/scoring?course=tang")
    while (await client.json("/api/scoring"))["stage"] != "scoring":
        await asyncio.sleep(0.2)
    while "refit" not in tasks():
        await client.rush(tokens[:1], next(resources))
        await asyncio.sleep(1)
    await measured("200 at once, busy", tokens)
    print_table(["median seconds", *client.waits, "longest", "events lost", "running throughout"], rows)


def load(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder, "workspace")) as workspace:
        tokens = _class(workspace, Path(folder))
        with gzip.open(data / "classics" / "tang.jsonl.gz") as lines:
            poems = b"".join(islice(lines, 10_000))
        command = [
            sys.executable,
            "-m",
            "resourcekg",
            "serve",
            "--no-browser",
            "--port",
            "0",
            "--workspace",
            workspace.folder,
        ]
        server = psutil.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            asyncio.run(_measure(workspace, server, tokens, poems))
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main(__doc__, {"load": load})
