"""`childsim dashboard`: a server for this machine alone, which asks nothing of any other."""

import os
import socket
import warnings
import webbrowser
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from threading import Thread
from typing import Any

from ...errors import ChildsimError
from ...sim.configuration.config import Config, configure
from ..display import terminal
from . import trial
from .cohort import USUAL_CHILDREN, Cohort

HOST = "127.0.0.1"
EXTRA = ("solara", "solara-assets")


def dashboard(
    *,
    port: int = 8765,
    browser: bool = True,
    config: Config | str | Path | None = None,
    corpus: Sequence[str | Path] | str | Path | None = None,
    designs: Sequence[str | Path] | str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    show_words: bool = False,
) -> None:
    """Serve until interrupted."""
    _check_extra()
    asked = configure(config, settings, corpus=corpus, designs=designs)
    start = configure(
        config or Config(children=USUAL_CHILDREN), settings, corpus=corpus, designs=designs
    )
    with _listen(port) as listener:
        with terminal.working("Raising") as progress:
            Cohort.first = Cohort(
                start, among=asked.children, progress=progress, show_words=show_words
            )
            _rehearse(Cohort.first)
        server, address = _server(port), f"http://{HOST}:{port}"
        terminal.say(f"The dashboard is at {address}, for this machine only. Ctrl+C stops it.")
        if browser:
            # Some browsers do not return until they close, and they wait for the page.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _rehearse(cohort: Cohort) -> None:
    """So that whatever must be compiled is compiled now, and not behind a blank page."""
    month = cohort.setup.months[-1]
    cohort.explain(cohort.first_sentence(), cohort.typical, month)
    for condition in cohort.results.conditions.head(1).itertuples():
        trial.drawing(cohort, condition, month)


def _check_extra() -> None:
    try:
        for package in EXTRA:
            version(package)
    except PackageNotFoundError:
        raise ChildsimError(
            "The dashboard needs its extra: pip install '.[dashboard]' in childsim's folder."
        ) from None


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise ChildsimError(f"Port {port} is not free ({cause}). Choose another --port.") from None


def _server(port: int) -> Any:
    """Left alone, Solara reports its use to its makers and fetches its scripts from a CDN."""
    import solara.server.settings as serving
    import solara.settings
    import uvicorn

    # This is about HTTPS, and not the user's to mend.
    warnings.filterwarnings("ignore", "Cookies with samesite=none")
    serving.telemetry.mixpanel_enable = False
    serving.main.mode = "production"
    serving.theme.show_banner, serving.theme.title = False, "childsim"
    solara.settings.assets.proxy = True  # serves them from the solara-assets package
    solara.settings.assets.cdn = "nowhere:"
    os.environ["SOLARA_APP"] = f"{__package__}.page:Page"
    from solara.server.starlette import app

    guarded = _own_pages_only(app, port)
    return uvicorn.Server(uvicorn.Config(guarded, log_level="error", timeout_graceful_shutdown=2))


def _own_pages_only(app: Callable[..., Any], port: int) -> Callable[..., Any]:
    """Any site open in the browser can reach loopback, and the corpus's words are private."""
    from starlette.responses import PlainTextResponse
    from starlette.websockets import WebSocketClose

    names = {HOST.encode(), b"localhost"}

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope.get("headers", ()))
        host = headers.get(b"host", b"")
        own = host.partition(b":")[0] in names
        own &= headers.get(b"origin", b"http://" + host) == b"http://" + host
        if own or scope["type"] == "lifespan":
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(f"Open http://{HOST}:{port}.", 403)(scope, receive, send)

    return guarded
