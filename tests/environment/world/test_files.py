import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from childsim.agents.meanings.slot_constraints import SlotConstraints
from childsim.environment.world.files import MAX_BYTES, load_seed_lexicon, load_world
from childsim.environment.world.hierarchy import MAX_CONCEPTS, MAX_DEPTH
from childsim.errors import ChildsimError

CONCEPTS = """
[concepts]
thing = {}
animate = { is_a = "thing", animate = true }
dog = { is_a = "animate" }
food = { is_a = "thing", animate = false }
apple = { is_a = "food" }
action = {}
ingest = { is_a = "action", slots = { agent = "animate", object = "food" }, required = ["agent"] }
munch = { is_a = "ingest", slots = { object = "apple" } }
"""


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    path = tmp_path_factory.mktemp("worlds") / "world.toml"

    def written(text):
        path.write_text(text, "utf-8")
        return path

    return written


def test_constraints_requirements_and_animacy_are_inherited(write):
    hierarchy = load_world(write(CONCEPTS)).hierarchy
    munch = hierarchy.numbers["munch"]
    assert [hierarchy.names[c] for c in hierarchy.constraints[munch]] == ["animate", "apple"]
    assert hierarchy.required[munch].tolist() == [True, False]
    animacy = dict(zip(hierarchy.names, hierarchy.animacy, strict=True))
    assert (animacy["dog"], animacy["apple"], animacy["thing"]) == (1, -1, 0)
    assert hierarchy.path(munch) == "action/ingest/munch"


def test_letter_case_and_the_order_of_lines_do_not_matter(write):
    lines = CONCEPTS.upper().replace("TRUE", "true").replace("FALSE", "false").split("\n")
    world = load_world(write("\n".join(["[Concepts]", *lines[:1:-1], "[Nouns]", 'Rex = "Dog"'])))
    assert world.hierarchy.path(world.nouns["rex"][0]) == "thing/animate/dog"


def test_things_and_actions_may_share_a_root(write):
    text = CONCEPTS.replace("= {}", '= { is_a = "all" }') + "all = {}"
    hierarchy = load_world(write(text)).hierarchy
    assert hierarchy.is_action.sum() == 3


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('a = { is_a = "b" }\nb = { is_a = "a" }', "cycle: a -> b -> a"),
        ('a = { is_a = "a" }', "cycle: a -> a"),
        ('pear = { is_a = "fod" }', "'pear' names the unknown concept 'fod'. Did you mean 'food'"),
        ('a = { is_a = "action", slots = { object = "rock" } }', "unknown concept 'rock'"),
        ('gulp = { is_a = "munch", slots = { object = "food" } }', "'gulp' allows 'food'.*'apple'"),
        ('gulp = { is_a = "munch", required = ["objet"] }', "'gulp' requires 'objet'"),
        ('a = { isa = "thing" }', "Unknown key 'concepts.a.isa'. Did you mean 'is_a'"),
        ('a = { is_a = "thing", animate = "yes" }', "concepts.a.animate = yes.*boolean"),
        ('Dog = { is_a = "thing" }', "'dog' stands twice"),
        ('"a/b" = {}', "slash"),
        ('[nouns]\nrex = "wolf"', "'rex' in .nouns. names the unknown concept 'wolf'"),
        ('[verbs]\neat = "apple"', "'apple', which is a thing"),
        ("[nouns]\nrex = []", "no concept"),
    ],
)
def test_a_faulty_world_is_refused_by_name(write, more, cause):
    with pytest.raises(ChildsimError, match=f"world.toml: .*{cause}"):
        load_world(write(CONCEPTS + more))


def chain(length):
    return "".join(f'c{n + 1} = {{ is_a = "c{n}" }}\n' for n in range(1, length)) + "c1 = {}"


def test_limits(write):
    assert load_world(write(CONCEPTS + chain(MAX_DEPTH))).hierarchy.heights.max() == MAX_DEPTH - 1
    for more, limit in [
        (chain(MAX_DEPTH + 1), "50 levels"),
        (chain(MAX_CONCEPTS), "5,000"),
        ("#" * MAX_BYTES, "5 MB"),
        ("".join(f'a{n} = {{ slots = {{ s{n} = "dog" }} }}\n' for n in range(11)), "13 slot"),
    ]:
        with pytest.raises(ChildsimError, match=limit):
            load_world(write(CONCEPTS + more))


def test_an_unknown_name_lists_the_built_in_ones():
    with pytest.raises(ChildsimError, match="assembly-line, child"):
        load_world("factory")


def test_the_built_in_seed_lexicons_are_small_and_fit_the_childs_world():
    hierarchy = load_world("child").hierarchy
    ten = load_seed_lexicon("english-ten", hierarchy)
    assert (len(ten.nouns), len(ten.verbs)) == (10, 5)
    for name in ("english", "spanish", "turkish"):
        seeds = load_seed_lexicon(name, hierarchy)
        assert 50 <= len(seeds.nouns) <= 70
        assert len(seeds.verbs) <= 20


def test_a_seed_word_has_one_sense(write):
    hierarchy = load_world(write(CONCEPTS)).hierarchy
    with pytest.raises(ChildsimError, match="'rex' may have one concept only"):
        load_seed_lexicon(write('[nouns]\nrex = ["dog", "apple"]'), hierarchy)


NAMES = st.sampled_from(["thing", "dog", "action", "munch", "a", "b", "object", ""])
KEYS = st.sampled_from(["is_a", "animate", "slots", "required", "nouns", "verbs", "concepts"])
VALUES = st.recursive(
    NAMES | st.booleans() | st.integers(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS | NAMES, inner, max_size=3),
    max_leaves=8,
)
CONCEPT = st.fixed_dictionaries(
    {},
    optional={
        "is_a": NAMES,
        "slots": st.dictionaries(NAMES, NAMES, max_size=2),
        "required": st.lists(NAMES, max_size=1),
    },
)


@given(
    st.text(max_size=80)
    | st.dictionaries(KEYS, VALUES).map(tomli_w.dumps)
    | st.dictionaries(st.sampled_from("ab"), CONCEPT | VALUES, min_size=1).map(
        lambda more: CONCEPTS + tomli_w.dumps({"concepts": more}).replace("[concepts]\n", "")
    )
)
def test_any_file_gives_a_usable_world_or_a_clear_error(write, text):
    hierarchy = load_world(write(CONCEPTS)).hierarchy
    for load in (
        lambda path: SlotConstraints((w := load_world(path)).hierarchy, w, {}, 0.05).prior.sum(),
        lambda path: len(load_seed_lexicon(path, hierarchy).nouns) + 1,
    ):
        try:
            assert load(write(text)) >= 0.999
        except ChildsimError as error:
            assert "world.toml" in str(error)
