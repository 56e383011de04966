"""The dashboard in headless Chromium, for its tests and its picture in the manual."""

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
PATIENCE = 120_000  # milliseconds


@contextmanager
def served(*options: str) -> Iterator[str]:
    """The address of a dashboard, started as a user would start it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-c", "from childsim.cli import main; main()", "dashboard"]
    command += ["--no-browser", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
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
def opened(address: str, width: int = 1500, height: int = 1100) -> Iterator[tuple[Any, list[str]]]:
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


def step_to(page: Any, first: int, last: int) -> None:
    for month in range(first, last):
        page.get_by_text(f"{month} months old").wait_for()
        page.get_by_role("button", name="Step").click()
    page.get_by_text(f"At {last} months, child").wait_for()
