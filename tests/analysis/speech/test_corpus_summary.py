from pathlib import Path

from rich.console import Console

from childsim.analysis.speech.summary import corpus_info, export
from childsim.corpora.metadata.selection import Selection

CASES = Path(__file__).parents[2] / "corpora" / "cases"


def test_export_gives_clitics_their_own_lemma_and_class():
    table = export([CASES / "clitics.cha", CASES / "no_age.cha"])
    assert table.to_csv(index=False).splitlines()[:2] == [
        "child,age_months,words,lemmas,classes",
        "Tovi,19,she's pushing the barrow,she be push the barrow,"
        "pronoun auxiliary verb determiner noun",
    ]
    assert table["age_months"].tolist() == [19, 19, 19]
    assert export([CASES / "no_age.cha"])["age_months"].isna().all()
    assert any("unknown" in note for note in table.attrs["notes"])


def test_export_keeps_the_order_of_a_file(tmp_path):
    (tmp_path / "a.csv").write_text("age,text\n30,one\n18,two\n30,three\n")
    assert export([tmp_path / "a.csv"])["words"].tolist() == ["one", "two", "three"]


def test_an_export_reads_back_the_same(tmp_path):
    table = export([CASES / "ud_mor.cha", CASES / "db_days.csv", CASES / "bad_mor.cha"])
    table.to_csv(tmp_path / "a.csv", index=False)
    assert export([tmp_path / "a.csv"]).equals(table)


def test_info_accounts_for_every_utterance():
    paths = [CASES / name for name in ("target_not_CHI.cha", "fillers_xxx.cha", "no_age.cha")]
    info = corpus_info(paths)
    assert dict(info.utterances.to_numpy()) == {
        "kept": 5,
        "the child's age is unknown": 1,
        "no word left after cleaning": 2,
        "speaker not a known adult (Target_Child)": 1,
        "speaker not a known adult (Sister)": 1,
        "speaker not a known adult (Media)": 1,
    }
    assert info.children[["child", "youngest", "utterances"]].to_numpy().tolist() == [
        ["Tovi", 19, 3],
        ["Wren", 21, 2],
    ]
    assert dict(info.speakers.to_numpy()) == {"Mother": 3, "Father": 1, "Grandmother": 1}
    assert info.months["utterances"].tolist() == [3, 2]
    assert len(corpus_info(paths, Selection(children=("wren",))).children) == 1


def test_info_gives_the_coverage_of_tags_and_animacy(tmp_path):
    rows = "age,text,classes\n18,you dax,pronoun noun\n18,go,verb\n18,hm,\n"
    (tmp_path / "a.csv").write_text(rows)
    shares = corpus_info([tmp_path / "a.csv"]).coverage.set_index("measure")["share"]
    assert shares["words with a class"] == 0.75
    assert shares["nouns and pronouns of known animacy"] == 0.5
    assert shares["utterances with gold roles"] == 0


def test_names_are_printed_as_text_beside_a_chart(tmp_path):
    (tmp_path / "a.csv").write_text("child,age,text\n[/b]:dog:\x1b,18,hi\nb,21,hi\nb,21,ho\n")
    console = Console(width=100, record=True)
    corpus_info([tmp_path / "a.csv"]).render(console)
    shown = console.export_text()
    assert "[/b]:dog: " in shown and "\x1b" not in shown and "19-20" in shown
    assert [line.count("█") for line in shown.splitlines() if "█" in line] == [25, 50]


def test_many_children_and_months_fit_two_screens_unless_all_are_asked_for(tmp_path):
    rows = "".join(f"kid{n},{6 + n % 90},hi,interjection\n" for n in range(300))
    (tmp_path / "a.csv").write_text("child,age_months,text,classes\n" + rows)
    info, shown = corpus_info([tmp_path / "a.csv"]), []
    for everything in (False, True):
        info.render(console := Console(width=100, record=True), everything=everything)
        shown.append(console.export_text())
    assert len(shown[0].splitlines()) < 60 and "289 more" in shown[0]
    assert sum(int(line.split()[1]) for line in shown[0].splitlines() if "█" in line) == 300
    assert shown[1].count("kid") == 300 and shown[1].count("█\n") + shown[1].count("█ ") == 90
