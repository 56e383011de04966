import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from childsim.corpora.corpus import Corpus
from childsim.corpora.speech import Speech, Transcript
from childsim.environment.stream import InputParameters, Stream
from childsim.sim.preparation.halves import Recordings


def speech(lengths):
    of = np.repeat(np.arange(len(lengths)), lengths).astype(np.int32)
    corpus = Corpus(
        tuple(f"word{n}" for n in range(len(lengths))),
        of,
        of,
        np.zeros(len(of), np.uint8),
        np.arange(len(of) + 1),
        (12 + of // 4).astype(np.int16),
    )
    return Speech(corpus, None, (Transcript("t", "", "eng"),) * len(lengths), of)


@given(st.lists(st.integers(1, 30), min_size=2, max_size=12), st.integers(0, 99))
def test_a_split_deals_whole_transcripts_evenly(lengths, split):
    whole = speech(lengths)
    one, other = Recordings(whole).halves(1, [split])
    assert sorted([*one, *other]) == list(range(sum(lengths)))
    first, second = (set(whole.transcript_of[half]) for half in (one, other))
    assert not first & second and len(first) == len(lengths) // 2


def test_corpora_put_a_shared_transcript_on_one_side():
    whole = speech([5] * 200)
    part = whole.take(np.arange(500, 1000))
    sides = [
        np.isin(range(100, 200), own.transcript_of[next(Recordings(own).halves(1, [0]))])
        for own in (whole, part)
    ]
    assert np.mean(sides[0] == sides[1]) > 0.85


def test_a_very_long_file_counts_as_many_recordings_and_a_short_one_as_one():
    assert Recordings(speech([20_500])).sample.transcripts == 20
    assert np.isnan(Recordings(speech([900])).sample.df)
    assert Recordings(speech([1000, 1, 1, 1])).sample.df == 1


def test_a_stream_of_a_part_draws_on_it_alone_at_the_same_dose():
    ages, part = speech([10] * 8).corpus.ages, np.arange(20, 60)
    for mode in ("sample", "replay"):
        parameters = InputParameters(utterances_per_month=500, mode=mode)
        whole, half = (
            np.concatenate([block for month in (12, 13) for block in stream.month(0, month)])
            for stream in (Stream(ages, range(12, 14), parameters, 1, p) for p in (None, part))
        )
        assert set(half) == set(part) and len(half) == len(whole)
