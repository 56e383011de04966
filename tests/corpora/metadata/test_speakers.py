import pytest

from childsim.corpora.metadata.speakers import Speaker, labelled

ADULTS = (
    "MOT mum Stepmother Grandmother2 FA1 MA2 UA1 FEM Camera_Operator Family_Friend Adult_Female"
)
OTHERS = "CHI FC1 MC2 MI1 OCH CXN EE1 FAE PAR0 SPEAKER_01 Participant Ada Toy Baby_Sister Other 1"


@pytest.mark.parametrize("label", [*ADULTS.split(), *OTHERS.split()])
def test_only_a_known_adult_is_one(label):
    assert labelled(label).is_adult == (label in ADULTS.split())


@pytest.mark.parametrize(
    ("role", "is_adult"),
    [("Participant", True), ("Friend", True), ("Toy", False), ("Unidentified", False)],
)
def test_an_age_makes_an_adult_only_of_a_known_person(role, is_adult):
    assert Speaker("ABC", role, age=27 * 12).is_adult == is_adult
