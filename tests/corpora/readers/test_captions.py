import json

import pytest

from childsim.corpora.loading import load
from childsim.corpora.metadata.selection import Selection
from childsim.errors import ChildsimError

HEARD = ["Shall we feed the hens", "You hold the bucket"]
VTT = """WEBVTT

NOTE made by hand

first
00:00.000 --> 00:01.000 align:start
<v Mother>Shall we <i>feed</i>

00:01.000 --> 00:02.000
<v Mother>the hens?</v> <v.loud Child>Me do it.</v>

00:03.000 --> 00:05.000
<v Mother>You hold
the bucket.
"""
SEGMENTS = [
    {"start": 0, "end": 2, "text": " Shall we feed the hens?", "speaker": "SPEAKER_00"},
    {"start": 2, "end": 3, "text": " Me do it.", "speaker": "SPEAKER_01"},
    {"start": 3, "end": 4, "text": " Whose voice?"},
    {"start": 4, "end": 5, "text": " You hold the bucket.", "speaker": "SPEAKER_00"},
]


def srt(*said):
    return "\n".join(
        f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{one}\n" for n, one in enumerate(said)
    )


def test_a_voice_names_the_speaker_and_a_sentence_runs_over_cues(write, texts):
    speech = load([write("a.vtt", VTT)])
    assert texts(speech) == HEARD and speech.transcripts[0].seconds == 5


def test_an_empty_cue_is_passed_over(write, texts):
    assert texts(load([write("a.srt", srt(HEARD[0], "", HEARD[1]))])) == HEARD


def test_cues_without_punctuation_stay_apart(write, texts):
    speech = load([write("a.srt", srt(*HEARD))])
    assert texts(speech) == HEARD and "name no speakers" in str(speech.notes)


def test_a_line_that_is_highlighted_word_by_word_is_heard_once(write, texts):
    assert texts(load([write("a.srt", srt("<u>The</u> hen.", "The <u>hen.</u>"))])) == ["The hen"]


@pytest.mark.parametrize("name", ["a.json", "a.srt"])
def test_numbered_speakers_wait_for_the_adult_to_be_named(name, write, texts):
    cues = srt(*(f"[{one['speaker']}]:{one['text']}" for one in SEGMENTS if "speaker" in one))
    file = write(name, cues if name == "a.srt" else json.dumps({"segments": SEGMENTS}))
    with pytest.raises(ChildsimError, match=r"SPEAKER_00, SPEAKER_01.*--speaker"):
        load([file])
    assert texts(load([file], Selection(speakers=("speaker_00",)))) == HEARD


def test_one_recording_in_all_of_whispers_formats_is_heard_once(write, texts):
    said = [f"The hen number {n} is pecking at the grain." for n in range(8)]
    segments = [{"start": n, "end": n + 1, "text": one} for n, one in enumerate(said)]
    write("a.srt", srt(*said)), write("a.txt", "\n".join(said)), write("settings.json", "{}")
    assert len(texts(load([write("a.json", json.dumps({"segments": segments})).parent]))) == 8


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.srt", srt("a hen", "it pecks").replace("01,000 -->", "01,000 ->"), "1 of 2 cues"),
        ("a.json", '{"segments": [{"text": "a hen"', "line 1: not valid JSON"),
        ("a.srt", srt("MOT A hen.", "CHI hen."), "no colon"),
        ("a.json", '{"results": []}', "not Whisper's JSON"),
    ],
)
def test_damage_is_refused(name, content, cause, write):
    with pytest.raises(ChildsimError, match=cause):
        load([write(name, content)])
