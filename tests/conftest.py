import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHILDSIM_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("CHILDSIM_CORPORA")
    if not folder:
        pytest.skip("needs real corpora: set CHILDSIM_CORPORA to their folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def built_in(private_cache):
    """The built-in speech with every built-in design, gathered once."""
    from childsim.sim.configuration.config import Config
    from childsim.sim.preparation.inputs import read_inputs

    return read_inputs(Config())


@pytest.fixture(scope="session")
def setup(built_in):
    """Makes a Setting from dotted keys, reusing the built-in speech where they leave it alone."""
    from childsim.sim.configuration.config import Config
    from childsim.sim.preparation.inputs import inputs_key
    from childsim.sim.preparation.setup import Setup

    def make(settings=None, **options):
        config = Config().changed((settings or {}) | options)
        same = inputs_key(config) == inputs_key(Config())
        return Setup(config, built_in if same else None)

    return make


@pytest.fixture(scope="session")
def cohort(setup):
    from childsim.sim.cohort import raise_cohort

    return lambda settings=None, **options: raise_cohort(setup(settings, **options))
