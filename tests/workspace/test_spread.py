"""Scoring on several processes and on a real Dask cluster gives what one process gives."""

import json
import os
import shutil
import signal
import socket
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

from resourcekg import ResourceKGError, Workspace, parallel
from resourcekg.scoring.encoder import Encoder, cluster


@pytest.fixture
def poems(table):
    random, characters = np.random.default_rng(0), list("爱国忧民诚信勤学山水明月故人春风")
    texts = ("".join(random.choice(characters, 40)) for _ in range(1500))
    return table(
        *(json.dumps({"id": str(at), "text": text}) for at, text in enumerate(texts)), name="诗.jsonl"
    )


@pytest.fixture
def alone(workspace, tmp_path):
    """What one process finds, in a workspace of its own."""

    def findings(path):
        shutil.copytree(workspace.folder / "keywords", tmp_path / "alone" / "keywords")
        with Workspace(tmp_path / "alone") as other:
            return list(other.findings(other.score(path, settings=workspace.settings), all_elements=True))

    return findings


def test_two_workers_give_the_same_scores_though_one_is_killed(workspace, poems, alone, monkeypatch):
    expected = alone(poems)
    monkeypatch.delattr(Encoder, "__init__")
    # Workers must do without the client's model folder.
    monkeypatch.setattr(cluster, "model_folder", lambda name: Path(name).relative_to(Path.cwd()))
    private = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **private) as machines, Client(machines) as client:
        monkeypatch.chdir(Path(workspace.settings.model).parent)
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(stage, done, total):
            if stage == "scoring" and victims and len(client.get_events("resourcekg")) == 2:
                assert done < total
                os.kill(victims.pop(), signal.SIGKILL)

        run = workspace.score(poems, cluster=machines.scheduler_address, progress=kill_one)
        loads = [event["worker"] for _, event in client.get_events("resourcekg")]
    assert not victims
    assert len(loads) == len(set(loads))
    assert list(workspace.findings(run, all_elements=True)) == expected


def test_local_cluster_from_the_command_line(rows, course, alone):
    expected = [finding.score for finding in alone(course)]
    (course.parent / "workspace" / "vectors.sqlite").unlink(missing_ok=True)
    assert [row["score"] for row in rows("score", course, "--all-elements", "--cluster", "local")] == expected


def test_an_absent_scheduler_is_one_line(workspace, course, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(ResourceKGError, match="no Dask scheduler"):
            workspace.score(course, cluster=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


def test_workers_take_their_machines_gpus_in_turn():
    gpus = ["cuda:0", "cuda:2"]
    assert [cluster.device_of(f"node-{n}", "auto", gpus) for n in range(3)] == ["cuda:0", "cuda:2", "cuda:0"]
    assert cluster.device_of("node-1", "cpu", gpus) == "cpu"
    assert cluster.device_of("node-1", "auto", []) == "auto"


def test_files_read_on_several_cores_give_the_same_findings(workspace, course, alone, monkeypatch):
    (course / "坏.docx").write_bytes(b"broken")
    expected = alone(course)
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 0)
    monkeypatch.setattr(parallel, "PROCESSES", 2)
    assert len(set(parallel.in_order(lambda _: os.getpid(), range(9)))) > 1
    run = workspace.score(course)
    assert [problem.split("：")[0] for problem in run.problems] == ["坏.docx"]
    assert list(workspace.findings(run, all_elements=True)) == expected


def test_a_repeated_passage_is_encoded_once(workspace, table, course, monkeypatch):
    workspace.score(course)
    encoded, start = [], Encoder.start
    monkeypatch.setattr(Encoder, "start", lambda self, texts: encoded.extend(texts) or start(self, texts))
    workspace.score(
        table(*(json.dumps({"id": str(at), "text": "春眠不觉晓"}) for at in range(500)), name="a.jsonl")
    )
    assert encoded == ["春眠不觉晓"]
