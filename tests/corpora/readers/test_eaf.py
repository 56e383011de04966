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
