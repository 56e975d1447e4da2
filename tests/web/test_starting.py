import os
import socket
import subprocess
import sys
import time

import httpx


def test_serve_opens_a_signed_in_browser_and_a_second_start_opens_it_again(workspace, tmp_path):
    browser = tmp_path / "browser"
    opened = tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o700)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        sys.executable,
        "-m",
        "resourcekg",
        "serve",
        "--port",
        str(port),
        "--workspace",
        workspace.folder,
    ]
    environment = {**os.environ, "BROWSER": str(browser)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = server.stdout.readline().strip()
            subprocess.run(command, env=environment, check=True, timeout=60)
            deadline = time.monotonic() + 60
            while opened.read_text().split() != [link, link]:
                assert time.monotonic() < deadline
                time.sleep(0.05)
            with httpx.Client(follow_redirects=True, trust_env=False) as client:
                assert "从一门课开始" in client.get(link).text
        finally:
            server.kill()
    # What a killed server leaves behind does not pass for a running one.
    with subprocess.Popen(
        [*command, "--no-browser"], env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout.readline().strip() != link
        server.kill()
