"""What a student's routes share: who is asking, and what they may see."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Query

from resourcekg import Material, Workspace
from resourcekg.language import Phrase
from resourcekg.web.preview import Preview
from resourcekg.web.site import Refusal, Site

Count = Annotated[int, Query(ge=1, le=50)]


def routers() -> tuple[APIRouter, APIRouter]:
    """Return a router for the API and one for pages."""
    return (
        APIRouter(prefix="/api/s/{token}", tags=["student"]),
        APIRouter(prefix="/s/{token}", include_in_schema=False),
    )


@contextmanager
def signed_in(site: Site, token: str) -> Iterator[tuple[Workspace, str]]:
    with site.open(waits=False) as workspace:
        # The guard lets a preview through only to the teacher, and only to read.
        if preview := Preview.of(token):
            student: str | None = preview.student or workspace.access.newcomer(preview.course)
        else:
            student = workspace.access.student_of(token)
        if student is None:
            raise Refusal(
                404,
                Phrase("链接已失效。", "This link is not valid."),
                Phrase("请向老师索取新的链接。", "Ask your teacher for a new one."),
            )
        yield workspace, student


def not_shared() -> Refusal:
    """Return the one answer for what is private and what does not exist."""
    return Refusal(
        404,
        Phrase("这项资源不存在，或尚未开放。", "No such resource is shared."),
        Phrase("请向老师询问。", "Ask your teacher."),
    )


def shared_material(workspace: Workspace, resource: str) -> Material:
    if material := workspace.access.material(resource):
        return material
    raise not_shared()
