import re
import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner

from resourcekg import shortcuts
from resourcekg.cli import main, serve
from resourcekg.web.server import Server

ODD_NAME = '王 老师\'s 100% "$HOME" `x` \\'


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    platformdirs.user_desktop_path().mkdir()
    return tmp_path


@pytest.fixture
def python(tmp_path, monkeypatch):
    """Stands in for Python, and prints its arguments."""
    path = tmp_path / "my python"
    path.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    path.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(path))


def shortcut(*words):
    return CliRunner().invoke(main, ["shortcut", *map(str, words)])


def made(*words):
    return [Path(line) for line in shortcut(*words).stdout.splitlines()]


def launched(path):
    """Return what Python is given when the shortcut is opened."""
    command = [path]
    if path.suffix == ".desktop":
        value = re.search("^Exec=(.*)", path.read_text("utf-8"), re.MULTILINE)[1]
        line = value.replace("\\\\", "\\").replace("%%", "%")
        command = [re.sub(r"\\(.)", r"\1", word) for word in re.findall(r'"((?:\\.|[^"\\])*)"', line)]
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True).splitlines()


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_both_shortcuts_serve_a_folder_whatever_its_name(home, python, monkeypatch, system):
    monkeypatch.setattr(sys, "platform", system)
    desktop, menu = made("--workspace", home / ODD_NAME)
    expected = ["-P", "-m", "resourcekg", "serve", "--workspace", str(home / ODD_NAME)]
    assert launched(desktop) == launched(menu) == expected


def test_the_workspace_is_a_fixed_folder_until_another_is_named_and_an_upgrade_keeps_that(home, python):
    assert launched(made()[0])[-1] == str(home / "resourcekg-workspace")
    made("--workspace", home / "mine")
    assert launched(made()[0])[-1] == str(home / "mine")


def test_removing_leaves_the_data(home, workspace):
    paths = made("--workspace", workspace.folder)
    assert "2 个" in shortcut("--remove").stderr
    assert not any(path.exists() for path in paths)
    assert any(workspace.folder.iterdir())


def test_no_desktop_is_made_where_there_is_none(home):
    platformdirs.user_desktop_path().rmdir()
    assert [path.parent for path in made()] == [platformdirs.user_applications_path()]


def test_a_line_break_in_the_folders_name_is_refused(home):
    result = shortcut("--workspace", home / "a\nb")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)


def test_windows_gets_the_link_that_powershell_saved_or_one_line(home, monkeypatch):
    monkeypatch.setattr(shortcuts, "_kind", lambda: (".lnk", shortcuts._windows_link))
    monkeypatch.setenv("PATH", str(home))
    result = shortcut()
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    (home / "powershell").write_text('#!/bin/sh\nprintf %s "$LINK_ARGUMENTS" > "$LINK_FILE"\n')
    (home / "powershell").chmod(0o700)
    *switches, line = made("--workspace", home / "王 & 李")[0].read_text("utf-8").split(" ", 3)
    assert switches == ["/d", "/s", "/c"]
    assert shlex.split(line[1:-1])[-3:] == [str(home / "王 & 李"), "||", "pause"]


@pytest.fixture
def ports(monkeypatch):
    """Return the usual port, which another program holds, and a free spare one."""
    with ExitStack() as stack:
        taken = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        with socket.create_server(("127.0.0.1", 0)) as free:
            spare = free.getsockname()[1]
        monkeypatch.setattr(serve, "PORT", taken)
        monkeypatch.setattr(serve, "_SPARE_PORTS", (spare,))
        yield taken, spare


def test_a_taken_port_gives_way_to_a_spare_where_a_second_start_finds_it(run, ports, monkeypatch):
    again = []

    def start_again(server):
        with server._socket:
            again.append(run("serve", "--no-browser"))

    monkeypatch.setattr(Server, "run", start_again)
    first = run("serve", "--no-browser")
    assert first.stdout.startswith(f"http://127.0.0.1:{ports[1]}/sign-in")
    assert "已被占用" in first.stderr
    assert [result.stdout for result in again] == [first.stdout]


def test_a_port_that_was_asked_for_or_that_a_proxy_expects_is_not_swapped(run, ports, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda server: None)
    for words in (("--port", ports[0]), ("--url", "https://school.example")):
        result = run("serve", "--no-browser", *words)
        assert result.exit_code == 1 and str(ports[0]) in result.stderr
