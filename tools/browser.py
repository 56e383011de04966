"""The dashboard in headless Chromium, for its tests and its picture in the manual."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]
PATIENCE = 60_000  # milliseconds


@contextmanager
def served(*options: str, opener: str = "") -> Iterator[str]:
    """The address of a dashboard, started as a user would. `opener` stands for their browser."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-c", "from childsim.cli import main; main()", "dashboard"]
    command += ["--browser" if opener else "--no-browser", "--port", str(port), *options]
    variables = os.environ | {"BROWSER": opener}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as server:
        try:
            assert server.stdout and "The dashboard is at" in server.stdout.readline()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.send_signal(signal.SIGINT)
            try:
                server.wait(20)
            finally:
                server.kill()


@contextmanager
def opened(address: str, width: int = 1280, height: int = 800) -> Iterator[tuple[Any, list[str]]]:
    """A page, and what it asked for from elsewhere. Such requests are stopped unsent."""
    from playwright.sync_api import sync_playwright

    elsewhere: list[str] = []

    def stop(route: Any) -> None:
        elsewhere.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(PATIENCE)
        page.route(lambda url: not url.startswith((address, "blob:", "data:")), stop)
        page.goto(address)
        yield page, elsewhere
        browser.close()


def go_to(page: Any, month: int) -> None:
    page.get_by_label("Age", exact=True).fill(str(month))
    page.get_by_text(f"At {month} months, child").wait_for()
