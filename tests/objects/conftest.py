import pytest

from shapeling import inspect


@pytest.fixture
def context():
    with inspect.Context() as context:
        yield context


@pytest.fixture
def look(context):
    """Runs a script, and describes the object that it ends with."""
    return lambda source: inspect.describe(context.eval(source))
