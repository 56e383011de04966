import pytest

from childsim.corpora.loading import read
from childsim.errors import ChildsimError


@pytest.mark.parametrize(
    "content",
    [
        "FAT\t\t4100\t5100\t1000\tit pecks\nMOT\t\t100\t900\t800\tthe hen\n"
        "CHI\t\t1000\t1500\t500\then",
        "MOT\t0.1\t0.9\tthe hen\nMOT-gaze\t0.1\t0.9\tleft\n"
        "notes\t1\t2\tloud\nFAT\t4.1\t5.1\tit pecks",
        '"#file:///a.wav -- offset: 0"\n\nFA1\tFA1\t100\t900\t800\tthe hen\ta.eaf\n'
        "xds@FA1\tFA1\t100\t900\t800\tT\ta.eaf\nMA1\tMA1\t4100\t5100\t1000\tit pecks\ta.eaf",
        'tx@A\tA\t0:01.0\t0:02.0\then\nspeech\tMother\t0:00.1\t0:00.9\t"the" hen\n'
        "gesture\tMother\t0:01.0\t0:02.0\tpoint\ntx@FAT\t\t0:04.1\t0:05.1\tit pecks",
        "Begin Time - msec\tEnd Time - msec\tMOT\tCHI\tgaze\tFAT\n"
        "100\t900\tthe hen\then\tleft\t\n4100\t5100\t\t\t\tit pecks",
        "MOT\t\t0.1\t\t0.9\t900\tthe hen\nCHI\t\t1\t1000\t2\t2000\then\n"
        "FAT\t\t4.1\t4100\t5.1\t5100\tit pecks",
        "Tier,Participant,Begin Time,End Time,Annotation\n"
        "MOT,,0.1,0.9,the hen\nxds@MOT,MOT,0.1,0.9,T\nFAT,,4.1,5.1,it pecks",
    ],
)
def test_only_adults_speech_tiers_are_heard_in_order_of_time(content, write, texts):
    speech = read([write("a.txt", content)])
    assert texts(speech) == ["the hen", "it pecks"]
    assert speech.transcripts[0].seconds == pytest.approx(5)


def test_a_table_of_facts_about_parents_is_no_export(write):
    with pytest.raises(ChildsimError, match="no header row"):
        read([write("a.csv", "who,born,wed,job\nMother,1990,2015,vet\nFather,1988,2015,cook\n")])


def test_a_broken_row_is_refused(write):
    with pytest.raises(ChildsimError, match="line 3: an annotation needs"):
        read([write("a.txt", "MOT\t1\t2\thi\nMOT\t3\t4\tho\nCHI hen")])
