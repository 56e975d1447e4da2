@echo off
rem Installs this folder for the current user on Windows, or upgrades it. See docs/installing.md.
setlocal
if not exist "%~dp0tools\install.ps1" goto packed
rem A module path left by PowerShell 7 would break PowerShell 5.
set "PSModulePath="
"%SystemRoot%\System32\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -ExecutionPolicy Bypass -File "%~dp0tools\install.ps1"
set "status=%errorlevel%"
pause
exit /b %status%

:packed
chcp 65001 >nul
echo 安装未完成：请先右键压缩包，选“全部解压缩”，再双击解压出来的 install.cmd
pause
exit /b 1
