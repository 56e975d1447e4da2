"""Downloading a model by plain HTTP.

The hub's own client would take large files from Xet's servers, past any mirror, and only the environment stops it.
"""

import json
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import httpx
from filelock import FileLock, Timeout
from huggingface_hub import constants

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.progress import Progress
from resourcekg.scoring.encoder import model_files
from resourcekg.scoring.encoder.mirror import current_source
from resourcekg.scoring.encoder.model_files import MEGABYTE, ModelFile, megabytes

Result = TypeVar("Result")

CONNECT_SECONDS = 8.0
STALL_SECONDS = 20.0
PAUSE_SECONDS = 1.0
TICK_SECONDS = 0.5
# Less than this in STALL_SECONDS is a stall too.
_LEAST_BYTES = 1024
_MOST_FRUITLESS_TRIES = 3
_MOST_REDIRECTS = 5
_MOST_LISTING_BYTES = MEGABYTE
_DIGEST = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")
_OTHER_WAYS = Phrase(
    "可重试（已下载的部分会保留），或用 resourcekg model mirror 指定镜像（也可设 HF_ENDPOINT），"
    "或用 resourcekg model import 导入同事给的模型包。",
    "Try again (what has come is kept), name a mirror with `resourcekg model mirror` or HF_ENDPOINT, "
    "or take a colleague's copy with `resourcekg model import`.",
)
_OTHER_WAYS_ON_PAGE = Phrase(
    "可重试，或在“语言模型”页填写镜像、导入同事给的模型包。",
    "Try again, or on the Language model page name a mirror or add a colleague's copy.",
)


class _ArrivedOtherwise(Exception):
    """An import, or another process, has put the model in its place."""


class _SourceChanged(Exception):
    """The user has named another mirror."""


def download(name: str, progress: Progress) -> Path:
    """Return the model's own folder, once its files are there and checked. It goes on from an earlier try."""
    model_files.check_name(name)
    if constants.HF_HUB_OFFLINE:
        raise ResourceKGError(
            name,
            Phrase(
                "本机没有这个模型，而且已设为离线。",
                "it is not on this computer, which is set to stay offline.",
            ),
            Phrase(
                "请去掉 HF_HUB_OFFLINE，或用 resourcekg model import 导入模型包。",
                "Unset HF_HUB_OFFLINE, or take a copy with `resourcekg model import`.",
            ),
            on_page=Phrase(
                "请在“语言模型”页导入模型包。", "Add a colleague's copy on the Language model page."
            ),
        )
    try:
        with closing(_Download(name, progress)) as job:
            return job.run()
    except OSError as error:
        raise model_files.cannot_keep(error) from error


def discard_unfinished(name: str) -> None:
    """Deletes what an earlier download has left, unless it is still going on."""
    folder = _unfinished_folder(name)
    with suppress(OSError), FileLock(f"{folder}.lock", blocking=False):
        shutil.rmtree(folder)


def _unfinished_folder(name: str) -> Path:
    return model_files.home() / "downloads" / model_files.own_folder(name).name


