from childsim.corpora.loading import load

WORDS = """<TIER TIER_ID="words@FA1" PARENT_REF="FA1" PARTICIPANT="FA1"><ANNOTATION>
<REF_ANNOTATION ANNOTATION_ID="w" ANNOTATION_REF="a1"><ANNOTATION_VALUE>otter</ANNOTATION_VALUE>
</REF_ANNOTATION></ANNOTATION></TIER><LINGUISTIC_TYPE """


def test_speech_to_an_adult_and_a_tier_of_words_are_left_out(cases, write, texts):
    first, _, last = (cases / "home.eaf").read_text().rpartition(">T<")
    edited = f"{first}>A<{last}".replace("<LINGUISTIC_TYPE ", WORDS, 1)
    speech = load([write("a.eaf", edited)])
    assert texts(speech) == ["the otter swims"]
    assert dict(speech.dropped)["not addressed to a child"] == 1


def test_speakers_who_overlap_keep_their_own_addressees(write, texts):
    rows = [("FA1", "a hen"), ("MA1", "the rent"), ("xds@FA1", "C"), ("xds@MA1", "A")]
    export = "".join(f"{tier}\t\t100\t900\t{said}\n" for tier, said in rows)
    assert texts(load([write("a.txt", export)])) == ["a hen"]


def test_speech_below_a_tier_of_numbers_is_heard(cases, write, texts):
    edited = (cases / "home.eaf").read_text().replace("the otter swims.", "u1")
    edited = edited.replace("shut the gate.", "u2").replace("<LINGUISTIC_TYPE ", WORDS, 1)
    assert texts(load([write("a.eaf", edited)])) == ["otter"]
