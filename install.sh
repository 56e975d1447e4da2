#!/bin/sh
# Installs this folder for the current user on macOS or Linux, or upgrades it. See docs/installing.md.
set -eu

program="${XDG_DATA_HOME:-$HOME/.local/share}/resourcekg-program"
python="$program/environment/bin/python"
package=".[ocr]"
mirrors="请检查网络和磁盘空间后重新运行；网络慢时可改用镜像，见 docs/installing.md。"

fail() {
    printf '\n安装未完成：%s\n' "$1" >&2
    exit 1
}

# Succeeds if the version $1 is $2.$3 or later.
at_least() {
    echo "$1" | awk -F. -v major="$2" -v minor="$3" '{ exit !($1 > major || ($1 == major && $2 >= minor)) }'
}

check_platform() {
    case "$system $(uname -m)" in
        "Darwin "*)
            # uname says x86_64 under Rosetta.
            [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ] ||
                fail "不支持 Intel 芯片的 Mac（PyTorch 没有相应的版本）。请换一台电脑。"
            at_least "$(sw_vers -productVersion)" 14 0 || fail "需要 macOS 14 或更新的版本。请先升级系统。"
            if ! at_least "$(sw_vers -productVersion)" 15 0; then
                echo "文字识别（读取扫描件）需要 macOS 15，本次不安装；其余功能不受影响。"
                package=.
            fi
            ;;
        "Linux x86_64" | "Linux aarch64")
            at_least "$(getconf GNU_LIBC_VERSION 2>/dev/null | cut -d ' ' -f 2)" 2 28 ||
                fail "需要 glibc 2.28 或更新的 Linux（如 Ubuntu 20.04、Debian 10）。请升级系统或换一台电脑。"
            ;;
        MINGW* | MSYS* | CYGWIN*) fail "在 Windows 上请双击 install.cmd。" ;;
        *) fail "不支持这种系统或处理器（$system $(uname -m)）。请换一台电脑。" ;;
    esac
}

# Prints the path of a uv that is new enough, or nothing.
find_uv() {
    for candidate in "$PWD/uv" "$program/uv/uv" "$(command -v uv || true)"; do
        if at_least "$("$candidate" --version 2>/dev/null | cut -d ' ' -f 2)" 0 9; then
            echo "$candidate"
            return
        fi
    done
}

fetch_uv() {
    address=https://astral.sh/uv/install.sh
    if command -v curl >/dev/null; then
        script=$(curl --fail --silent --show-error --location --max-time 120 "$address") || return
    else
        script=$(wget --quiet --timeout 120 --tries 1 --output-document - "$address") || return
    fi
    printf '%s\n' "$script" | UV_UNMANAGED_INSTALL="$program/uv" sh
}

make_environment() {
    if [ -n "${UV_PYTHON:-}" ]; then
        set -- --python "$UV_PYTHON"
    else
        set -- --python 3.11 --managed-python
    fi
    UV_PYTHON_INSTALL_DIR="$program/python" "$uv" venv --quiet --no-project --clear --seed "$@" "$program/environment"
}

install_packages() {
    set -- --reinstall-package resourcekg
    backend="${UV_TORCH_BACKEND:-}"
    unset UV_TORCH_BACKEND
    if [ -n "$backend" ]; then
        # Another build of the same version would pass for the one asked for.
        [ "$backend" = index ] || set -- "$@" --reinstall-package torch
    elif [ "$system" = Darwin ]; then
        backend=index
    elif nvidia-smi >/dev/null 2>&1; then
        backend=auto
    else
        backend=cpu
    fi
    [ "$backend" = index ] || set -- "$@" --torch-backend "$backend"
    # jieba has no wheel, but is pure Python.
    "$uv" pip install --python "$python" --constraint constraints.txt --compile-bytecode \
        --only-binary :all: --no-binary jieba --no-binary resourcekg "$@" "$package"
}

offer_command() {
    commands=$("$uv" tool dir --bin) &&
        mkdir -p "$commands" &&
        ln -sf "$program/environment/bin/resourcekg" "$commands/resourcekg" &&
        { [ -n "${UV_NO_MODIFY_PATH:-}" ] || "$uv" tool update-shell --quiet; }
}

CDPATH='' cd -- "$(dirname -- "$0")"
[ -f constraints.txt ] || fail "install.sh 旁边缺少项目文件。请解压整个文件夹，再运行其中的 install.sh。"
system=$(uname -s)
check_platform
mkdir -p "$program" || fail "无法写入 ${program}。请检查权限和磁盘空间。"

echo "[1/4] 准备安装工具 uv"
[ -n "$(find_uv)" ] || fetch_uv || true
uv=$(find_uv)
[ -n "$uv" ] || fail "未能下载 uv。$mirrors"

echo "[2/4] 准备 Python"
"$python" -c "import pip" 2>/dev/null || make_environment || fail "未能准备好 Python。$mirrors"

echo "[3/4] 下载并安装程序，首次需要几分钟到几十分钟"
install_packages || fail "未能装好所需的软件包。$mirrors"
"$python" -P -c "import torch, resourcekg.web.server" ||
    fail "程序已装好，但无法启动。请删除 $program 后重新运行。"

echo "[4/4] 创建快捷方式"
offer_command 2>/dev/null || echo "如需使用命令行，请运行 $program/environment/bin/resourcekg"
"$python" -P -m resourcekg shortcut || fail "未能创建快捷方式。请按上面的提示处理后重新运行。"
echo "安装完成。若旧版本还开着，请先关闭它的窗口再打开。"
