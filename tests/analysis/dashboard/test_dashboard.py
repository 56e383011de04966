import gc
import http.client
import socket
import sys
import weakref
from importlib.metadata import PackageNotFoundError

import pytest

import childsim
from childsim.analysis.dashboard import figures, trial
from childsim.analysis.dashboard import server as dashboard_server
from childsim.analysis.dashboard.cohort import FIRST_SENTENCE, Cohort
from childsim.analysis.dashboard.controls import LAST_MONTH, changes, controls
from childsim.analysis.display import catalogue
from childsim.errors import ChildsimError
from childsim.sim.configuration.config import Config
from childsim.tools import browser

DESIGN = "gertner-fisher-2012"
SMALL = {"children": 2, "months": "8:16", "input.utterances_per_month": 5000}
OWN = """
[scenes]
one = { "<b>duck" = "agent", bunny = "patient" }
two = { "<b>duck" = "patient", bunny = "agent" }

[[conditions]]
name = "own"
sentence = "The <b>duck {{ 6*7 }} gorps the bunny"
target = "one"
other = "two"
"""
# Stands for the user's browser: it fetches the page that it is sent to, and stays until it has.
OPENER = """
import pathlib, sys, urllib.request
page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1], timeout=100)
pathlib.Path(__file__).with_name("opened").write_text(f"{sys.argv[1]} {page.status}")
"""
in_browser = pytest.mark.skipif(not browser.CHROMIUM, reason="needs Chromium on PATH")


@pytest.fixture(scope="module")
def small(built_in):
    return Cohort(Config().changed(SMALL), built_in, among=32)


@pytest.fixture
def visit(monkeypatch, small):
    pytest.importorskip("solara")
    from childsim.analysis.dashboard.visit import Visit

    monkeypatch.setattr(Cohort, "first", small, raising=False)
    return Visit()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("dashboard")


@pytest.fixture(scope="module")
def address(folder):
    try:
        dashboard_server._check_extra()
    except ChildsimError:
        pytest.skip("needs the dashboard extra")
    (folder / "own.toml").write_text(OWN)
    (folder / "opener.py").write_text(OPENER)
    options = ["--design", DESIGN, "--design", str(folder / "own.toml"), "--set", "children=3"]
    with browser.served(*options, opener=f"{sys.executable} {folder / 'opener.py'} %s") as address:
        yield address


@pytest.fixture
def page(address):
    pytest.importorskip("playwright")
    with browser.opened(address) as (page, elsewhere):
        failed = []
        page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
        page.get_by_text("At 21 months, child").wait_for()
        yield page
        assert not elsewhere and not failed


def test_every_number_and_choice_has_a_control_and_the_main_ones_lead(small):
    offered = controls(small.setup, small.config)
    declared = catalogue.parameters().query("range != '' and not key.str.startswith('select.')")
    assert set(declared["key"]) <= set(offered)
    main = [key for key, control in offered.items() if control.main]
    assert list(offered)[: len(main)] == main == [key for key in catalogue.MAIN if key in offered]


def test_its_children_are_those_of_a_run(small, cohort):
    assert small.results.trials.equals(cohort(SMALL).trials)


def test_it_explains_the_same_child_as_explain_in_any_order_of_months(small):
    settings = {key: value for key, value in SMALL.items() if key != "children"}
    told = childsim.explain(FIRST_SENTENCE, ages=[9, 12, 16], settings=settings)
    for month in (16, 9, 12):
        small.explain("dog", 0, 10)
        own = small.explain(FIRST_SENTENCE, small.typical, month)
        assert own.accounts[month] == told.accounts[month]
        assert (
            own.roles["belief"].tolist() == told.roles.query("month == @month")["belief"].tolist()
        )


def test_every_built_in_condition_is_drawn_and_judged(small):
    for condition in small.results.conditions.itertuples():
        assert trial.drawing(small, condition, 16).count(" of ") >= 3
        assert trial.verdict(small, condition, 16)[1].startswith("At 16 months ")


def test_childrens_data_are_claimed_only_within_the_ages_shown(small):
    condition = next(small.results.conditions.query("design == @DESIGN").itertuples())
    assert not figures.looking(small.results, None, condition).has_children


