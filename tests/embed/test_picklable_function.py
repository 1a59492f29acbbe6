import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

from shapeling import Function, JSError, JSSyntaxError, TimeLimitError


@pytest.mark.parametrize(
    "source",
    [
        "s => ({ loud: [s.toUpperCase()] });\n",
        "function (s) { return { loud: [s.toUpperCase()] } } // It shouts.",
        "async function named(s) { return { loud: [await s.toUpperCase()] } }",
    ],
)
def test_plain_data_goes_in_and_out(source):
    result = Function(source)("é")
    assert (type(result), result) == (dict, {"loud": ["É"]})


def test_bad_source_is_an_error_at_the_first_call():
    with pytest.raises(JSSyntaxError):
        Function("s =>")()
    with pytest.raises(TypeError, match="must give a function, not 3"):
        Function("1 + 2")()


def test_a_pickle_carries_no_state_and_a_process_sets_up_once():
    counter, other = (Function("() => ++n", setup="let n = 0") for _ in range(2))
    assert [counter(), counter()] == [1, 2]
    assert [pickle.loads(pickle.dumps(each))() for each in (counter, counter, other)] == [1, 2, 1]


def test_with_a_module_root_it_has_require(tmp_path):
    (tmp_path / "half.js").write_text("module.exports = n => n / 2")
    assert Function("require('./half')", module_root=tmp_path)(8) == 4


def test_a_process_pool_gives_results_and_errors():
    root = Function(
        "n => { if (n < 0) throw new RangeError('negative'); return { root: n ** 0.5 } }"
    )
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(root, [1, 4, 9])) == [{"root": 1}, {"root": 2}, {"root": 3}]
        with pytest.raises(JSError, match="RangeError: negative"):
            pool.submit(root, -1).result()
        with pytest.raises(TimeLimitError):
            pool.submit(Function("() => { for (;;); }", time_limit=0.05)).result()
