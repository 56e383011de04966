import numpy as np
import pandas as pd
import pytest

import childsim
from childsim import ChildsimError
from childsim.corpora.corpus import WordClass
from childsim.environment.caregiver.speaking import CaregiverParameters, speak

SHARED = {"months": [8, 24], "designs": ["gertner-fisher-2012"], "children": 3}
STUDY = """
children = 3
months = [8, 24]
designs = ["gertner-fisher-2012"]
input.splits = {splits}
input.family_doses = "doses.csv"
[vary]
corpus = ["Wren.csv", "Tovi.csv"]
"""
CONJOINED = "a noun after a conjunction"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two families of the built-in speech. The second is half the size, and never says "and"."""
    folder = tmp_path_factory.mktemp("families")
    for name, seed, size, unsaid in (("Wren", 5, 200, ""), ("Tovi", 6, 100, "and")):
        corpus = speak(CaregiverParameters(), seed=seed, utterances_per_month=size).corpus
        said = np.array(corpus.vocabulary)[corpus.words] != unsaid
        columns = {
            "words": np.array(corpus.vocabulary)[corpus.words],
            "lemmas": np.array(corpus.vocabulary)[corpus.lemmas],
            "classes": np.array([tag.name.lower() for tag in WordClass])[corpus.classes],
        }
        of = np.repeat(np.arange(len(corpus)), np.diff(corpus.offsets))
        table = pd.DataFrame(columns)[said].groupby(of[said]).agg(" ".join)
        table = table.assign(age_months=corpus.ages[table.index], child=name)
        table.to_csv(folder / f"{name}.csv", index=False)
    (folder / "doses.csv").write_text("family,utterances_per_month\nWren,4000\nTovi,8000")
    return folder


@pytest.fixture(scope="module")
def compared(folder):
    (folder / "study.toml").write_text(STUDY.format(splits=4))
    return childsim.sweep(folder / "study.toml", out=folder / "out", workers=1)


def test_intervals_carry_both_errors(compared):
    rows = compared.effects.query("cell == 2 and outcome.str.startswith('looking')")
    own = compared.outcomes.pivot(index=["outcome", "child"], columns="cell", values="value")
    raw = (own[2] - own[1]).groupby("outcome").agg(["mean", "sem"]).loc[rows["outcome"]]
    assert (rows["difference_margin"] > 0).all()
    assert list(rows["difference"] + rows["size_effect"]) == pytest.approx(list(raw["mean"]))
    assert list(rows["difference_high"] - rows["difference"]) == pytest.approx(
        list(np.hypot(4.3027 * raw["sem"].to_numpy(), rows["difference_margin"])), rel=1e-3
    )


def test_what_small_or_different_corpora_cannot_give_is_not_compared(compared):
    rows = compared.effects.query("cell == 2").set_index("outcome")
    assert rows.loc[["words_known", "noun_f1"], "difference"].isna().all()
    assert "words_known" not in compared.summary and "words known" not in compared.finding


def test_each_family_has_its_dose(compared):
    heard = compared.effects.query("outcome == 'utterances_heard'")["mean"]
    assert heard.iloc[1] / heard.iloc[0] == pytest.approx(2, rel=0.001)


def test_the_report_says_what_differs_and_names_nobody(compared, folder):
    cues = compared.speech_cues.query("cell == 2 and measure != 'reliability'").set_index("cue")
    assert cues.loc[CONJOINED, "difference_high"] < 0
    page = (folder / "out" / "report.html").read_text()
    assert CONJOINED in page
    drawn = page + "".join(file.read_text() for file in folder.glob("out/figures/*.svg"))
    assert "Wren" not in drawn and "Tovi" not in drawn


def test_a_run_has_the_same_margins(compared, folder):
    settings = {"input.splits": 4, "input.family_doses": str(folder / "doses.csv")}
    run = childsim.run(corpus=[folder / "Wren.csv"], settings=settings, workers=1, **SHARED)
    margins = [
        table.set_index("outcome")["corpus_margin"].filter(like="looking").to_dict()
        for table in (run.precision, compared.effects.query("cell == 1"))
    ]
    assert margins[0] == pytest.approx(margins[1])
    assert "could move" in run.finding and "child knows" not in run.finding


def test_a_session_takes_a_familys_dose_too(folder):
    settings = {"input.splits": 0, "input.family_doses": str(folder / "doses.csv")}
    session = childsim.session(corpus=[folder / "Tovi.csv"], ages=[9], settings=settings, **SHARED)
    assert any("8,000 utterances a month" in note for note in session.notes)
    assert session.precision["corpus_margin"].isna().all()


def test_corpora_are_never_compared_without_splits(folder):
    (folder / "bare.toml").write_text(STUDY.format(splits=0))
    with pytest.raises(ChildsimError, match="input.splits must be 2"):
        childsim.sweep(folder / "bare.toml", out=folder / "bare")
