"""Pictures of every page of a course: python tools/screenshots.py WORKSPACE FOLDER [COURSE]. Needs Chromium."""

import shutil
import sys
import threading
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from resourcekg import Workspace
from resourcekg.web.server import Server

COURSE_PAGES = {
    "table": "",
    "files": "/files",
    "hand-in": "/hand-in",
    "graph": "/graph",
    "class": "/class",
    "imports": "/class/imports",
    "sharing": "/class/sharing",
    "links": "/class/links",
    "settings": "/settings",
}


def main(workspace: Workspace, folder: Path, name: str = "") -> None:
    server = Server(workspace)
    threading.Thread(target=server.run, daemon=True).start()
    course = workspace.course(name or workspace.courses()[0])
    teacher = {"home": "/", "library": "/library", "casebook": "/casebook", "backups": "/backups"}
    teacher |= {page: f"/courses/{course.id}{address}" for page, address in COURSE_PAGES.items()}
    own = f"/s/{workspace.access.links(course=course.name)[0].token}"
    first = workspace.access.resources(course=course.name)[0].resource
    student = {
        "list": own,
        "path": f"{own}/path",
        "ask": f"{own}/ask?question=陆游的遗愿",
        "resource": f"{own}/resource?{urlencode({'id': first})}",
    }
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=server.site.addresses[0])
        page.goto(server.teacher_link)
        for addresses, width in ((student, 375), (teacher, 1200)):
            page.set_viewport_size({"width": width, "height": 720})
            for title, address in addresses.items():
                page.goto(address, wait_until="networkidle")
                page.screenshot(path=folder / f"{title}.png")
    server.stop()


if __name__ == "__main__":
    main(Workspace(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])
