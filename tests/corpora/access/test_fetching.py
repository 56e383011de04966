import hashlib
import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from childsim.corpora.access.fetching import downloads, fetch
from childsim.corpora.loading import load
from childsim.errors import ChildsimError


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files[self.path.rpartition("/")[2]]
        fault = self.server.fault if self.path.endswith("ud_mor.cha") else None
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:50], "changed": body.upper()}.get(fault, body))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(cases, tmp_path, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Mirror)
    server.files = {name: (cases / name).read_bytes() for name in ("clitics.cha", "ud_mor.cha")}
    server.asked, server.fault = [], None
    sums = {f"Tovi/{name}": hashlib.sha256(b).hexdigest() for name, b in server.files.items()}
    monkeypatch.setitem(downloads(), "brown-srl", replace(downloads()["brown-srl"], files=sums))
    monkeypatch.setenv("CHILDSIM_CACHE", str(tmp_path))
    monkeypatch.setenv("CHILDSIM_MIRROR", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()


def test_a_fetched_name_works_as_a_path(server):
    download = fetch("brown-srl")
    assert len(load(["brown-srl"]).corpus) == len(load(["brown-srl/Tovi"]).corpus) == 5
    assert all(download.commit in path for path in server.asked)
    assert "CC BY-NC-SA" in download.terms and "Brown, R. (1973)" in download.terms


def test_fetching_again_downloads_only_what_is_damaged(server):
    (fetch("brown-srl").folder / "Tovi/clitics.cha").write_text("oops")
    fetch("brown-srl")
    assert len(server.asked) == 3
    assert len(load(["brown-srl"]).corpus) == 5


@pytest.mark.parametrize(
    ("fault", "message"),
    [("cut", "connection was cut"), ("changed", "wrong checksum"), ("missing", "404")],
)
def test_a_failed_fetch_leaves_no_corpus_and_resumes(fault, message, server):
    server.fault = fault
    with pytest.raises(ChildsimError, match=message):
        fetch("brown-srl")
    with pytest.raises(ChildsimError, match="not here yet"):
        load(["brown-srl"])
    server.fault = None
    fetch("brown-srl")
    assert len(server.asked) == 3
    assert len(load(["brown-srl"]).corpus) == 5


def test_without_a_network_the_manual_route_is_named(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(ChildsimError, match="no network.*CHILDES-SRL/archive/"):
            fetch("brown-srl", mirror=f"http://127.0.0.1:{closed.getsockname()[1]}")


def test_an_unknown_name_gets_a_suggestion(server):
    with pytest.raises(ChildsimError, match="Did you mean 'brown-srl'"):
        fetch("brown")


@pytest.mark.parametrize(
    ("name", "folder"),
    [("brown-srl", "brown-srl"), ("childes-db", "childes-db"), ("ud-childes", "ud")],
)
def test_the_checksums_are_those_of_the_real_files(name, folder, corpora):
    assert downloads()[name].files == {
        file.relative_to(corpora / folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in (corpora / folder).rglob("*.*")
    }
