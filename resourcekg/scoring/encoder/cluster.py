"""Encoding on a Dask cluster. Texts go out and vectors come back, so workers need no disk in common."""

import logging
import math
import os
import re
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import Client, Future, KilledWorker, LocalCluster, Worker, WorkerPlugin, get_worker
from safetensors.torch import load_file, save

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.scoring.encoder.local import Encoder
from resourcekg.scoring.encoder.settings import MODEL_FILES, ModelSettings, model_folder
from resourcekg.scoring.encoder.tokenizer import load_tokenizer
from resourcekg.scoring.vectors import Batch
from resourcekg.training.devices import working_gpus

WAIT_SECONDS = 60
_CONNECT_SECONDS = 10
_TASKS_PER_THREAD = 4
_FEWEST_TEXTS = 16
_MOST_TEXTS = 2048
_LOADING = threading.Lock()


class _Model(WorkerPlugin):
    """Dask hands a copy to every worker, also to one that joins later."""

    def __init__(self, models: Sequence[ModelSettings], files: dict[str, bytes]) -> None:
        self._models = models
        self._files = files
        self._encoders: list[Encoder] = []

    def encoders(self, worker: Worker) -> list[Encoder]:
        with _LOADING:
            if not self._encoders:
                with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                    for name, content in self._files.items():
                        Path(folder, name).write_bytes(content)
                    first = self._models[0]
                    device = device_of(str(worker.name), first.device, working_gpus())
                    name = folder if self._files else first.name
                    self._encoders = [
                        Encoder(replace(each, name=name, device=device)) for each in self._models
                    ]
                self._files = {}
                worker.log_event("resourcekg", {"loaded on": device})
            return self._encoders


def device_of(worker: str, asked: str, gpus: Sequence[str]) -> str:
    """Return the worker's device. A machine's workers, numbered at the end of their names, take its GPUs in turn."""
    number = re.search(r"\d+$", worker)
    if asked in ("auto", "cuda") and gpus and number:
        return gpus[int(number[0]) % len(gpus)]
    return asked


def _encode(name: str, model: int, texts: Sequence[str]) -> Batch:
    worker = get_worker()
    plugin = worker.plugins[name]
    assert isinstance(plugin, _Model)
    encoder = plugin.encoders(worker)[model]
    return Batch(encoder.bits, encoder.encode(texts))


class ClusterEncoder:
    def __init__(self, address: str, models: Sequence[ModelSettings]) -> None:
        """`models` are the ways in which one model's files will be run."""
        self._address = address
        self._models = list(models)
        self._plugin = f"resourcekg-{secrets.token_hex(8)}"
        name = models[0].name
        folder = model_folder(name)
        # A half-copied model is refused here, before any worker gets it.
        load_tokenizer(name, folder)
        is_local = address == "local"
        files = {} if is_local else _needed_files(folder, max(each.layers for each in models))
        with ExitStack() as stack:
            target = stack.enter_context(_local_cluster()) if is_local else address
            try:
                self._client = stack.enter_context(
                    Client(target, timeout=_CONNECT_SECONDS, set_as_default=False)
                )
            except (OSError, ValueError, RuntimeError, TypeError) as error:
                raise ResourceKGError(
                    address,
                    Phrase("连不上 Dask 调度器。", "no Dask scheduler accepted the connection."),
                    Phrase("请检查地址和 TLS 设置。", "Check the address and the TLS settings."),
                ) from error
            plugin = _Model([replace(each, name=str(folder)) for each in models], files)
            self._client.register_plugin(plugin, name=self._plugin)
            stack.callback(self._unload)
            self.close = stack.pop_all().close

    def start(self, model: ModelSettings, texts: Sequence[str]) -> Callable[[], list[Batch]]:
        threads = max(sum(self._client.nthreads().values()), 1)
        size = min(max(math.ceil(len(texts) / threads / _TASKS_PER_THREAD), _FEWEST_TEXTS), _MOST_TEXTS)
        tasks = [
            self._client.submit(
                _encode, self._plugin, self._models.index(model), tuple(texts[at : at + size]), pure=False
            )
            for at in range(0, len(texts), size)
        ]
        return lambda: [self._result(task) for task in tasks]

    def _result(self, task: Future[Batch]) -> Batch:
        """Return the task's vectors. Dask itself would wait for ever if no worker were left."""
        last_seen = time.monotonic()
        try:
            while time.monotonic() - last_seen < WAIT_SECONDS:
                with suppress(TimeoutError):
                    return task.result(timeout=1)
                if self._client.nthreads():
                    last_seen = time.monotonic()
            cause = Phrase("集群中没有工作进程。", "it has no workers.")
        except KilledWorker:
            cause = Phrase(
                "工作进程反复退出，可能是内存不足。", "its workers keep dying, perhaps for want of memory."
            )
        except (OSError, CancelledError):
            cause = Phrase("连接已中断。", "the connection was lost.")
        raise ResourceKGError(
            self._address,
            cause,
            Phrase(
                "请修复集群后重新运行，已完成的部分会保留。",
                "Mend the cluster and run again; finished work is kept.",
            ),
        )

    def _unload(self) -> None:
        if self._client.status == "running":
            with suppress(OSError):
                self._client.unregister_worker_plugin(self._plugin)


def _needed_files(folder: Path, layers: int) -> dict[str, bytes]:
    """Return a model's files, without the weights of the layers that are not run."""

    def is_run(name: str) -> bool:
        layer = re.search(r"\blayer\.(\d+)\.", name)
        return not name.startswith("cls.") and not (layer and int(layer[1]) >= layers)

    def content(file: Path) -> bytes:
        if file.name != "model.safetensors":
            return file.read_bytes()
        return save(
            {name: tensor for name, tensor in load_file(file).items() if is_run(name)}, {"format": "pt"}
        )

    return {file.name: content(file) for pattern in MODEL_FILES for file in folder.glob(pattern)}


def _local_cluster() -> LocalCluster:
    return LocalCluster(
        n_workers=len(working_gpus()) or min(os.cpu_count() or 1, 8),
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )
