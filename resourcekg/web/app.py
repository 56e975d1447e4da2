"""The application, behind the checks that every request passes."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.reports.pages import TEMPLATES
from resourcekg.web import graph_pages, student, teacher_api, teacher_files, teacher_pages
from resourcekg.web.site import Refusal, Site
from resourcekg.workspace.uploads import MAX_UPLOAD_BYTES

MAX_JSON_BYTES = 2**20
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # A student's address is their key.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(site: Site) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from elsewhere.
    app = FastAPI(title="resourcekg", version=version("resourcekg"), docs_url=None, redoc_url=None)
    app.state.site = site
    for router in (teacher_pages.signing_in, teacher_pages.router, teacher_api.router, teacher_files.router):
        app.include_router(router)
    for router in (graph_pages.router, *student.ROUTERS):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))

    @app.get("/style.css", include_in_schema=False)
    def style() -> Response:
        return FileResponse(TEMPLATES / "style.css")

    @app.exception_handler(HTTPException)
    def explain_route(request: Request, error: HTTPException) -> Response:
        cause = Phrase("没有这个页面。", "There is no such page.")
        return explain(
            request, Refusal(error.status_code, cause, Phrase("请检查地址。", "Check the address."))
        )

    @app.exception_handler(ClientDisconnect)
    def end_upload(_request: Request, _error: ClientDisconnect) -> Response:
        return Response(status_code=400)

    @app.exception_handler(ResourceKGError)
    def explain(request: Request, error: ResourceKGError) -> Response:
        status = error.status if isinstance(error, Refusal) else 400
        if request.scope["path"].startswith("/api/"):
            return _as_json(error, status, site)
        return site.page(
            "sign-in" if status == 401 else "error", status, error=error.say(site.language, on_page=True)
        )

    @app.middleware("http")
    async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        refusal = _refusal(request, site)
        response = _as_json(refusal, refusal.status, site) if refusal else await proceed(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return app


def _as_json(error: ResourceKGError, status: int, site: Site) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"detail": error.say(site.language, on_page=True)}, status, headers)


def _refusal(request: Request, site: Site) -> Refusal | None:
    headers = request.headers
    if headers.get("host", "").lower() not in [urlsplit(address).netloc for address in site.addresses]:
        return Refusal(
            400,
            Phrase("本服务不响应这个域名。", "This server does not answer to that name."),
            Phrase("请使用启动时指定的地址。", "Use the address that it was started with."),
        )
    # A link to a student's page may stand on any site, but no other site may load or send anything.
    is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link
    if is_foreign or headers.get("origin", site.addresses[0]) not in site.addresses:
        return Refusal(
            403,
            Phrase("来自其他网站的请求已被拒绝。", "Requests from other sites are refused."),
            Phrase("请直接打开本站页面。", "Open the page itself."),
        )
    if "transfer-encoding" in headers:
        return Refusal(
            411,
            Phrase("请求没有注明长度。", "The request does not state its length."),
            Phrase("请带上 Content-Length。", "Send a Content-Length."),
        )
    is_upload = request.scope["path"].startswith(teacher_files.router.prefix + "/")
    limit = MAX_UPLOAD_BYTES if is_upload else MAX_JSON_BYTES
    if int(headers.get("content-length", 0)) > limit:
        return Refusal(
            413,
            Phrase(f"上传的内容超过 {limit >> 20} MB。", f"The upload is larger than {limit >> 20} MB."),
            Phrase("请拆分后上传。", "Split it."),
        )
    return None
