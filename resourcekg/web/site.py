"""What every route shares: the workspace, the teacher's token and the scoring that goes on behind the pages."""

import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from resourcekg import Workspace
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.reports.pages import render
from resourcekg.web.downloading import Downloading
from resourcekg.web.jobs import Scoring
from resourcekg.web.names import Names
from resourcekg.web.pool import Pool
from resourcekg.web.preview import Preview
from resourcekg.web.refitting import Refitting

_TEMPLATES = Path(__file__).parent / "templates"


class Refusal(ResourceKGError):
    """A request that is turned down with another status than 400."""

    def __init__(self, status: int, cause: Phrase, remedy: Phrase) -> None:
        super().__init__("", cause, remedy)
        self.status = status


def not_signed_in() -> Refusal:
    return Refusal(
        401,
        Phrase("尚未登录。", "You are not signed in."),
        Phrase("请使用启动时显示的链接或口令。", "Use the link or the token that was shown at the start."),
    )


@dataclass
class Site:
    folder: Path
    language: Language
    token: str
    addresses: list[str]
    """Such as http://127.0.0.1:8765. Students' links use the first."""
    roster: Path | None = None
    sessions: set[str] = field(default_factory=set)
    """The cookies of her signed-in browsers."""
    scoring: Scoring = field(init=False)
    downloading: Downloading = field(init=False)
    refitting: Refitting = field(init=False)
    pool: Pool = field(init=False)
    rosters: Names = field(init=False)

    def __post_init__(self) -> None:
        self.pool = Pool(self.folder, self.language)
        self.rosters = Names(self.roster)
        self.scoring = Scoring(self.folder, self.language)
        self.downloading = Downloading(self.folder, self.language, self.scoring)
        self.refitting = Refitting(self.folder, self.open)

    @property
    def cookie(self) -> str:
        """Browsers share cookies between the ports of a host."""
        return f"resourcekg-{urlsplit(self.addresses[-1]).port}"

    def open(self, *, waits: bool = True) -> AbstractContextManager[Workspace]:
        return self.pool.lend(waits=waits)

    @contextmanager
    def running(self) -> Iterator[None]:
        """The work behind the pages goes on for as long as the block."""
        with self.open() as workspace:
            self.scoring.resume(workspace)
        self.refitting.start()
        try:
            yield
        finally:
            self.scoring.stop()
            self.refitting.stop()
            self.pool.close_idle()

    def check_finished(self, workspace: Workspace, course: str | None) -> None:
        """Nothing is handed in while its course is being scored. A run that was cut off is taken up again."""
        going_on = self.scoring.courses()
        cut_off = [name for name in workspace.unfinished_courses() if name not in going_on]
        unfinished = [name for name in (*going_on, *cut_off) if course in (None, name)]
        for name in unfinished:
            if name in cut_off:
                self.scoring.start(name)
        if unfinished:
            raise Refusal(
                409,
                Phrase(f"“{unfinished[0]}”还在评分。", f"{unfinished[0]} is still being scored."),
                Phrase(
                    "请在“文件”页查看进度，完成后再来。",
                    "The Files page shows how far it is; come back when it is done.",
                ),
            )

    def names(self, workspace: Workspace) -> dict[str, str]:
        """Return the names that her rosters give, by student."""
        return self.rosters.of(workspace)

    def remember_roster(self, workspace: Workspace, path: Path) -> None:
        """Holds its names in memory. A file without names raises an error."""
        self.rosters.remember(workspace, path)

    def say(self, zh: str, en: str, **values: object) -> str:
        return Phrase(zh, en).say(self.language, **values)

    def is_teacher(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.token.encode())

    def new_session(self) -> str:
        session = secrets.token_urlsafe(24)
        self.sessions.add(session)
        return session

    def page(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        values.setdefault("preview", Preview.of(str(values.get("token", ""))))
        return HTMLResponse(
            render(f"{template}.html", self.language, _TEMPLATES, page=template, **values), status
        )


async def _site(request: Request) -> Site:
    return request.app.state.site


ThisSite = Annotated[Site, Depends(_site)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def teacher_only(request: Request, site: ThisSite, bearer: _Bearer) -> None:
    is_known = (
        site.is_teacher(bearer.credentials) if bearer else request.cookies.get(site.cookie) in site.sessions
    )
    if not is_known:
        raise not_signed_in()
