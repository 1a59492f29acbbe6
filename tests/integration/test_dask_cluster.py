import pytest
from distributed import Client, LocalCluster

from shapeling import Function, JSError, TimeLimitError


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        # The scheduler serves HTTP even with no dashboard.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path_factory.mktemp("dask"),
    )
    with cluster, Client(cluster) as client:
        yield client


def test_a_function_maps_over_a_cluster(client):
    count = Function(
        "text => ({ words: words(text).length, calls: ++calls })",
        setup=r"let calls = 0; const words = text => text.match(/\p{L}+/gu) ?? []",
    )
    results = client.gather(client.map(count, ["é " * n for n in range(40)]))
    assert [result["words"] for result in results] == list(range(40))
    assert max(result["calls"] for result in results) > 1  # Not every task ran `setup`.


def test_errors_come_back_as_themselves(client):
    with pytest.raises(JSError, match="RangeError: no") as caught:
        client.submit(Function("() => { throw new RangeError('no') }")).result()
    assert caught.value.value == {"name": "RangeError", "message": "no"}
    with pytest.raises(TimeLimitError):
        client.submit(Function("() => { for (;;); }", time_limit=0.2)).result()
