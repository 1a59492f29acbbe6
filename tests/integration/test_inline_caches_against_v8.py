from tools.compare_ic import compare, programs


def test_explain_flags_the_sites_that_v8_finds_slow():
    found = {name: compare(arguments) for name, arguments in programs().items()}
    assert len(found) == 3
    assert all(each.recall >= 0.95 and each.precision >= 0.9 for each in found.values()), found