class _Download:
    def __init__(self, name: str, progress: Progress) -> None:
        self._name = name
        self._progress = progress
        self._folder = _unfinished_folder(name)
        self._source = current_source()
        self._files = model_files.PINNED.get(name, ())
        self._installed = self._installation()
        self._http = self._client()

    def _client(self) -> httpx.Client:
        # The system's own may hold a school's authority, and may lack the usual ones.
        certificates = httpx.create_ssl_context()
        certificates.load_default_certs()
        try:
            return httpx.Client(
                # Sizes and ranges count the file's own bytes.
                headers={"User-Agent": "resourcekg", "Accept-Encoding": "identity"},
                timeout=httpx.Timeout(STALL_SECONDS, connect=CONNECT_SECONDS),
                verify=certificates,
                follow_redirects=True,
                max_redirects=_MOST_REDIRECTS,
                event_hooks={"request": [self._check_host]},
            )
        except (ImportError, ValueError) as error:
            raise ResourceKGError(
                self._name,
                Phrase(
                    "未能下载：不支持本机设置的代理（如 SOCKS）。",
                    "it cannot be downloaded through this kind of proxy.",
                ),
                Phrase("请关闭代理，或改用 HTTP 代理。", "Turn the proxy off, or use an HTTP one."),
            ) from error

    def close(self) -> None:
        self._http.close()

    def run(self) -> Path:
        try:
            with self._turn():
                self._fetch_all()
                return model_files.install(self._name, self._folder)
        except _ArrivedOtherwise:
            discard_unfinished(self._name)
            return model_files.own_folder(self._name)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """One process downloads. Any other shows how far that one is, and goes on if it is killed."""
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{self._folder}.lock")
        while not lock.is_locked:
            self._report()
            with suppress(Timeout):
                lock.acquire(timeout=TICK_SECONDS)
        try:
            self._report()
            yield
        finally:
            lock.release()

    def _fetch_all(self) -> None:
        self._files = self._files or self._persist(self._list_files)
        self._folder.mkdir(exist_ok=True)
        names = [file.name for file in self._files]
        for stray in self._folder.iterdir():
            if stray.name not in names:
                stray.unlink()
        model_files.check_room(self._name, sum(file.size for file in self._files) - self._bytes_here())
        for file in self._files:
            self._fetch(file)
        self._report()

    def _fetch(self, file: ModelFile) -> None:
        path = self._folder / file.name
        path.touch()
        is_resumed = path.stat().st_size > 0
        self._persist(partial(self._append, file, path))
        if file.matches(path):
            return
        path.unlink()
        if not is_resumed:
            raise self._wrong_file(file)
        # The fault may lie in the part that an earlier try has left.
        self._fetch(file)

    def _persist(self, attempt: Callable[[], Result]) -> Result:
        """Return what the attempt does. It is repeated for as long as it gets further."""
        fruitless = 0
        furthest = self._bytes_here()
        while True:
            try:
                self._look_up()
                return attempt()
            except _SourceChanged:
                fruitless = 0
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                fruitless = 0 if self._bytes_here() >= furthest + _LEAST_BYTES else fruitless + 1
                furthest = max(furthest, self._bytes_here())
                is_hopeless = fruitless >= _MOST_FRUITLESS_TRIES or not _may_pass(error)
                self._report()
                if is_hopeless and current_source() == self._source:
                    raise self._failure(_cause(self._source.host, error)) from error
                time.sleep(PAUSE_SECONDS)

    def _append(self, file: ModelFile, path: Path) -> None:
        start = path.stat().st_size
        if start >= file.size:
            return
        revision = model_files.DEFAULT_REVISION if self._name == model_files.DEFAULT_MODEL else "main"
        headers = {"Range": f"bytes={start}-"} if start else {}
        with self._get(f"{self._name}/resolve/{revision}/{file.name}", headers) as response:
            # A server that knows no ranges sends the whole file.
            is_rest = response.status_code == httpx.codes.PARTIAL_CONTENT
            with path.open("ab" if is_rest else "wb") as written:
                for piece in self._pieces(response):
                    written.write(piece)
                    written.flush()
                    if written.tell() > file.size:
                        return
            if path.stat().st_size < file.size and "content-length" not in response.headers:
                raise httpx.ReadError("closed before the end")

    def _list_files(self) -> tuple[ModelFile, ...]:
        """Return the needed files of a model that is not pinned, as the source lists them."""
        listing = b""
        with self._get(f"api/models/{self._name}/tree/main", {}) as response:
            for piece in self._pieces(response):
                listing += piece
                if len(listing) > _MOST_LISTING_BYTES:
                    break
        host = self._source.host
        try:
            files = _listed(listing)
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise self._failure(
                Phrase(
                    f"{host} 返回的不是模型的文件清单。", f"{host} did not answer with a list of its files."
                )
            ) from error
        names = [file.name for file in files]
        if "config.json" not in names or not any(name.endswith(".safetensors") for name in names):
            raise ResourceKGError(
                self._name,
                Phrase("缺少 config.json 或 model.safetensors。", "no config.json and model.safetensors."),
                Phrase("请换用同时带有这两个文件的模型。", "Use a model that has both."),
            )
        return files

    @contextmanager
    def _get(self, path: str, headers: dict[str, str]) -> Iterator[httpx.Response]:
        # A token opens private models. A mirror never gets it, and httpx drops it at a redirect to elsewhere.
        if self._source.is_hub and self._name not in model_files.PINNED:
            from huggingface_hub import get_token

            if token := get_token():
                headers = {**headers, "Authorization": f"Bearer {token}"}
        with self._http.stream("GET", f"{self._source.address}/{path}", headers=headers) as response:
            yield response.raise_for_status()

    def _pieces(self, response: httpx.Response) -> Iterator[bytes]:
        looked_up = time.monotonic()
        moved = looked_up
        since_moved = 0
        for piece in response.iter_raw():
            yield piece
            now = time.monotonic()
            since_moved += len(piece)
            if since_moved >= _LEAST_BYTES:
                moved = now
                since_moved = 0
            elif now - moved > STALL_SECONDS:
                raise httpx.ReadTimeout("too slow")
            if now - looked_up >= TICK_SECONDS:
                looked_up = now
                self._look_up()

    def _look_up(self) -> None:
        """Reports progress, and follows what the user has done meanwhile about a slow download."""
        self._report()
        source = current_source()
        if source != self._source:
            self._source = source
            raise _SourceChanged

    def _report(self) -> None:
        if self._installation() not in (None, self._installed):
            raise _ArrivedOtherwise
        if total := sum(file.size for file in self._files):
            self._progress("download", megabytes(min(self._bytes_here(), total)), megabytes(total))

    def _installation(self) -> int | None:
        """Return when the model was last put in its place, or None if it is not there."""
        with suppress(OSError):
            return (model_files.own_folder(self._name) / "config.json").stat().st_mtime_ns
        return None

    def _bytes_here(self) -> int:
        with suppress(OSError):
            return sum(file.stat().st_size for file in self._folder.iterdir())
        return 0

    def _check_host(self, request: httpx.Request) -> None:
        host = request.url.host
        if not self._source.allows(host):
            mirror = self._source.host
            raise ResourceKGError(
                self._name,
                Phrase(
                    f"镜像 {mirror} 要把下载转到另一个网站 {host}，未经允许，没有前往。",
                    f"the mirror {mirror} passes the download on to {host}, which you have not named.",
                ),
                Phrase(
                    "如果同意，请在 resourcekg model mirror 后加上 --also 和这个网站；也可以换一个镜像。",
                    "Allow it with `resourcekg model mirror ADDRESS --also HOST`, or name another mirror.",
                ),
                on_page=Phrase(
                    "如果同意，请在“语言模型”页把它填入“允许转到的网站”；也可以换一个镜像。",
                    "Allow that host on the Language model page, or name another mirror.",
                ),
            )

    def _wrong_file(self, file: ModelFile) -> ResourceKGError:
        host = self._source.host
        return self._failure(
            Phrase(
                f"{host} 给出的 {file.name} 与原文件不符，已丢弃。",
                f"the {file.name} from {host} is not the genuine file, and was discarded.",
            )
        )

    def _failure(self, cause: Phrase) -> ResourceKGError:
        return ResourceKGError(self._name, cause, _OTHER_WAYS, on_page=_OTHER_WAYS_ON_PAGE)


