"""What an installed copy is made of: its declared dependencies and its wheel."""

import ast
import re
import shlex
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from resourcekg import extras

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = {name: PROJECT["optional-dependencies"][name] for name in ("cluster", "neural", "ocr")}
DECLARED = [Requirement(line) for lines in (PROJECT["dependencies"], *EXTRAS.values()) for line in lines]


def imported_modules():
    for path in (ROOT / "resourcekg").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def modules_of(requirement):
    record = metadata.distribution(requirement.name).read_text("RECORD")
    return set(re.findall(r"^\w+(?=/|\.py,)", record, re.MULTILINE))


def test_exactly_what_is_imported_is_declared():
    imported = {name.partition(".")[0] for name in imported_modules()}
    imported -= {"resourcekg", *sys.stdlib_module_names}
    declared = {requirement.name: modules_of(requirement) for requirement in DECLARED}
    assert imported.difference(*declared.values()) == set()
    assert [name for name, modules in declared.items() if not modules & imported] == []


def test_every_dependency_is_pinned_within_its_bounds():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    for requirement in DECLARED:
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement


def test_the_wheel_holds_every_template_script_and_data_file():
    places = {
        "resourcekg": "",
        "keywords": "resourcekg/data",
        "casebook": "resourcekg/data",
        "corpora": "resourcekg/data",
    }
    wanted = {
        place / path.relative_to(ROOT)
        for folder, place in places.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    held = {Path(file.distribution_path) for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert {".html", ".js", ".css", ".yaml"} <= {path.suffix for path in held}
    assert held == wanted


@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize(
    ("has_pip", "start"),
    [
        (True, ["/my apps/python", "-m", "pip", "install"]),
        (False, ["uv", "pip", "install", "--python", "/my apps/python"]),
    ],
)
def test_advice_names_the_running_python_and_the_extras_own_packages(monkeypatch, extra, has_pip, start):
    monkeypatch.setattr(sys, "executable", "/my apps/python")
    monkeypatch.setattr(extras, "find_spec", lambda name: has_pip)
    words = shlex.split(extras.install_command(extra))
    assert words[: len(start)] == start
    assert set(map(Requirement, words[len(start) :])) == set(map(Requirement, EXTRAS[extra]))
