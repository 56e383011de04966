import datetime
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from childsim.corpora.loading import read
from childsim.errors import ChildsimError

HEADER = ["Age (months)", "Speaker", "Utterance"]


def workbook(far_cell="", **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if far_cell:
            sheet[far_cell] = "x"
    book.save(saved := BytesIO())
    return saved.getvalue()


def test_every_sheet_of_speech_is_read_and_the_others_are_named(write, texts):
    first = [["Our study"], [], HEADER, [18.5, "MOT", "the hen,\nlook"], [18, "CHI", "hen"]]
    data = workbook(
        one=first, codes=[["MOT", "mother"]], two=[HEADER, ["1;08", "Dad", 3], [20, None, "go"]]
    )
    speech = read([write("a.xlsx", data)])
    assert (texts(speech), speech.corpus.ages.tolist()) == (
        ["the hen look", "3", "go"],
        [18, 20, 20],
    )
    assert [place for place, _ in speech.skipped] == ["a.xlsx#codes"]


def test_an_age_that_became_a_date_is_refused(write):
    data = workbook(one=[[], HEADER, [datetime.date(2020, 6, 1), "MOT", "hi"]])
    with pytest.raises(ChildsimError, match="sheet 'one', line 3: .* is not an age"):
        read([write("a.xlsx", data)])


def test_a_stray_cell_far_away_is_refused_before_it_fills_the_memory(write):
    with pytest.raises(ChildsimError, match="over the limit"):
        read([write("a.xlsx", workbook("XFD1048576", one=[HEADER]))])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, 5_000), junk=st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_is_read_or_refused(place, junk, write, texts):
    data = workbook(one=[HEADER, [18, "MOT", "hi"]])
    try:
        speech = read([write("a.xlsx", data[:place] + junk + data[place + len(junk) :])])
    except ChildsimError as error:
        assert "a.xlsx" in str(error)
    else:
        assert texts(speech) == ["hi"]
