"""Parts whose dependencies are installed on request."""

import re
import shlex
import sys
from importlib.util import find_spec
from subprocess import list2cmdline

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase


def require(package: str, extra: str, purpose: Phrase) -> None:
    """Raise an error that says how to install `extra`, unless its `package` is there."""
    if find_spec(package) is not None:
        return
    command = install_command(extra)
    raise ResourceKGError(
        "",
        Phrase(f"{purpose.zh}需要安装 {package}。", f"{purpose.en} needs {package}."),
        Phrase(f"请运行：{command}", f"Install it with: {command}"),
        on_page=Phrase("请联系管理员安装。", "Ask whoever runs this site to install it."),
    )


def install_command(extra: str) -> str:
    """Return the command that adds the extra's packages to the running Python, from any folder."""
    python = list2cmdline([sys.executable]) if sys.platform == "win32" else shlex.quote(sys.executable)
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return " ".join([installer, *(f'"{requirement}"' for requirement in _requirements(extra))])


def _requirements(extra: str) -> list[str]:
    """Return the packages themselves: in an index, this project's name could be a stranger's."""
    from importlib.metadata import PackageNotFoundError, requires

    try:
        declared = requires("resourcekg") or []
    except PackageNotFoundError:
        # It runs from a checkout.
        return [f".[{extra}]"]
    marker = re.compile(rf"""extra == ['"]{extra}['"]""")
    return [line.partition(";")[0].strip() for line in declared if marker.search(line)]
