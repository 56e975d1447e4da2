"""A student's questions."""

from fastapi import Response

from resourcekg import Answer
from resourcekg.web.site import ThisSite
from resourcekg.web.student.visit import Count, routers, signed_in

api, pages = routers()


@api.get("/answers")
def my_answers(site: ThisSite, token: str, question: str, k: Count = 3) -> list[Answer]:
    with signed_in(site, token) as (workspace, student):
        return workspace.ask(question, k=k, shared_only=True, student=student)


@pages.get("/ask")
def ask_page(site: ThisSite, token: str, question: str = "") -> Response:
    with signed_in(site, token) as (workspace, student):
        answers = workspace.ask(question, shared_only=True, student=student) if question.strip() else None
    return site.page("student/ask", token=token, question=question, answers=answers)
