"""https://tc39.es/ecma402/#sec-measurement-unit-identifiers"""

from typing import Final

from shapeling.cldr.tables import find, table, text

__stops__ = "anywhere"

SANCTIONED_UNITS: Final = (
    "acre", "bit", "byte", "celsius", "centimeter", "day", "degree", "fahrenheit", "fluid-ounce",
    "foot", "gallon", "gigabit", "gigabyte", "gram", "hectare", "hour", "inch", "kilobit",
    "kilobyte", "kilogram", "kilometer", "liter", "megabit", "megabyte", "meter", "microsecond",
    "mile", "mile-scandinavian", "milliliter", "millimeter", "millisecond", "minute", "month",
    "nanosecond", "ounce", "percent", "petabyte", "pound", "second", "stone", "terabit", "terabyte",
    "week", "yard", "year",
)  # fmt: skip


def is_well_formed_unit(unit: str) -> bool:
    return all(part in SANCTIONED_UNITS for part in unit.split("-per-", 1))


def unit_pattern(locale: str, unit: str, width: str, plural: str) -> str:
    """Such as "{0} meters"."""
    if forms := table(locale, "units", width, unit):
        return forms.get(plural) or forms["other"]  # type: ignore[no-any-return]
    numerator, denominator = unit.split("-per-")
    per = find(locale, "units", width, denominator, "perUnitPattern")
    if per is None:
        name = unit_pattern(locale, denominator, width, "one").replace("{0}", "").strip()
        per = text(locale, "units", width, "per", "compoundUnitPattern").replace("{1}", name)
    return per.replace("{0}", unit_pattern(locale, numerator, width, plural))
