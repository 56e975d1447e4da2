# What install.cmd runs. It is written for Windows PowerShell 5, which reads UTF-8 only after a byte-order mark.
$ErrorActionPreference = 'Stop'

$project = Split-Path -Parent $PSScriptRoot
$program = Join-Path $env:LOCALAPPDATA 'Programs\resourcekg'
$environment = Join-Path $program 'environment'
$python = Join-Path $environment 'Scripts\python.exe'
$mirrors = '请检查网络和磁盘空间后重新运行；网络慢时可改用镜像，见 docs\installing.md。'

function Stop-Install($reason) {
    Write-Host "`n安装未完成：$reason" -ForegroundColor Red
    exit 1
}

function Assert-Succeeded($reason) {
    if ($LASTEXITCODE -ne 0) { Stop-Install $reason }
}

function Assert-Platform {
    # The process's own variable says AMD64 under emulation.
    $processor = [Environment]::GetEnvironmentVariable('PROCESSOR_ARCHITECTURE', 'Machine')
    if ($processor -ne 'AMD64' -or [Environment]::OSVersion.Version.Major -lt 10) {
        Stop-Install '需要 64 位的 Windows 10 或 11，以及 Intel 或 AMD 处理器（不支持 ARM）。请换一台电脑。'
    }
}

# Windows cannot replace the files of a running program.
function Assert-Closed {
    $running = Get-Process | Where-Object { $_.Path -eq $python }
    if ($running) { Stop-Install '程序正在运行。请先关闭它的黑色窗口，再重新运行。' }
}

# Returns the path of a uv that is new enough, or nothing.
function Find-Uv {
    $onPath = (Get-Command uv -CommandType Application -ErrorAction SilentlyContinue).Source
    foreach ($candidate in @((Join-Path $project 'uv.exe'), (Join-Path $program 'uv\uv.exe')) + $onPath) {
        if (-not $candidate -or -not (Test-Path -LiteralPath $candidate)) { continue }
        if ("$(& $candidate --version)" -match '\d+\.\d+' -and [version]$Matches[0] -ge [version]'0.9') {
            return $candidate
        }
    }
}

# In a process of its own, since uv's installer exits when it fails.
function Install-Uv {
    $env:UV_UNMANAGED_INSTALL = Join-Path $program 'uv'
    $fetch = '[Net.ServicePointManager]::SecurityProtocol = 3072; ' + # TLS 1.2
        'Invoke-RestMethod -TimeoutSec 120 https://astral.sh/uv/install.ps1 | Invoke-Expression'
    & (Join-Path $PSHOME 'powershell.exe') -NoProfile -ExecutionPolicy Bypass -Command $fetch
}

function Test-Environment {
    if (-not (Test-Path -LiteralPath $python)) { return $false }
    & $python -c 'import pip'
    return $LASTEXITCODE -eq 0
}

function New-Environment {
    $wanted = if ($env:UV_PYTHON) { @($env:UV_PYTHON) } else { @('3.11', '--managed-python') }
    $env:UV_PYTHON_INSTALL_DIR = Join-Path $program 'python'
    & $uv venv --quiet --no-project --clear --seed --python $wanted $environment
    Assert-Succeeded "未能准备好 Python。$mirrors"
}

function Install-Packages {
    # jieba has no wheel, but is pure Python.
    $options = @(
        '--python', $python, '--constraint', 'constraints.txt', '--compile-bytecode',
        '--only-binary', ':all:', '--no-binary', 'jieba', '--no-binary', 'resourcekg',
        '--reinstall-package', 'resourcekg'
    )
    if ($env:UV_TORCH_BACKEND -eq 'index') { $env:UV_TORCH_BACKEND = $null }
    # Another build of the same version would pass for the one asked for.
    if ($env:UV_TORCH_BACKEND) { $options += '--reinstall-package', 'torch' }
    & $uv pip install $options '.[ocr]'
    Assert-Succeeded "未能装好所需的软件包。$mirrors"
    & $python -P -c 'import cv2, torch, resourcekg.web.server'
    Assert-Succeeded ('程序已装好，但无法启动。若上面提到 DLL，请安装微软的 Visual C++ 运行库' +
        '（https://aka.ms/vc14/vc_redist.x64.exe，需要管理员权限），再重新运行。')
}

function Add-Command {
    # Only the one command goes on the PATH, so that this Python does not hide the user's own.
    $env:UV_TOOL_BIN_DIR = Join-Path $program 'bin'
    [void][IO.Directory]::CreateDirectory($env:UV_TOOL_BIN_DIR)
    $command = Join-Path $environment 'Scripts\resourcekg.exe'
    [IO.File]::Copy($command, (Join-Path $env:UV_TOOL_BIN_DIR 'resourcekg.exe'), $true)
    if (-not $env:UV_NO_MODIFY_PATH) { & $uv tool update-shell --quiet }
}

function Install-Program {
    Set-Location -LiteralPath $project
    Assert-Closed

    Write-Host '[1/4] 准备安装工具 uv'
    if (-not (Find-Uv)) { Install-Uv }
    $uv = Find-Uv
    if (-not $uv) { Stop-Install "未能下载 uv。$mirrors" }

    Write-Host '[2/4] 准备 Python'
    if (-not (Test-Environment)) { New-Environment }

    Write-Host '[3/4] 下载并安装程序，首次需要几分钟到几十分钟'
    Install-Packages

    Write-Host '[4/4] 创建快捷方式'
    Add-Command
    & $python -P -m resourcekg shortcut
    Assert-Succeeded '未能创建快捷方式。请按上面的提示处理后重新运行。'
    Write-Host '安装完成。' -ForegroundColor Green
}

try {
    Assert-Platform
    Install-Program
} catch {
    Stop-Install "$($_.Exception.Message) 请处理后重新运行。"
}
