"""https://unicode.org/reports/tr35/#LocaleId_Canonicalization"""

from collections.abc import Iterator
from functools import cache

from shapeling.limits.quota import cache_if_short

from .likely import maximize
from .tables import supplemental
from .tags import Tag, parse_tag, split_transformed

__stops__ = "anywhere"


@cache_if_short(256, 100)
def canonical_tag(text: str) -> Tag | None:
    """None if it is not well formed."""
    tag = parse_tag(text)
    return None if tag is None else canonicalize(tag)


def canonicalize(tag: Tag) -> Tag:
    while (replaced := _replace_alias(tag)) != tag:
        tag = replaced
    keywords = [(key, canonical_keyword(key, value)) for key, value in tag.keywords]
    return tag._replace(
        variants=tuple(sorted(tag.variants)),
        attributes=tuple(sorted(tag.attributes)),
        keywords=tuple(sorted(keywords)),
        extensions=tuple(_transformed(each) if each[0] == "t" else each for each in tag.extensions),
    )


def canonical_keyword(key: str, value: str) -> str:
    """https://tc39.es/ecma402/#sec-canonicalizeuvalue"""
    value = _canonical_type(key, value.lower())
    if key in ("rg", "sd") and (others := supplemental("aliases")["subdivision"].get(value)):
        first = others.split()[0].lower()
        return f"{first}zzzz" if len(first) == 2 else first
    return "" if value == "true" else value


def _canonical_type(key: str, value: str) -> str:
    return supplemental("aliases")["keywords"].get(key, {}).get(value, value)  # type: ignore[no-any-return]


def _transformed(extension: str) -> str:
    language, fields = split_transformed(extension[1:]) or (None, {})
    source = [str(canonicalize(language)).lower()] if language else []
    pairs = [f"{key}-{_canonical_type(key, value)}" for key, value in sorted(fields.items())]
    return "-".join(["t", *source, *pairs])


def _replace_alias(tag: Tag) -> Tag:
    """The tag after one replacement, if any applies."""
    for source, target in _language_rules(tag.language):
        if all(old in ("", new) for old, new in zip(source[1:3], tag[1:3], strict=True)):
            if {*source.variants} <= {*tag.variants}:
                return _apply_rule(tag, source, target)
    aliases = supplemental("aliases")
    if regions := aliases["territory"].get(tag.region, "").split():
        # Where a country has split, the language tells which part is meant.
        likely = maximize(Tag(tag.language, tag.script)).region if regions[1:] else ""
        return tag._replace(region=likely if likely in regions else regions[0])
    variants = (aliases["variant"].get(each, each) for each in tag.variants)
    script = aliases["script"].get(tag.script, tag.script)
    return tag._replace(script=script, variants=tuple(dict.fromkeys(variants)))


def _apply_rule(tag: Tag, source: Tag, target: Tag) -> Tag:
    kept = [each for each in tag.variants if each not in source.variants]
    return tag._replace(
        language=tag.language if target.language == "und" else target.language,
        script=target.script if source.script else tag.script or target.script,
        region=target.region if source.region else tag.region or target.region,
        variants=tuple(dict.fromkeys([*kept, *target.variants])),
    )


def _language_rules(language: str) -> Iterator[tuple[Tag, Tag]]:
    """Those that ask for more come first."""
    aliases = supplemental("aliases")["language"]
    for source in (*_longer_sources().get(language, ()), language, *_longer_sources()["und"]):
        if source in aliases and (old := parse_tag(source)) and (new := parse_tag(aliases[source])):
            yield old, new


@cache
def _longer_sources() -> dict[str, list[str]]:
    sources: dict[str, list[str]] = {}
    for source in supplemental("aliases")["language"]:
        if "-" in source:
            sources.setdefault(source.partition("-")[0], []).append(source)
    return {key: sorted(each, key=len, reverse=True) for key, each in sources.items()}
