"""install.sh among stand-ins for the system and for uv, so that nothing is downloaded."""

import codecs
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = """
echo "uv $*" >> "$HOME/calls"
case "$1" in
    --version) echo "uv 0.14.0" ;;
    venv) for folder; do :; done; mkdir -p "$folder/bin"; cp "$HOME/python" "$folder/bin" ;;
    tool) echo "$HOME/commands" ;;
    pip) exit "${PIP_STATUS:-0}" ;;
esac
"""


class Computer:
    def __init__(self, home):
        self.home = home
        (home / "bin").mkdir(parents=True)
        (home / "calls").touch()
        for name in ("sh", "awk", "cut", "dirname", "mkdir", "ln", "cp"):
            (home / "bin" / name).symlink_to(shutil.which(name))
        self.has("../python", 'echo "python $*" >> "$HOME/calls"')
        self.has("uv", UV)
        self.has("curl", "exit 6")
        self.runs("Linux", "x86_64", "2.36")

    def has(self, name, script):
        path = self.home / "bin" / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o700)

    def runs(self, system, processor, version):
        self.has("uname", f'[ "$1" = -s ] && echo {system} || echo {processor}')
        self.has("sysctl", f"echo {int(processor == 'arm64')}")
        self.has("sw_vers", f"echo {version}")
        self.has("getconf", f"echo glibc {version}" if version else "exit 1")

    def install(self, **variables):
        variables |= {"HOME": str(self.home), "PATH": str(self.home / "bin")}
        return subprocess.run(["sh", ROOT / "install.sh"], env=variables, capture_output=True, text=True)

    def calls(self, start):
        return [line for line in (self.home / "calls").read_text().splitlines() if line.startswith(start)]


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path / "王 老师")


@pytest.mark.parametrize(
    ("platform", "cause"),
    [
        (("Darwin", "x86_64", "15.1"), "Intel"),
        (("Darwin", "arm64", "13.6"), "macOS"),
        (("Linux", "x86_64", "2.17"), "glibc"),
        (("Linux", "aarch64", ""), "glibc"),
        (("Linux", "loongarch64", "2.36"), "loongarch64"),
    ],
)
def test_a_platform_without_wheels_is_refused_before_anything_is_made(computer, platform, cause):
    computer.runs(*platform)
    result = computer.install()
    assert result.returncode == 1 and cause in result.stderr
    assert not (computer.home / ".local").exists()


@pytest.mark.parametrize(
    ("platform", "has_gpu", "asked", "backend"),
    [
        (("Linux", "x86_64", "2.28"), False, "", "cpu"),
        (("Linux", "x86_64", "2.28"), True, "", "auto"),
        (("Linux", "x86_64", "2.28"), True, "cpu", "cpu"),
        (("Linux", "aarch64", "2.36"), False, "index", None),
        (("Darwin", "arm64", "26.0"), False, "", None),
    ],
)
def test_cuda_comes_only_with_a_gpu(computer, platform, has_gpu, asked, backend):
    computer.runs(*platform)
    computer.has("nvidia-smi", f"exit {int(not has_gpu)}")
    assert computer.install(UV_TORCH_BACKEND=asked).returncode == 0
    [call] = computer.calls("uv pip install")
    assert f"--torch-backend {backend} " in call if backend else "--torch-backend" not in call


@pytest.mark.parametrize(("version", "package"), [("14.7", "."), ("15.0", ".[ocr]")])
def test_ocr_is_left_out_only_where_it_has_no_wheel(computer, version, package):
    computer.runs("Darwin", "arm64", version)
    computer.install()
    assert computer.calls("uv pip install")[0].split()[-1] == package


def test_a_second_run_keeps_the_environment_and_replaces_the_program(computer):
    assert [computer.install().returncode for _ in range(2)] == [0, 0]
    assert len(computer.calls("uv venv")) == 1
    assert ["--reinstall-package resourcekg" in call for call in computer.calls("uv pip")] == [True, True]
    assert len(computer.calls("python -P -m resourcekg shortcut")) == 2


def test_uv_is_fetched_when_the_one_there_is_too_old(computer):
    computer.has("../uv", UV)
    computer.has("uv", "echo uv 0.4.30")
    assert "未能下载 uv" in computer.install().stderr
    computer.has("curl", """echo 'mkdir "$UV_UNMANAGED_INSTALL"; cp "$HOME/uv" "$UV_UNMANAGED_INSTALL"'""")
    assert computer.install().returncode == 0


def test_a_failed_download_says_so_and_leaves_no_shortcut(computer):
    result = computer.install(PIP_STATUS="2")
    assert result.returncode == 1 and "镜像" in result.stderr
    assert not computer.calls("python -P -m")


def test_the_windows_scripts_are_stored_as_windows_reads_them():
    batch = (ROOT / "install.cmd").read_bytes()
    assert batch.startswith(b"@echo off") and batch.count(b"\n") == batch.count(b"\r\n")
    assert (ROOT / "tools" / "install.ps1").read_bytes().startswith(codecs.BOM_UTF8)
