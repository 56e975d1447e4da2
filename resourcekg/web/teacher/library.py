"""The keyword library."""

from typing import Literal

from pydantic import BaseModel

from resourcekg.web.site import ThisSite
from resourcekg.web.teacher.desk import routers

api, pages = routers()


class Words(BaseModel):
    element: str
    words: str
    action: Literal["add", "remove"] = "add"
    weight: float | None = None
    classical: bool = False


@api.get("/keywords")
def keywords(site: ThisSite) -> dict[str, list[str]]:
    with site.open() as workspace:
        return {
            element.id: [keyword.word for keyword in element.keywords]
            for element in workspace.library.elements
        }


@api.post("/keywords", status_code=204)
def change_keywords(site: ThisSite, change: Words) -> None:
    with site.open() as workspace:
        if change.action == "add":
            workspace.keywords.add(
                change.element, [change.words], weight=change.weight, classical=change.classical
            )
        else:
            workspace.keywords.remove(change.element, [change.words])
