"""What every route shares: the workspace, the teacher's token and the scoring that goes on behind the pages."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from resourcekg.language import Language
from resourcekg.reports.pages import render
from resourcekg.web.jobs import Scoring
from resourcekg.workspace import Workspace

_TEMPLATES = Path(__file__).parent / "templates"


@dataclass
class Site:
    folder: Path
    language: Language
    token: str
    addresses: list[str]
    """Such as http://127.0.0.1:8765. Students' links use the first."""
    roster: Path | None = None
    scoring: Scoring = field(init=False)

    def __post_init__(self) -> None:
        self.scoring = Scoring(self.open)

    @property
    def cookie(self) -> str:
        """Browsers share cookies between the ports of a host."""
        return f"resourcekg-{urlsplit(self.addresses[-1]).port}"

    def open(self) -> Workspace:
        return Workspace(self.folder, language=self.language)

    def is_teacher(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self.token.encode())

    def page(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        return HTMLResponse(
            render(f"{template}.html", self.language, _TEMPLATES, page=template, **values), status
        )


async def _site(request: Request) -> Site:
    return request.app.state.site


ThisSite = Annotated[Site, Depends(_site)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def teacher_only(request: Request, site: ThisSite, bearer: _Bearer) -> None:
    if not site.is_teacher(bearer.credentials if bearer else request.cookies.get(site.cookie, "")):
        raise HTTPException(
            401, "Sign in with the token that `resourcekg serve` printed.", {"WWW-Authenticate": "Bearer"}
        )
