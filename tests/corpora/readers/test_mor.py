import pytest

from childsim.corpora.corpus import WordClass
from childsim.corpora.readers.mor import tagged


@pytest.mark.parametrize(
    ("item", "expected"),
    [("adj|cry-PRESP", WordClass.VERB), ("adj|cry&dv-ING", WordClass.ADJECTIVE)],
)
def test_a_progressive_tagged_as_an_adjective_is_a_verb(item, expected):
    assert tagged("crying", item, "eng").word_class == expected
