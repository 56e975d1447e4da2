"""`resourcekg serve`, `share` and `links`"""

import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click

from resourcekg.cli.output import Shown, guarded, output_options, show
from resourcekg.cli.session import (
    course_option,
    misuse,
    open_workspace,
    roster,
    roster_option,
    student_named,
    tell,
)
from resourcekg.language import Phrase

PORT = 8765
# Always the same ones, since students' links hold the port. Far apart, since Windows reserves whole ranges.
_SPARE_PORTS = (18765, 28765, 38765, 48765)
_BROWSER_SECONDS = 10
_STARTED = Phrase(
    "已启动。浏览器若没有自动打开，请打开下面的教师链接（勿外传）。使用期间请保留此窗口，按 Ctrl+C 停止。",
    "Started. If no browser opens, open this link, and keep it to yourself. Leave this window open; Ctrl+C stops.",
)
_RUNNING = Phrase("程序已在运行，教师链接如下。", "It is already running, at this link.")
_MOVED = Phrase(
    "端口 {usual} 已被占用，本次改用 {port}。按原端口发给学生的链接，本次无法使用。",
    "Port {usual} is taken, so this run uses {port}. Students' links that name the usual port will not reach it.",
)
_NOT_FOR_PHONES = Phrase(
    "手机打不开这个地址。请用 --url 给出学生实际使用的地址。",
    "Phones cannot open this address. Give the one that students use with --url.",
)
_SHARED = Phrase("现已向学生开放 {count} 项资源。", "{count} resources are now shared with students.")


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"0 takes any free one.  [default: {PORT}, or a spare one if that is taken]",
)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Give this computer's address to let phones in."
)
@click.option("--url", default="", help="The address that students use, if a proxy stands in front.")
@click.option("--no-browser", is_flag=True, help="Only print the teacher's link.")
@roster_option
def serve(port: int | None, host: str, url: str, no_browser: bool) -> None:
    """Start the pages for the teacher and the students, and open them in the browser."""
    from filelock import FileLock

    from resourcekg.web.running import announced, link_of_running, open_browser
    from resourcekg.web.server import Server

    workspace = open_workspace()
    ports = _ports_to_try(port, url)
    with ExitStack() as serving:
        server = None
        # Of two starts at once, the later must find the earlier, and not take a spare port.
        with FileLock(workspace.folder / "serving.lock", mode=0o600):
            link = next(filter(None, (link_of_running(workspace.folder, each) for each in ports)), None)
            if link is None:
                port = _first_free(host, ports)
                names = click.get_current_context().meta["roster"] if roster() else None
                server = Server(workspace, host, port, url, names)
                link = server.teacher_link
                serving.enter_context(announced(workspace.folder, urlsplit(link).port or port, link))
        # The pages open their own, and restoring a backup replaces the file.
        workspace.close()
        if server and port != ports[0]:
            tell(_MOVED, usual=ports[0], port=port)
        tell(_STARTED if server else _RUNNING)
        click.echo(link)
        browser = None if no_browser else open_browser(link)
        if server:
            server.run()
        elif browser:
            browser.join(_BROWSER_SECONDS)


def _ports_to_try(asked: int | None, url: str) -> list[int]:
    if asked is not None:
        return [asked]
    # A proxy would not follow to a spare one.
    return [PORT] if url else [PORT, *_SPARE_PORTS]


def _first_free(host: str, ports: list[int]) -> int:
    """Return the first free port; failing any the first, of which the server then says what is wrong."""
    for port in ports:
        with suppress(OSError), socket.create_server((host, port)):
            return port
    return ports[0]


@click.command()
@click.argument("resources", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every resource that is there now.")
@click.option("--stop", is_flag=True, help="Stop sharing them.")
@click.option(
    "--with-notes/--without-notes",
    "notes",
    default=None,
    help="Give students their speaker notes, hidden slides and comments too, or no longer.",
)
@course_option
def share(
    resources: tuple[str, ...], everything: bool, stop: bool, notes: bool | None, course: str | None
) -> None:
    """Let students see resources on their pages."""
    if bool(resources) == everything:
        raise misuse(Phrase("请指定一些资源，或使用 --all。", "Name some resources, or pass --all."))
    access = open_workspace().access
    access.share(
        resources or [listed.resource for listed in access.resources(course=course)],
        shared=not stop,
        course=course,
        notes=notes,
    )
    tell(_SHARED, count=len(access.shared()))


@click.command()
@click.option(
    "--url", default=f"http://127.0.0.1:{PORT}", show_default=True, help="The address of the pages."
)
@click.option("--renew", metavar="STUDENT", help="Replace this student's link.")
@click.option("--revoke", metavar="STUDENT", help="Switch this student's link off.")
@course_option
@roster_option
@output_options
def links(
    url: str,
    renew: str | None,
    revoke: str | None,
    course: str | None,
    format: str | None,
    output: Path | None,
) -> None:
    """List each student's own link to the pages. --output FILE.html makes QR cards to print."""
    access = open_workspace().access
    changes = [
        change(student_named(name))
        for change, name in ((access.renew, renew), (access.revoke, revoke))
        if name
    ]
    known = roster()
    rows = access.cards(changes or access.links(course=course), url, known.names() if known else None)
    if output and not format and output.suffix.lower() == ".html":
        if urlsplit(url).hostname in ("127.0.0.1", "localhost"):
            raise misuse(_NOT_FOR_PHONES)
        with guarded(output).writing() as draft:
            draft.write_text(access.card_sheet(rows, course or ""), "utf-8")
        return
    columns = (Shown(Phrase("学号", "Student"), "student"), Shown(Phrase("链接", "Link"), "link"))
    show(rows, ["student", "link"], columns, format, output)
