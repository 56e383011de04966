import pytest
from hypothesis import given
from hypothesis import strategies as st

from childsim.corpora.corpus import UNKNOWN_AGE
from childsim.corpora.loading import load
from childsim.corpora.metadata import ages
from childsim.errors import ChildsimError

DB = "gloss,stem,part_of_speech,speaker_role,target_child_age,transcript_id,utterance_order\n"
MISSING_LOOKALIKES = ["NA", "N/A", "n/a", "nan", "NaN", "None", "null", "NULL"]


@pytest.mark.parametrize(
    "content",
    [
        "age_months,utterance\n18,The hen pecks.\n",
        "Our study\n\nUtterance;Age (months)\nThe hen pecks.;18,9\n;\n",
        "Age\tText\n1;6.20\tThe hen pecks.\n",
        "age in days,sentence\n550,The hen pecks.\n",
        "age,text\n1.8E+01,The hen pecks.\n",
        "age_years,speech\n1.5,The hen pecks.\n",
        "years,months,text\n1,6,The hen pecks.\n",
        "month,age,text\n3,18 months,The hen pecks.\n",
        "child,speaker,age,words\nAda,ada,18,hen\nAda,Big sister,18,no\nAda,mum,18,The hen pecks\n",
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_spreadsheet_reads_the_same_however_it_is_laid_out(content, name, write, texts):
    speech = load([write(name, content)])
    assert (texts(speech), speech.corpus.ages.tolist()) == (["The hen pecks"], [18])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("age,text\n1.5,hi\n2.5,ho\n", "may not be in months"),
        ("age,text\n24,hi\n3,ho\n", "line 3: .* may not be in months"),
        ("age_months,text\n9;03,hi\n", "may be months;days"),
        ("age_days,text\n1.095,hi\n", "mark for thousands"),
        ("age_years,text\n1.6,hi\n1.10,ho\n", "line 3: .* years.months"),
        ("age_years,text\n24,hi\n", "24 years old"),
        ("month,word,speech\n18,hen,real\n", "childsim's own results"),
        ("age,text\n550,hi\n", "may not be in months"),
        ("age,text\n18,hi\nold,ho\n", "line 3: 'old' is not an age"),
        ("age,text\n-3,hi\n", "line 2: '-3' is not an age"),
        ("age,text\n18,oh, look\n", "line 2: more cells"),
        ("when,what\n18,hi\n", "no header row with the columns age_months and utterance"),
        ("age,text\n", "a header and no rows"),
        ("age,text,classes\n18,hi,nuon\n", "line 2: 'nuon' is not a word class. Did you mean"),
        (DB + "hi,hi,co,Mother,18.5,1,1\nho,ho,co,Mother,578.3125,2,1\n", "mix months and days"),
    ],
)
def test_an_ambiguous_table_is_refused(content, message, write):
    with pytest.raises(ChildsimError, match=message):
        load([write("a.csv", content)])


def test_words_that_look_like_missing_values_are_words(write, texts):
    own = "age,text\n" + "".join(f"NA,{word}\n" for word in MISSING_LOOKALIKES)
    db = DB + "".join(f"{word},{word},n,Mother,NA,1,1\n" for word in MISSING_LOOKALIKES)
    for speech in load([write("a.csv", own + "NA,the hen\n")]), load([write("b.csv", db)]):
        assert texts(speech)[:8] == MISSING_LOOKALIKES
        assert set(speech.corpus.ages) == {UNKNOWN_AGE}


def test_a_speaker_known_only_by_name_is_not_heard_and_is_named_only_in_private(write, texts):
    speech = load([write("a.csv", "age,speaker,text\n18,MOT,the hen\n18,Ada,hen\n18,NA,no\n")])
    assert texts(speech) == ["the hen"]
    assert "Ada" in speech.private_notes[0] and "Ada" not in str((speech.notes, speech.dropped))


def test_speech_to_an_adult_is_not_heard(write, texts):
    rows = "18,FA1,T,the hen\n18,FA1,A,the rent\n18,MA1,Mother,the bill\n18,MA1,NA,hop\n"
    assert texts(load([write("a.csv", "age,speaker,xds,text\n" + rows)])) == ["the hen", "hop"]


def test_tokens_are_put_in_order_and_keep_their_own_tags(tags):
    header = "gloss,replacement,stem,part_of_speech,speaker_role,target_child_age,utterance_id,"
    rows = [
        "hens,,hen,n,Mother,18,10,2",
        "hop,,hop,v,Mother,18,9,1",
        "da,the,the,det,Mother,18,10,1",
        "xxx,,,,Mother,18,10,3",
        "boing,,,,Mother,18,10,4",
    ]
    content = header + "token_order\n" + "\n".join(rows)
    assert tags("a.csv", content) == "hop/verb the/determiner hen/noun boing/untagged"
    with pytest.raises(ChildsimError, match="only some words"):
        tags("b.csv", header + "token_order\n" + rows[0])


def test_a_spreadsheet_may_bring_its_own_tags(tags):
    content = "age,language,text,classes\n18,es,el perro come,determiner noun verb\n"
    assert tags("a.csv", content) == "el/determiner perro/noun come/verb"


def test_childes_db_rows_are_put_in_order_and_infants_days_are_days(write, texts):
    rows = "two,two,n,Mother,91.3125,1,10\none,one,n,Mother,91.3125,1,9\n"
    speech = load([write("a.csv", DB + rows)])
    assert (texts(speech), speech.corpus.ages.tolist()) == (["one", "two"], [3, 3])


def test_childes_db_stems_become_lemmas_and_never_shift(tags):
    rows = "farmers untied,farm tie,n v,Mother,18,1,1\nuh go,go home,v n,Mother,18,1,2\n"
    assert tags("a.csv", DB + rows) == "farmer/noun untie/verb uh/untagged go/untagged"


def test_plain_text_is_an_utterance_a_line(write, texts):
    content = "Mother: **Say** 'bye', it's 2.5—okay...go!\n\nCHI: bye\nDad: The boys' hen.\n"
    speech = load([write("a.txt", content)])
    assert texts(speech) == ["Say bye it's 2.5 okay go", "The boys' hen"]
    assert set(speech.corpus.ages) == {UNKNOWN_AGE}


def test_a_table_without_a_header_is_not_taken_for_plain_text(write):
    with pytest.raises(ChildsimError, match="a table without its header"):
        load([write("a.txt", "18\tthe hen\n19\tthe goat\n")])


@given(st.integers(0, 17), st.integers(0, 11), st.integers(0, 30))
def test_every_spelling_of_an_age_rounds_down(years, months, days):
    whole = 12 * years + months
    for spelling in (f"{years};{months:02}.{days}", f"P{years}Y{months}M{days}D", f"{whole}.9"):
        assert ages.months(spelling) == whole
    assert ages.months(str(whole * 30.4375 + days), 1 / ages.DAYS_IN_MONTH) == whole
