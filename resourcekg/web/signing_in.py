"""The teacher's sign-in and sign-out."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from resourcekg.language import Phrase
from resourcekg.web.site import Refusal, Site, ThisSite

router = APIRouter(include_in_schema=False)

_WRONG_CAUSE = Phrase(
    "口令不对，或者链接已经过期：程序每次启动都会换一个新口令。",
    "The token is wrong, or the link is out of date: each start makes a new one.",
)
_WRONG_REMEDY = Phrase(
    "请使用这次启动时显示的链接。", "Use the link that was shown when the program last started."
)


class Credentials(BaseModel):
    token: str
    """Or the whole link that holds it."""


def sign_in_page(site: Site, request: Request, problem: str = "") -> Response:
    """Return the form, which leads on to the page that was asked for."""
    return site.page("sign-in", 401, problem=problem, stays=request.scope["path"] != "/sign-in")


@router.get("/sign-in")
def follow_link(site: ThisSite, request: Request, token: str = "") -> Response:
    if site.is_teacher(token.strip()):
        return _with_cookie(RedirectResponse("/", 303), site, request)
    return sign_in_page(site, request, _wrong().say(site.language) if token else "")


@router.post("/api/sign-in")
def sign_in(site: ThisSite, request: Request, credentials: Credentials) -> Response:
    if not site.is_teacher(credentials.token.rpartition("token=")[2].strip()):
        raise _wrong()
    return _with_cookie(Response(status_code=204), site, request)


@router.post("/api/sign-out")
def sign_out(site: ThisSite, request: Request) -> Response:
    site.sessions.discard(request.cookies.get(site.cookie, ""))
    response = Response(status_code=204)
    response.delete_cookie(site.cookie)
    return response


def _wrong() -> Refusal:
    return Refusal(403, _WRONG_CAUSE, _WRONG_REMEDY)


def _with_cookie(response: Response, site: Site, request: Request) -> Response:
    host = request.headers["host"].lower()
    is_secure = any(urlsplit(address)[:2] == ("https", host) for address in site.addresses)
    # A strict cookie would not be sent after a link from mail or chat. No other site's request gets past the guard.
    response.set_cookie(site.cookie, site.new_session(), httponly=True, samesite="lax", secure=is_secure)
    return response
