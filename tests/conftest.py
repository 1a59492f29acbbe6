import os
import shutil
import tempfile
from unittest.mock import patch

import pytest

_cache_folder = tempfile.mkdtemp(prefix="shapeling-tests-")


def pytest_configure():
    """Tests, and the processes that they start, keep out of the user's code cache."""
    os.environ["SHAPELING_CACHE_DIR"] = _cache_folder


def pytest_unconfigure():
    from shapeling.compiler.cache.code_cache import code_cache

    code_cache.clear()
    shutil.rmtree(_cache_folder)


@pytest.fixture(autouse=True)
def _keep_the_environment():
    """Some tools set variables for the rest of their process."""
    with patch.dict(os.environ):
        yield
