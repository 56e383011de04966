import pytest

from childsim.corpora.loading import load
from childsim.corpora.metadata.selection import Selection
from childsim.errors import ChildsimError


@pytest.mark.parametrize(
    "heading", ["participant", "speaker_id", "Speaker Name", "Speaker type", "tier", "spk"]
)
def test_the_child_is_left_out_whatever_the_speaker_column_is_called(heading, write, texts):
    content = f"age,{heading},utterance\n18,MOT,the hen pecks\n18,CHI,hen peck\n"
    assert texts(load([write("a.csv", content)])) == ["the hen pecks"]


@pytest.mark.parametrize(
    "content",
    [
        "age,speaker,tier,text\n18,7,MOT,the hen pecks\n18,8,CHI,hen peck",
        "age,participant,speaker,text\n18,P1,MOT,the hen pecks\n18,P1,CHI,hen peck",
        "age,speaker,heard by,text\n18,MOT,CHI,the hen pecks",
        "age,addressee,sex,text\n18,CHI,boy,the hen pecks",
        "age,transcript,line,Orthography\n18,tovi01,1,the hen pecks",
        "age,transcript,Orthography\n18,tovi,the hen pecks",
        "age,words,utterance_clean\n18,3,the hen pecks",
        "age,utterance,text\n18,1,the hen pecks",
        "age,gloss,text\n18,the hen pecks,the hen pecks",
    ],
)
def test_columns_are_chosen_by_what_they_hold(content, write, texts):
    assert texts(load([write("a.csv", content)])) == ["the hen pecks"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("age,origin,text\n18,MOT,the hen\n18,CHI,hen", "column 'origin' seems to say who"),
        ("age,who,kind,text\n18,Ann,Adult,the hen\n18,Bo,Child,hen", "column 'kind' seems"),
        ("age,speaker,text\n18,M,the hen\n18,C,hen", "cannot tell .* C, M"),
        ("age,words,said\n18,3,the hen pecks", "'words' holds numbers"),
        ("age,transcript,said\n18,tovi01,the hen pecks", "'transcript' holds numbers, ident"),
        ("age,transcript,said\n18,tovi,the hen pecks", "'transcript' or 'said'"),
        ("age,text,sentence\n18,Red Hen,the hen pecks", "'text' or 'sentence'"),
    ],
)
def test_a_doubtful_column_is_refused_by_name(content, message, write):
    with pytest.raises(ChildsimError, match=message):
        load([write("a.csv", content)])


def test_choosing_the_speaker_settles_the_doubt(write, texts):
    path = write("a.csv", "age,speaker,text\n18,M,the hen\n18,C,hen")
    assert texts(load([path], Selection(speakers=("M",)))) == ["the hen"]
