import http.client
import re
import socket
from importlib.metadata import PackageNotFoundError

import pytest

from childsim.analysis import catalogue
from childsim.analysis.dashboard import server as dashboard_server
from childsim.analysis.dashboard.model import WatchedModel, controls
from childsim.errors import ChildsimError
from childsim.sim.config import Config
from childsim.tools import browser


@pytest.fixture
def prepared(monkeypatch, setting):
    monkeypatch.setattr(WatchedModel, "base", setting(children=2), raising=False)


@pytest.fixture(scope="module")
def address():
    try:
        dashboard_server._check_extra()
    except ChildsimError:
        pytest.skip("needs the dashboard extra")
    with browser.served("--set", "children=2", "--set", "months=8:13") as address:
        yield address


def test_every_number_and_choice_has_a_control():
    declared = catalogue.parameters().query("range != ''")["key"]
    assert set(declared) - set(controls(Config())) <= {k for k in declared if "select." in k}


def test_untouched_controls_give_the_same_children_as_a_run(prepared, cohort):
    offered = controls(WatchedModel.base.config)
    model = WatchedModel(**{key: control["value"] for key, control in offered.items()})
    model.step()
    assert model.results().trials.equals(cohort(children=2, months="8:9").trials)


def test_the_page_can_name_no_file_and_no_code(prepared):
    model = WatchedModel(**{"learner": "own.py:Learner", "corpus": "elsewhere", "seed": " 5 "})
    assert (model.config.learner, model.config.corpus, model.config.seed) == ("child", (), 5)


@pytest.mark.parametrize("children", ["many", "", "0", "5000"])
def test_a_bad_value_stops_the_model_with_a_reason(prepared, children):
    model = WatchedModel(children=children)
    assert "children" in model.problem and not model.running


def test_a_taken_port_is_explained(monkeypatch):
    monkeypatch.setattr(dashboard_server, "EXTRA", ())
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(ChildsimError, match="--port"),
    ):
        dashboard_server.dashboard(port=taken.getsockname()[1], browser=False)


def test_a_missing_extra_is_explained(monkeypatch):
    def missing(package):
        raise PackageNotFoundError(package)

    monkeypatch.setattr(dashboard_server, "version", missing)
    with pytest.raises(ChildsimError, match=r"\[dashboard\]"):
        dashboard_server.dashboard(browser=False)


@pytest.mark.parametrize(
    ("headers", "status"),
    [({}, 200), ({"Host": "other.example"}, 403), ({"Origin": "http://other.example"}, 403)],
)
def test_it_answers_only_its_own_pages(address, headers, status):
    connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)
    connection.request("GET", "/", headers=headers)
    assert connection.getresponse().status == status
    connection.close()


@pytest.mark.skipif(not browser.CHROMIUM, reason="needs Chromium on PATH")
def test_a_user_plays_types_and_resets(address):
    pytest.importorskip("playwright")
    with browser.opened(address) as (page, elsewhere):
        missing = []
        page.on(
            "response", lambda response: response.status >= 400 and missing.append(response.url)
        )
        browser.step_to(page, 8, 9)
        page.get_by_role("button", name="▶").click()
        page.get_by_text("At 13 months, child").wait_for()
        assert page.locator("img[src^='blob:']").count() == 2

        sentence = page.get_by_label("A sentence or a word")
        sentence.fill("The <i>dog</i> {{ 6*7 }} blicks the cat")
        sentence.press("Enter")
        page.get_by_text("“The <i>dog</i> {{ 6*7 }} blicks the cat”").wait_for()

        for children, answer in (("many", "Put that right"), ("3", "A cohort of 3")):
            page.get_by_label("children", exact=True).fill(children)
            page.get_by_label("children", exact=True).press("Enter")
            page.get_by_role("button", name="Reset").click()
            page.get_by_text(re.compile(answer)).wait_for()
        page.get_by_text("8 months old").wait_for()
        assert not elsewhere and not missing