def _listed(listing: bytes) -> tuple[ModelFile, ...]:
    files = {}
    for entry in json.loads(listing):
        if model_files.is_needed(entry["path"]):
            digest = (entry.get("lfs") or entry)["oid"]
            if not _DIGEST.fullmatch(digest) or not isinstance(entry["size"], int) or entry["size"] < 0:
                raise ValueError(entry["path"])
            files[entry["path"]] = ModelFile(entry["path"], entry["size"], digest)
    return tuple(files.values())


def _may_pass(error: Exception) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.is_server_error or error.response.status_code == httpx.codes.TOO_MANY_REQUESTS
    return isinstance(error, httpx.TransportError)


def _cause(host: str, error: Exception) -> Phrase:
    match error:
        case httpx.HTTPStatusError(response=response) if response.status_code in (401, 403, 404):
            return Phrase(
                f"未能下载：{host} 没有这个模型，或不允许下载（{response.status_code}）。",
                f"it could not be downloaded: {host} has no such model, or refuses it ({response.status_code}).",
            )
        case httpx.HTTPStatusError(response=response):
            return Phrase(
                f"未能下载：{host} 出了故障（{response.status_code}）。",
                f"it could not be downloaded: {host} has a fault ({response.status_code}).",
            )
        case httpx.ConnectError() | httpx.ConnectTimeout() | httpx.ProxyError():
            return Phrase(
                f"未能下载：连不上 {host}。", f"it could not be downloaded: {host} cannot be reached."
            )
        case httpx.TimeoutException():
            return Phrase(
                f"未能下载：{host} 长时间没有传来数据。", f"it could not be downloaded: {host} has stalled."
            )
    return Phrase(
        f"未能下载：与 {host} 的连接一再中断。",
        f"it could not be downloaded: the connection to {host} keeps failing.",
    )
