"""The application: its routes, and how its failures are worded."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.reports.pages import TEMPLATES
from resourcekg.web import signing_in, student, teacher
from resourcekg.web.content_types import pin_content_types
from resourcekg.web.guard import Guard
from resourcekg.web.site import Refusal, Site

_STATUS_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    408: {"Connection": "close"},
    429: {"Retry-After": "2"},
}
_CHECK_ADDRESS = Phrase("请检查地址。", "Check the address.")


def create_app(site: Site) -> FastAPI:
    pin_content_types()
    # FastAPI's own documentation pages would load scripts from elsewhere.
    app = FastAPI(title="resourcekg", version=version("resourcekg"), docs_url=None, redoc_url=None)
    app.state.site = site
    for router in (signing_in.router, *teacher.ROUTERS, *student.ROUTERS):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))

    @app.get("/style.css", include_in_schema=False)
    def style() -> Response:
        return FileResponse(TEMPLATES / "style.css")

    def explain(request: Request, error: Exception) -> Response:
        refusal = _as_refusal(error)
        status = refusal.status if isinstance(refusal, Refusal) else 400
        line = refusal.say(site.language, on_page=True)
        response: Response
        if request.scope["path"].startswith("/api/"):
            response = JSONResponse({"detail": line}, status)
        elif status == 401:
            response = signing_in.sign_in_page(site, request)
        else:
            is_students = request.scope["path"].startswith("/s/")
            response = site.page("error", status, error=line, is_students=is_students)
        response.headers.update(_STATUS_HEADERS.get(status, {}))
        return response

    for kind in (ResourceKGError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, explain)
    app.add_middleware(Guard, site=site, explain=explain)
    return app


def _as_refusal(error: Exception) -> ResourceKGError:
    if isinstance(error, ResourceKGError):
        return error
    if isinstance(error, HTTPException) and error.status_code in (404, 405):
        return Refusal(error.status_code, Phrase("没有这个页面。", "There is no such page."), _CHECK_ADDRESS)
    if isinstance(error, HTTPException):
        return Refusal(
            error.status_code, Phrase("无法理解这个请求。", "The request makes no sense."), _CHECK_ADDRESS
        )
    if isinstance(error, RequestValidationError):
        field = ".".join(part for part in error.errors()[0]["loc"] if isinstance(part, str))
        return Refusal(
            422,
            Phrase(f"请求中的“{field}”缺失或无效。", f"“{field}” in the request is missing or not valid."),
            Phrase("请修改后再试。", "Change it and try again."),
        )
    return Refusal(
        500,
        Phrase("程序出了意外的错误。", "Something went wrong in the program."),
        Phrase("请重试；已保存的内容不受影响。", "Try again; what was saved is safe."),
    )
