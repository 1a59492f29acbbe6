import pytest

from shapeling.syntax.parse import parse_script
from shapeling.syntax.source import ParseError, Source


def error_of(text):
    with pytest.raises(ParseError) as caught:
        parse_script(Source(text, "a.js"))
    return caught.value


def test_every_line_terminator_counts():
    source = Source("a\nb\r\nc\rd\u2028ef\u2029", "a.js")
    assert [source.locate(source.text.index(name)) for name in "abcdf"] == [
        (1, 1),
        (2, 1),
        (3, 1),
        (4, 1),
        (5, 2),
    ]
    assert [source.line_text(line) for line in range(1, 7)] == ["a", "b", "c", "d", "ef", ""]
    assert source.locate(len(source.text)) == (6, 1)


def test_excerpt_keeps_tabs():
    error = error_of("1;\n\tx = * 2")
    assert str(error) == "Unexpected token '*'"
    assert error.excerpt() == "a.js:2:6\n\tx = * 2\n\t    ^"


def test_excerpt_joins_surrogates_and_counts_wide_characters():
    assert error_of("'\ud83d\ude00' 1").excerpt() == "a.js:1:6\n'😀' 1\n     ^"


def test_excerpt_windows_a_long_line():
    _, line, caret = error_of("a;" * 5000 + "@" + "b;" * 5000).excerpt().split("\n")
    assert len(line) < 130
    assert line.startswith("...") and line.endswith("...")
    assert line[len(caret) - 1] == "@"


def test_spans_exclude_only_enclosing_parentheses():
    text = "((a) + (b));"
    statement = parse_script(Source(text, "a.js")).body[0]
    binary = statement.expression
    spans = [text[node.start : node.end] for node in (statement, binary, binary.left)]
    assert spans == [text, "(a) + (b)", "a"]


def test_functions_span_their_source_text():
    text = "class A { static async *m() { } get x() {} constructor() {} f = async a => (1) }"
    value = parse_script(Source(text, "a.js")).body[0].value
    functions = [value.constructor, *(member.value for member in value.members)]
    assert [text[function.start : function.end] for function in functions] == [
        text,
        "async *m() { }",
        "get x() {}",
        "async a => (1)",
    ]
