import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.corpora.access import files
from childsim.errors import ChildsimError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end, write):
    path = write("a.toml", f'name = "Zoë’s"{line_end}age = 2{line_end}'.encode(encoding))
    assert files.read_toml(path) == {"name": "Zoë’s", "age": 2}


def test_a_table_keeps_text_and_line_numbers(write):
    path = write("a.csv", 'Title\n\n Noun ; Is Animate;\nNA;"a\nb";\n;;\n007\n')
    table = files.read_table(path, required=["noun"])
    assert table.to_dict("index") == {
        4: {"noun": "NA", "is_animate": "a\nb"},
        7: {"noun": "007", "is_animate": ""},
    }


CELL = st.text('xyé ,;\t"\n', min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.lists(CELL, min_size=2, max_size=2)), st.sampled_from(files.SEPARATORS))
def test_any_written_table_reads_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([["a", "b"], *rows])
    table = files.parse_table(text.getvalue(), "t", {"a", "b"}.issubset, "a, b")
    assert table.to_numpy().tolist() == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('a,b\n1,"open\n2,3\n', "line 2: a quote"),
        ("a,A\n", "line 1: column 'a' stands twice"),
        ("b\n", "no header row with the columns a"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        ("a" + ",b" * 1000, "limit of 1,000 columns"),
    ],
    ids=["quote", "twice", "header", "binary", "wide"],
)
def test_a_bad_table_is_refused(content, message, write):
    with pytest.raises(ChildsimError, match=message):
        files.read_table(write("a.csv", content), required=["a"])


def test_bad_toml_names_the_file_and_line(write):
    with pytest.raises(ChildsimError, match=r"a\.toml .*line 2"):
        files.read_toml(write("a.toml", "a = 1\nb = = 2\n"))


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(ChildsimError, match="over the limit"):
        files.read_text(tmp_path / "big.txt")
