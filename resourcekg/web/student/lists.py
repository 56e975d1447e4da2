"""A student's list."""

from fastapi import Response

from resourcekg import Recommendation
from resourcekg.web.site import ThisSite
from resourcekg.web.student.visit import Count, routers, signed_in

api, pages = routers()


@api.get("/list")
def my_list(site: ThisSite, token: str, k: Count = 10) -> list[Recommendation]:
    with signed_in(site, token) as (workspace, student):
        return list(workspace.recommend(student, k=k, shared_only=True))


@pages.get("")
def list_page(site: ThisSite, token: str) -> Response:
    return site.page("student/list", token=token, rows=my_list(site, token))
