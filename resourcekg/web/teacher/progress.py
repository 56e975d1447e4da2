"""The class's progress."""

from typing import Annotated

from fastapi import Query

from resourcekg import Answer, Recommendation
from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import routers

api, pages = routers()


Count = Annotated[int, Query(ge=1, le=200)]


@api.get("/recommendations")
def recommendations(site: ThisSite, student: str, k: Count = 10, query: str = "") -> list[Recommendation]:
    with site.open() as workspace:
        return list(workspace.recommend(student, k=k, query=query))


@api.get("/answers")
def answers(site: ThisSite, question: str, k: Count = 3) -> list[Answer]:
    with site.open() as workspace:
        return workspace.ask(question, k=k)
