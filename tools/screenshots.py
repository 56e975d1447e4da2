"""Pictures of every page for a workspace: python tools/screenshots.py WORKSPACE FOLDER. Needs Chromium."""

import shutil
import sys
import threading
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from resourcekg import Workspace
from resourcekg.web.server import Server


def main(workspace: Workspace, folder: Path) -> None:
    server = Server(workspace)
    threading.Thread(target=server.run, daemon=True).start()
    own, first = f"/s/{workspace.access.links()[0].token}", workspace.access.resources()[0].resource
    teacher = {name: f"/{name}" for name in ("review", "matrix", "library", "graph", "class")} | {
        "files": "/"
    }
    student = {"list": own, "path": f"{own}/path", "ask": f"{own}/ask?question=陆游的遗愿"}
    student["resource"] = f"{own}/resource?{urlencode({'id': first})}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=server.site.addresses[0])
        page.goto(server.teacher_link)
        for addresses, width in ((student, 375), (teacher, 1100)):
            page.set_viewport_size({"width": width, "height": 680})
            for name, address in addresses.items():
                page.goto(address)
                page.screenshot(path=folder / f"{name}.png")
        page.goto("about:blank")
        page.set_content(workspace.hand_in.report())
        page.screenshot(path=folder / "report.png")


if __name__ == "__main__":
    main(Workspace(sys.argv[1]), Path(sys.argv[2]))
