"""The application, behind the checks that every request passes."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from resourcekg.errors import ResourceKGError
from resourcekg.reports.pages import TEMPLATES
from resourcekg.web import students, teacher_api, teacher_files, teacher_pages
from resourcekg.web.site import Site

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
    app.include_router(students.api)
    app.include_router(students.pages)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))

    @app.get("/style.css", include_in_schema=False)
    def style() -> Response:
        return FileResponse(TEMPLATES / "style.css")

    @app.exception_handler(HTTPException)
    @app.exception_handler(ResourceKGError)
    def explain(request: Request, error: Exception) -> Response:
        refusal = error if isinstance(error, HTTPException) else HTTPException(400, str(error))
        if request.scope["path"].startswith("/api/"):
            return JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        return site.page(
            "sign-in" if refusal.status_code == 401 else "error", refusal.status_code, error=refusal
        )

    @app.middleware("http")
    async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        refusal = _refusal(request, site)
        response = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else await proceed(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return app


def _refusal(request: Request, site: Site) -> tuple[int, str] | None:
    headers = request.headers
    if headers.get("host", "").lower() not in [urlsplit(address).netloc for address in site.addresses]:
        return 400, "This server does not answer to that name. Start it with --url."
    # A link to a student's page may stand on any site, but no other site may load or send anything.
    is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not is_link
    if is_foreign or headers.get("origin", site.addresses[0]) not in site.addresses:
        return 403, "Requests from other sites are refused."
    if "transfer-encoding" in headers:
        return 411, "Send a Content-Length."
    is_upload = request.scope["path"].startswith(teacher_files.router.prefix + "/")
    limit = teacher_files.MAX_UPLOAD_BYTES if is_upload else MAX_JSON_BYTES
    if int(headers.get("content-length", 0)) > limit:
        return 413, f"The upload is larger than {limit >> 20} MB. Split it, or use the command line."
    return None
