from itertools import product

import pytest

from childsim.corpora.assembly import without
from childsim.corpora.loading import load
from childsim.errors import ChildsimError

SAID = [
    f"the {animal} is gonna {verb} your {thing}"
    for animal, verb, thing in product(("hen", "goat"), ("wash", "find"), ("sock", "cup", "hat"))
]
OTHER = [line.replace("your", "my") for line in SAID]


def table(lines, age=19):
    return "age,text\n" + "".join(f"{age},{line}\n" for line in lines)


def test_a_file_given_twice_counts_once(write, chat):
    path = write("a.cha", chat(*SAID))
    speech = load([path, path, write("copy.cha", path.read_bytes())])
    assert len(speech.corpus) == len(SAID)
    assert "counted once" in speech.notes[0]


def test_another_edition_in_another_format_counts_once(write, chat, texts):
    edition = [line.replace("gonna", "going to").capitalize() for line in SAID] + ["um"]
    speech = load([write("a.csv", table(edition)), write("b.cha", chat(*SAID))])
    assert texts(speech) == SAID
    assert "a.csv#19 repeats b.cha" in speech.private_notes[0]
    assert speech.dropped == (("repeats another transcript", len(edition)),)


def test_only_the_repeated_part_of_a_longer_transcript_goes(write, chat, texts):
    speech = load([write("a.csv", table(SAID + OTHER)), write("b.cha", chat(*SAID))])
    assert sorted(texts(speech)) == sorted(SAID + OTHER)


@pytest.mark.parametrize("other", [{"age": "2;6"}, {"child": "Pim"}])
def test_the_same_story_told_to_another_child_or_later_is_not_a_repeat(other, write, chat):
    speech = load([write("a.cha", chat(*SAID)), write("b.cha", chat(*SAID, **other))])
    assert len(speech.corpus) == 2 * len(SAID)


def test_a_treebank_gives_its_roles_to_the_whole_transcript(write, chat, texts):
    words = "the X 2 det,hen NOUN 6 nsubj,is X 6 aux,going X 6 aux,to X 6 mark,wash VERB 0 root"
    rows = map(str.split, f"{words},your X 8 det,sock NOUN 6 obj".split(","))
    sample = "# speaker_age = 19.4\n" + "".join(
        f"{n}\t{word}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for n, (word, tag, head, relation) in enumerate(rows, 1)
    )
    speech = load([write("a.conllu", sample), write("b.cha", chat(*SAID))])
    assert texts(speech) == SAID
    assert speech.gold.utterances.tolist() == [0]
    assert speech.gold.roles.tolist() == [1, 1, 0, 0, 0, 3, 3]


def test_the_probe_is_never_heard(write, chat, texts):
    probe = load([write("probe.csv", table(SAID[:8]))])
    first, second = write("a.cha", chat(*SAID)), write("b.cha", chat(*OTHER))
    speech = without(load([first, second]), probe)
    assert texts(speech) == OTHER
    assert "repeat the probe" in speech.notes[-1]
    assert without(speech, probe) is speech
    with pytest.raises(ChildsimError, match="nothing is left"):
        without(load([first]), probe)


@pytest.mark.parametrize("children", [("", ""), ("S1", "S10"), ("Ann", "Anna"), ("Ann", "Ann")])
@pytest.mark.parametrize("age", ["2;00", "2;01"])
def test_a_book_with_other_talk_around_it_is_not_a_repeat(children, age, write, chat):
    first = write("a.cha", chat(*SAID[:5], "look", "yum", "turn it", child=children[0], age="2;00"))
    second = write("b.cha", chat(*SAID[:5], "sit", "good", "a moth", child=children[1], age=age))
    assert len(load([first, second]).corpus) == 16
    assert len(without(load([first]), load([second])).corpus) == 8


@pytest.mark.parametrize(("child", "heard"), [("S10", 24), ("S1", 12)])
def test_ids_are_compared_whole_across_formats(child, heard, write, chat):
    rows = "child,age,text\n" + "".join(f"{child},19,{line}\n" for line in SAID)
    speech = load([write("a.csv", rows), write("b.cha", chat(*SAID, child="S1"))])
    assert len(speech.corpus) == heard


def test_a_corrected_copy_keeps_its_own_lines(write, chat, texts):
    speech = load([write("a.cha", chat(*SAID, "look")), write("b.cha", chat(*SAID, "sit"))])
    assert texts(speech) == [*SAID, "look", "sit"]
