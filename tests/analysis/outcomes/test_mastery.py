import pandas as pd
import pytest

from childsim.analysis.outcomes.mastery import answers, mastery_ages, mastery_summary
from childsim.environment.experiments.designs import load_design


def age(looks, answer="target", untaught=0.5):
    """`looks` holds a month's look at each item, from 10 months on."""
    rows = [
        {"child": 0, "month": month, "expected": look, "untaught": untaught}
        for month, items in enumerate(looks, 10)
        for look in (items if isinstance(items, tuple) else [items])
    ]
    key = {"design": "d", "condition": "c"}
    ages = mastery_ages(pd.DataFrame(rows).assign(**key), pd.DataFrame([key | {"answer": answer}]))
    assert mastery_summary(ages)["mastered"].item() == (not ages["censored"].item())
    return ages["month"].item(), ages["censored"].item()


@pytest.mark.parametrize(
    ("looks", "options", "found"),
    [
        ([0.5, 0.51, 0.6, 0.6, 0.6], {}, (12, False)),
        ([0.6, 0.6, 0.6], {}, (10, False)),
        ([0.5, 0.6, 0.6], {}, (10, True)),
        ([0.6, 0.6, 0.6, 0.4, 0.6, 0.6, 0.6], {}, (14, False)),
        ([0.6, 0.6, 0.4, 0.4, 0.4], {"answer": "other"}, (12, False)),
        ([0.6, 0.6, 0.6], {"untaught": 0.6}, (12, True)),
        ([0.45, 0.45, 0.45], {"untaught": 0.3}, (12, True)),
        ([(0.7, 0.3), (0.7, 0.45), (0.7, 0.45), (0.7, 0.45)], {}, (11, False)),
    ],
)
def test_mastery_is_lasting_and_learned(looks, options, found):
    assert age(looks, **options) == found


def test_the_right_answer_is_the_adults():
    right = answers([load_design("gertner-fisher-2012")]).set_index("condition")["answer"]
    assert (right["transitive"], right["conjoined-agent-first"]) == ("target", "other")
