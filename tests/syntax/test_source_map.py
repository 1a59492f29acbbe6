import pytest

from shapeling.syntax.source_map import SourceMap, SourceMapError, source_map_url


def plain(mappings, **more):
    return {
        "version": 3,
        "sources": ["a.ts", "b.ts"],
        "names": ["one"],
        "mappings": mappings,
        **more,
    }


def place(map, line, column):
    found = map.find(line, column)
    return found and (found.file.url, found.line, found.column, found.name)


def test_a_position_belongs_to_the_segment_before_it():
    map = SourceMap(plain("EAAA,ICgBEA,E;;ADfD", sourceRoot="src"))
    assert [place(map, 1, column) for column in (1, 3, 6, 7, 9)] == [
        None,
        ("src/a.ts", 1, 1, None),
        ("src/a.ts", 1, 1, None),
        ("src/b.ts", 17, 3, "one"),
        None,
    ]
    assert [place(map, line, 99) for line in (2, 3, 4)] == [None, ("src/a.ts", 2, 2, None), None]


def test_an_index_map_shifts_only_the_first_line_of_a_section():
    sections = [
        {"offset": {"line": 0, "column": 0}, "map": plain("AAAA")},
        {"offset": {"line": 0, "column": 10}, "map": plain("ECAAA;AACA", names=["two"])},
    ]
    map = SourceMap({"version": 3, "sections": sections})
    assert [place(map, *each) for each in ((1, 10), (1, 11), (1, 13), (2, 1))] == [
        ("a.ts", 1, 1, None),
        None,
        ("b.ts", 1, 1, "two"),
        ("b.ts", 2, 1, None),
    ]


@pytest.mark.parametrize(
    ("document", "problem"),
    [
        ([], "version 3"),
        (plain("AAAA", version=2), "version 3"),
        (plain(None), '"mappings" is missing'),
        (plain("AAAA", sources="a.ts"), '"sources" is missing'),
        (plain("AA"), "cut short"),
        (plain("AAAg"), "cut short"),
        (plain("A!AA"), "not Base64"),
        (plain("g" * 100 + "A"), "not Base64"),
        (plain("AEAA"), "outside its sources"),
        (plain("AADA"), "outside its sources"),
        (plain("+/////DAAA,+/////DAAA"), "too large"),
        ({"version": 3, "sections": [{"offset": {"line": 0, "column": 0}, "url": "a"}]}, '"map"'),
    ],
)
def test_a_damaged_map_says_what_is_wrong(document, problem):
    with pytest.raises(SourceMapError, match=problem):
        SourceMap(document)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("f();\n//# sourceMappingURL=a.map", "a.map"),
        ("f()//# sourceMappingURL=../b/a.map\r\n\r\n//# debugId=1\r\n", "../b/a.map"),
        ("/*# sourceMappingURL=a.map */\n", "a.map"),
        ("//@ sourceMappingURL=old.map\n//# sourceMappingURL=new.map", "new.map"),
        ("//# sourceMappingURL=a.map\nmore();", None),
        ("text = '//# sourceMappingURL=a.map'", None),
        ("sourceMappingURL=1", None),
        ("", None),
    ],
)
def test_only_a_last_comment_names_the_map(text, url):
    assert source_map_url(text) == url
