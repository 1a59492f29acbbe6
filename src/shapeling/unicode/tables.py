"""Reading the files that tools/generate_unicode.py writes, each when first needed."""

from functools import cache

__stops__ = "anywhere"


@cache
def load_table(name: str) -> dict[str, str]:
    """The rows of a table, still encoded, under their names and aliases."""
    import pkgutil

    data = pkgutil.get_data("shapeling.unicode", f"data/{name}.txt")
    assert data
    rows = [line.split(":") for line in data.decode().splitlines() if not line.startswith("#")]
    return {alias: row for names, row in rows for alias in names.split()}


def decode_numbers(row: str) -> list[int]:
    return [int(number, 16) for number in row.split()]


def decode_sequences(row: str) -> list[list[int]]:
    return [decode_numbers(sequence) for sequence in row.split(",")]
