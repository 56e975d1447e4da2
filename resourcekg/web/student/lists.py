"""A student's list, and their search of what is shared."""

from typing import Annotated

from fastapi import Query, Response

from resourcekg import Recommendation
from resourcekg.web.site import ThisSite
from resourcekg.web.student.visit import Count, routers, signed_in
from resourcekg.workspace.recommend import NoMatchError

MAX_QUERY = 100
LISTED = 10
FOUND = 50

api, pages = routers()


@api.get("/list")
def my_list(
    site: ThisSite, token: str, k: Count = LISTED, query: Annotated[str, Query(max_length=MAX_QUERY)] = ""
) -> list[Recommendation]:
    with signed_in(site, token) as (workspace, student):
        try:
            return list(workspace.recommend(student, k=k, query=query, shared_only=True))
        except NoMatchError:
            return []


@pages.get("")
def list_page(site: ThisSite, token: str, query: str = "") -> Response:
    query = query.strip()[:MAX_QUERY]
    rows = my_list(site, token, FOUND if query else LISTED, query)
    return site.page("student/list", token=token, rows=rows, query=query, longest=MAX_QUERY)
