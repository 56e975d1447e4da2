"""Uploads that are used once, and files that come back with an account of what is in them."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from fastapi import Response
from fastapi.responses import StreamingResponse

from resourcekg import ResourceKGError
from resourcekg.web.site import Site
from resourcekg.web.teacher.desk import download

_PIECE_BYTES = 2**20


def with_account(site: Site, template: str, file: Path | None, name: str = "", **values: object) -> Response:
    """Return multipart/form-data: the `account` in HTML, and the `file` if there is one.

    The file is saved under the name in Content-Disposition. It may be deleted as soon as this returns.
    """
    boundary = secrets.token_hex(16)
    # A pack may not fit in memory. This file has no name, and goes when it is closed.
    body = TemporaryFile(dir=site.folder)  # noqa: SIM115
    part = f"--{boundary}\r\nContent-Disposition: form-data; name="
    body.write(f'{part}"account"\r\n\r\n'.encode())
    body.write(site.page(f"teacher/{template}", 200, name=name, **values).body)
    if file:
        body.write(f'\r\n{part}"file"; filename="file"\r\n\r\n'.encode())
        with file.open("rb") as source:
            shutil.copyfileobj(source, body)
    body.write(f"\r\n--{boundary}--\r\n".encode())
    body.seek(0)

    def pieces() -> Iterator[bytes]:
        with body:
            while piece := body.read(_PIECE_BYTES):
                yield piece

    return StreamingResponse(
        pieces(),
        headers={"Content-Disposition": download(b"", name).headers["Content-Disposition"]},
        media_type=f"multipart/form-data; boundary={boundary}",
    )


@contextmanager
def known_as(name: str, scratch: Path) -> Iterator[None]:
    """An error about a file in the scratch folder is told under the name that she knows."""
    try:
        yield
    except ResourceKGError as error:
        if str(scratch) not in str(error.problem.about):
            raise
        raise ResourceKGError.of(error.problem.of(name)) from error