def test_the_page_can_name_no_file_and_no_code(small):
    typed = {"learner": "own.py:Learner", "corpus": "elsewhere", "seed": " 5 ", "children": "2"}
    assert changes(controls(small.setup, small.config), typed) == {"seed": "5"}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("children", bad) for bad in ("many", "", "0", "5000")),
        (LAST_MONTH, "3"),
        (LAST_MONTH, "²"),
    ],
)
def test_a_bad_value_leaves_the_run_and_gives_a_reason(visit, small, key, value):
    visit.type(key, value)
    visit.apply()
    assert key in visit.problem.value and visit.run.value.cohort is small and visit.pending()


def test_old_children_are_freed_and_their_tables_kept(visit):
    import solara

    from childsim.analysis.dashboard.page import Childhood

    def apply(seed):
        for key, value in {"seed": seed, LAST_MONTH: "8"}.items():
            visit.type(key, value)
        visit.apply()
        return visit.run.value.cohort

    _, rendered = solara.render(Childhood(visit), handle_error=False)
    setup = weakref.ref(apply("2").setup)
    apply("3")
    gc.collect()
    assert setup() is None and not visit.pending()
    assert visit.run.value.previous.config["seed"] == 2
    rendered.close()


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


@in_browser
def test_it_opens_the_browser_on_a_page_that_answers(page, address, folder):
    assert (folder / "opened").read_text() == f"{address} 200"


@in_browser
def test_it_opens_on_the_whole_trial_and_the_gaze_moves(page):
    for part in (page.locator(".verdict"), page.locator(".trial"), page.get_by_alt_text("Looking")):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 800 and box["x"] + box["width"] <= 1280
    assert page.locator(".trial").bounding_box()["width"] > 700
    assert "An adult would choose: the boy and the girl" in page.locator(".verdict").inner_text()
    assert "target" not in page.locator(".trial").text_content()
    assert page.get_by_text("Dots are real children").count() == 1
    state = """() => [
        [...document.querySelectorAll('.gaze')].map(dot => dot.cx.animVal.value).join(),
        [...document.querySelectorAll('.word')].map(word => getComputedStyle(word).fill).join(),
    ]"""
    for part, first in enumerate(page.evaluate(state)):
        page.wait_for_function(f"first => ({state})()[{part}] != first", arg=first)


@in_browser
def test_age_goes_both_ways_and_pause_stops_on_the_month_shown(page):
    browser.go_to(page, 36)
    assert "the children are right" in page.locator(".verdict").inner_text()
    browser.go_to(page, 12)
    page.get_by_label("A month back").click()
    page.get_by_text("At 11 months, child").wait_for()
    page.get_by_role("button", name="Play").click()
    page.get_by_text("13 months old").wait_for()
    page.get_by_role("button", name="Pause").click()
    shown = page.locator(".age strong").inner_text()
    page.wait_for_timeout(2500)
    page.get_by_text(f"At {shown.split()[0]} months, child").wait_for()
    assert page.locator(".age strong").inner_text() == shown


@in_browser
def test_a_change_is_marked_until_applied_and_the_previous_run_stays(page):
    assert not page.get_by_label("looking.attention", exact=True).count()
    page.get_by_role("button", name="Show the other").click()
    page.get_by_label("looking.attention", exact=True).wait_for()
    page.get_by_label("children", exact=True).fill("many")
    page.get_by_text("Not applied yet: children = many").wait_for()
    page.get_by_role("button", name="Apply").click()
    page.get_by_text("many is not allowed").wait_for()
    page.get_by_label("children", exact=True).fill("1")
    page.get_by_label("last month").fill("38")
    page.get_by_text("Not applied yet: children = 1, last month = 38").wait_for()
    assert page.locator(".unapplied").count() == 2
    page.get_by_role("button", name="Apply").click()
    page.get_by_text("The previous run, in dashes, had children = 3").wait_for()
    page.locator(".pending").wait_for(state="detached")
    browser.go_to(page, 38)


@in_browser
def test_users_words_stay_text_and_their_design_claims_no_children(page):
    sentence = page.get_by_label("A sentence or a word")
    sentence.fill("The <i>dog</i> {{ 6*7 }} blicks the cat")
    sentence.press("Enter")
    page.get_by_text("“The <i>dog</i> {{ 6*7 }} blicks the cat”").wait_for()
    page.locator(".v-select").first.click()
    page.get_by_text("gorps the bunny”, in own").click()
    page.get_by_text("the <b>duck acts on the bunny", exact=True).wait_for()
    assert not page.get_by_text("Dots are real children").count()
    page.get_by_text("Notes on the input").click()
    page.get_by_text("The median dose is").wait_for()
