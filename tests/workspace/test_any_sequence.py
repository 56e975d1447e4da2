"""Random sequences of what a teacher does, against a simple model of what must remain. All people are synthetic."""

import json
import random
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count
from urllib.parse import quote

import pytest
from fastapi.testclient import TestClient

from resourcekg import Workspace
from resourcekg.activity.times import BEIJING
from resourcekg.web.app import create_app
from resourcekg.web.site import Site
from tests.conftest import invoke

PEOPLE = {"20268801": "欧阳娜", "20268802": "司马青", "20268803": "诸葛云", "20268804": "上官月"}
READER = "20260000"
CHARACTERS = [chr(code) for code in range(0x4E00, 0x5200)]
ADDRESS = "http://127.0.0.1:1"
STEPS = 45


@dataclass(eq=False)
class Lesson:
    path: str
    text: str
    """These two are as on disk, and the next two as last scored."""
    scored_path: str = ""
    scored_text: str = ""
    is_shared: bool = False
    confirmed: str = ""


class Term:
    """Each step acts on the workspace and on the model."""

    def __init__(self, seed, workspace, home):
        self.random = random.Random(seed)
        self.workspace = workspace
        self.home = home
        self.course = home / "课"
        self.course.mkdir()
        self.numbers = count(1)
        self.on_disk = []
        self.scored = []
        self.logs = []
        self.imports = {}
        self.forgotten = set()
        for _ in range(4):
            self.add()
        self.score()
        workspace.import_table("students", self.table("student", READER))
        self.token = workspace.access.links()[0].token

    def sentence(self):
        return "".join(self.random.sample(CHARACTERS, 24)) + "。"

    def table(self, *lines):
        path = self.home / f"{next(self.numbers)}.csv"
        path.write_text("\n".join(lines), "utf-8")
        return path

    def write(self, lesson):
        (self.course / lesson.path).write_text(lesson.text, "utf-8")

    def add(self, path=""):
        self.on_disk.append(
            Lesson(path or f"第{next(self.numbers)}讲.txt", "".join(self.sentence() for _ in range(5)))
        )
        self.write(self.on_disk[-1])

    def edit(self):
        lesson = self.random.choice(self.on_disk)
        if len(lesson.text) < 1.3 * len(lesson.scored_text):
            lesson.text += "\n\n" + self.sentence()
            self.write(lesson)

    def rename(self):
        lesson = self.random.choice(self.on_disk)
        lesson.path = (self.course / lesson.path).rename(self.course / f"第{next(self.numbers)}讲.txt").name

    def trade_names(self):
        one, other = self.random.sample(self.on_disk, 2)
        one.path, other.path = other.path, one.path
        self.write(one)
        self.write(other)

    def delete_and_reuse_the_name(self):
        lesson = self.on_disk.pop(self.random.randrange(len(self.on_disk)))
        (self.course / lesson.path).unlink()
        self.score()
        self.add(lesson.path)
        self.score()

    def score(self):
        self.workspace.score(self.course)
        self.scored = list(self.on_disk)
        for lesson in self.scored:
            lesson.scored_path = lesson.path
            lesson.scored_text = lesson.text

    def share(self):
        lesson = self.random.choice(self.scored)
        lesson.is_shared = self.random.random() < 0.75
        self.workspace.access.share([lesson.scored_path], shared=lesson.is_shared)

    def decide(self):
        lesson = self.random.choice(self.scored)
        lesson.confirmed = lesson.scored_text[:20]
        self.workspace.review.add(lesson.scored_path, "honesty", lesson.confirmed)

    def import_log(self):
        """It overlaps an earlier one, as exports do."""
        earlier = self.random.choice([[], *self.logs])
        events = [event for event in earlier if event[1] in self.scored and event[0] not in self.forgotten]
        for student in self.random.choices(sorted(PEOPLE.keys() - self.forgotten), k=3):
            time = datetime(2026, 9, 7, tzinfo=BEIJING) + timedelta(seconds=601 * next(self.numbers))
            events.append((student, self.random.choice(self.scored), time))
        spelling = self.random.choice(["{code}", "{name}({code})", "{code} {name}"])
        lines = (
            f"{spelling.format(code=code, name=PEOPLE[code])},{lesson.scored_path},{time:%Y-%m-%d %H:%M:%S}"
            for code, lesson, time in events
        )
        self.workspace.import_table("events", self.table("student,resource,time", *lines))
        self.logs.append(events)
        listed = json.loads(invoke(self.workspace.folder, "imports", "list", "--format", "json").stdout)
        self.imports[max(row["import"] for row in listed)] = events

    def undo(self):
        if self.imports:
            number = self.random.choice(sorted(self.imports))
            assert invoke(self.workspace.folder, "imports", "undo", number).exit_code == 0
            del self.imports[number]

    def forget(self):
        known = sorted({code for events in self.imports.values() for code, *_ in events} - self.forgotten)
        if known and len(self.forgotten) < 2:
            code = self.random.choice(known)
            list(self.workspace.recommend(code, model="popularity"))
            self.workspace.forget(code)
            self.forgotten.add(code)

    def back_up_and_restore(self):
        backup = self.home / f"{next(self.numbers)}.backup"
        self.workspace.backup(backup, "a long passphrase")
        self.workspace.close()
        self.workspace = Workspace.restore(backup, "a long passphrase", backup.with_suffix(""))

    def check(self):
        self.check_records()
        self.check_sharing()
        stored = b"".join(path.read_bytes() for path in self.workspace.folder.rglob("*") if path.is_file())
        assert [secret for secret in (*PEOPLE.values(), *self.forgotten) if secret.encode() in stored] == []

    def check_records(self):
        decisions = sorted((each.resource, each.status) for each in self.workspace.review.decisions())
        assert decisions == sorted(
            (lesson.scored_path, "confirmed") for lesson in self.scored if lesson.confirmed
        )
        expected = {
            event for events in self.imports.values() for event in events if event[0] not in self.forgotten
        }
        dataset = self.workspace.lists().dataset()
        events = dataset.events
        stored = zip(events.student, events.resource, events.time, events.count, strict=True)
        assert sorted(
            (dataset.students[who], dataset.resources[what], time, times) for who, what, time, times in stored
        ) == sorted(
            (code, lesson.scored_path, time.timestamp(), 1)
            for code, lesson, time in expected
            if lesson in self.scored
        )
        assert set(dataset.students) == {READER, *(code for code, *_ in expected)}

    def check_sharing(self):
        client = TestClient(self.app, base_url=ADDRESS)
        site = self.app.state.site = replace(self.app.state.site, folder=self.workspace.folder)
        for lesson in self.scored:
            address = f"{self.token}/%s?id={quote(lesson.scored_path)}"
            assert client.get(f"/api/s/{address.replace('%s', 'resource')}").is_success == lesson.is_shared
            download = client.get(f"/s/{address.replace('%s', 'file')}")
            is_as_scored = (lesson.path, lesson.text) == (lesson.scored_path, lesson.scored_text)
            assert download.is_success == (lesson.is_shared and is_as_scored)
            assert not download.is_success or download.content.decode() == lesson.scored_text
        site.pool.close_idle()


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost_doubled_or_leaked(seed, workspace, tmp_path):
    term = Term(seed, workspace, tmp_path)
    term.app = create_app(Site(workspace.folder, "zh", "the-teachers-token", [ADDRESS]))
    common = (term.score, term.edit, term.rename, term.share, term.decide, term.import_log)
    rare = (
        term.add,
        term.trade_names,
        term.delete_and_reuse_the_name,
        term.undo,
        term.forget,
        term.back_up_and_restore,
    )
    steps = [*common, *rare] * 2 + term.random.choices(common, k=STEPS - 24)
    term.random.shuffle(steps)
    try:
        for step in steps:
            step()
            term.check()
    finally:
        term.workspace.close()
