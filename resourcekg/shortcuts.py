"""Shortcuts on the desktop and in the menu that serve one workspace."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.saving import replacing, unwritable, write_private

NAME = "课程思政助手"
# Not in Documents, which OneDrive and iCloud would copy away with the students' data.
_WORKSPACE = "resourcekg-workspace"
_POWERSHELL_SECONDS = 60
# Values come as variables, so that none needs quoting.
_SAVE_LINK = (
    "$ErrorActionPreference = 'Stop';"
    "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_FILE);"
    "$link.TargetPath = $env:ComSpec;"
    "$link.Arguments = $env:LINK_ARGUMENTS;"
    "$link.WorkingDirectory = $env:USERPROFILE;"
    "$link.IconLocation = $env:LINK_ICON;"
    "$link.Save()"
)


def workspace() -> Path:
    """Return the folder that the shortcuts last opened, else a fixed one in the user's home."""
    with suppress(OSError, UnicodeError):
        if noted := _note().read_text("utf-8"):
            return Path(noted)
    return Path.home() / _WORKSPACE


def create(folder: Path) -> list[Path]:
    """Return the shortcuts, having pointed them at the workspace in `folder`."""
    folder = folder.expanduser().resolve()
    if not str(folder).replace("\u3000", " ").isprintable():
        raise ResourceKGError(
            ascii(str(folder)),
            Phrase("文件夹名称中有换行等特殊字符。", "the folder's name has a control character."),
            Phrase("请另选一个文件夹。", "Choose another folder."),
        )
    _, content_for = _kind()
    content = content_for([sys.executable, "-P", "-m", "resourcekg", "serve", "--workspace", str(folder)])
    desktop, menu = _paths()
    paths = [desktop, menu] if desktop.parent.is_dir() else [menu]
    for path in paths:
        with replacing(path) as draft:
            draft.write_bytes(content)
            draft.chmod(0o755)
    write_private(_note(), str(folder))
    return paths


def remove() -> list[Path]:
    """Return the shortcuts that were there, having deleted them. The workspace stays."""
    paths = [path for path in _paths() if path.exists()]
    for path in paths:
        try:
            path.unlink()
        except OSError as error:
            raise unwritable(path, error) from error
    return paths


def _note() -> Path:
    return platformdirs.user_config_path("resourcekg", appauthor=False) / "shortcut-workspace"


def _paths() -> tuple[Path, Path]:
    """Return the shortcut's place on the desktop and in the menu."""
    suffix, _ = _kind()
    name = NAME + suffix
    return platformdirs.user_desktop_path() / name, platformdirs.user_applications_path() / name


def _kind() -> tuple[str, Callable[[list[str]], bytes]]:
    """Return this system's suffix and writer. Each kind keeps its window open on an error, to be read."""
    kinds = {"win32": (".lnk", _windows_link), "darwin": (".command", _terminal_script)}
    return kinds.get(sys.platform, (".desktop", _desktop_entry))


def _windows_link(command: list[str]) -> bytes:
    line = " ".join(f'"{word}"' for word in command)
    with tempfile.TemporaryDirectory() as folder:
        # An English Windows cannot save a link under a Chinese name, but can copy one there.
        link = Path(folder) / "shortcut.lnk"
        values = {
            "LINK_FILE": str(link),
            "LINK_ARGUMENTS": f'/d /s /c "{line} || pause"',
            "LINK_ICON": f"{sys.executable},0",
        }
        try:
            subprocess.run(
                ["powershell", "-NoProfile", "-NonInteractive", "-Command", _SAVE_LINK],
                env=os.environ | values,
                capture_output=True,
                check=True,
                timeout=_POWERSHELL_SECONDS,
            )
            return link.read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise ResourceKGError(
                "PowerShell",
                Phrase("未能创建快捷方式。", "it could not make the shortcut."),
                Phrase(
                    "若被安全软件拦截，请选择允许后重试。",
                    "If security software blocked it, allow it and run again.",
                ),
            ) from error


def _terminal_script(command: list[str]) -> bytes:
    return f"#!/bin/sh\n{shlex.join(command)} || read -r _\n".encode()


def _desktop_entry(command: list[str]) -> bytes:
    words = ["sh", "-c", '"$@" || read -r _', "sh", *command]
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        f"Name={NAME}",
        f"Exec={' '.join(map(_desktop_word, words))}",
        "Icon=applications-education",
        "Terminal=true",
        "Categories=Education;",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def _desktop_word(word: str) -> str:
    """Return it escaped twice, as the specification asks: as an argument, and then as a value."""
    quoted = "".join(f"\\{letter}" if letter in '"`$\\' else letter for letter in word)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'
