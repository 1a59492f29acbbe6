"""https://unicode.org/reports/tr35/tr35-numbers.html#Numbering_Systems"""

from functools import lru_cache

from shapeling.cldr.tables import supplemental, table, text

__stops__ = "anywhere"


def default_numbering_system(locale: str) -> str:
    return text(locale, "numbers", "defaultNumberingSystem")


def numbering_systems() -> dict[str, str]:
    """Those that have ten digits, with the digits."""
    return supplemental("digits")  # type: ignore[no-any-return]


@lru_cache(maxsize=16)
def digit_table(system: str) -> dict[int, str]:
    """For `str.translate`."""
    return {} if system == "latn" else dict(enumerate(numbering_systems()[system], ord("0")))


def symbols_of(locale: str, system: str) -> dict[str, str]:
    return table(locale, "numbers", "symbols-latn") | table(locale, "numbers", f"symbols-{system}")
