"""A model hub on this computer that can redirect, stall, hang up and lie."""

import hashlib
import json
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save

from resourcekg.scoring.encoder import download, model_files

WEIGHTS = "model.safetensors"
FILES = {
    "config.json": b'{"model_type": "bert"}',
    "tokenizer_config.json": b"{}",
    "tokenizer.json": b'{"model": {}}',
    WEIGHTS: save({"weight": np.frombuffer(random.Random(0).randbytes(2_500_000), np.uint8)}),
}
UNNEEDED = {"pytorch_model.bin": b"pickle", "modeling.py": b"code", "../config.json": b"{}"}
PIECE = 600_000


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answer)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files = FILES | UNNEEDED
        self.storage = self.address
        self.knows_ranges = True
        # What becomes of each request for the weights, in turn.
        self.faults = []
        self.requests = []
        self.ended = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_):
        """The client hangs up on purpose."""

    def ranges(self):
        return [headers["Range"] for path, headers in self.requests if path == f"/storage/{WEIGHTS}"]

    def stop(self):
        self.ended.set()
        self.shutdown()
        self.server_close()


class Answer(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        hub = self.server
        hub.requests.append((self.path, self.headers))
        name = self.path.rpartition("/")[2]
        if "missing" in self.path:
            self.send(404)
        elif self.path.endswith("/tree/main"):
            self.send(200, json.dumps([listed(*file) for file in (FILES | UNNEEDED).items()]).encode())
        elif name == WEIGHTS and "/resolve/" in self.path:
            xet = {"X-Xet-Hash": "a" * 64, "Link": f'<{hub.address}/xet-read-token>; rel="xet-auth"'}
            self.send(302, headers={"Location": f"{hub.storage}/storage/{name}", **xet})
        else:
            self.send_file(hub.files[name], hub.faults.pop(0) if name == WEIGHTS and hub.faults else "")

    def send_file(self, body, fault):
        start = 0
        if self.server.knows_ranges and self.headers["Range"]:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
        if fault == "busy":
            self.send(503)
            return
        most = {"cut": PIECE, "stall": 0}.get(fault)
        self.send(206 if start else 200, body[start:], most=most)
        if fault == "stall":
            self.server.ended.wait()

    def send(self, status, body=b"", headers=None, most=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[:most])


def listed(name, body):
    entry = {
        "path": name,
        "size": len(body),
        "oid": hashlib.sha1(b"blob %d\0" % len(body) + body).hexdigest(),
    }
    if name == WEIGHTS:
        entry |= {"oid": "0" * 40, "lfs": {"oid": hashlib.sha256(body).hexdigest()}}
    return entry


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The stored mirror of an account without models. The default model is pinned to its small files."""
    from resourcekg.scoring.encoder.mirror import Source, store_source

    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", tmp_path / "assets")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", tmp_path / "hub")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(download, "PAUSE_SECONDS", 0)
    monkeypatch.delenv("HF_ENDPOINT", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    pinned = (
        model_files.ModelFile(name, len(body), hashlib.sha256(body).hexdigest())
        for name, body in FILES.items()
    )
    monkeypatch.setitem(model_files.PINNED, model_files.DEFAULT_MODEL, tuple(pinned))
    server = Hub()
    store_source(Source(server.address))
    yield server
    server.stop()
