"""sql.js, from C: fills two tables, indexes one and joins them, checked against `sqlite3`."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from typing import Final

from ..interface import Instance, Timed, check
from ..packages import published

# It counts from 2: to multiply by 1, SQLite divides 2**63 by it, and pywasm fails on that.
_SCRIPT: Final = """
CREATE TABLE customer (id INTEGER PRIMARY KEY, city TEXT);
CREATE TABLE sale (id INTEGER PRIMARY KEY, customer INT, price REAL);
WITH RECURSIVE counter(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM counter WHERE n < 200)
  INSERT INTO sale SELECT n, n * 7919 % 50, n * n % 997 / 4.0 FROM counter;
CREATE INDEX by_customer ON sale (customer);
INSERT INTO customer SELECT DISTINCT customer, 'city ' || (customer % 7) FROM sale;
"""
_QUERY: Final = """
SELECT printf('%s: %d sales for %.2f', city, count(*), sum(price))
FROM customer JOIN sale ON sale.customer = customer.id
GROUP BY city ORDER BY sum(price) DESC, city
"""
_OK: Final = 0
_ROW: Final = 100

# The package's build shortens every name. These are from its dist/sql-wasm.js.
_INITIALIZE: Final = "P"
_MALLOC: Final = "La"
_OPEN: Final = "Ka"
_EXEC: Final = "X"
_PREPARE: Final = "U"
_STEP: Final = "V"
_COLUMN_TEXT: Final = "_"
_COLUMN_BYTES: Final = "va"
_ENVIRON_SIZES_GET: Final = "H"
_ENVIRON_GET: Final = "G"


def _string(wasm: Instance, text: str) -> int:
    return wasm.copy_in(_MALLOC, f"{text}\0".encode())


def query(timed: Timed) -> None:
    def no_environment(count: int, size: int) -> int:
        wasm.write(count, bytes(4))
        wasm.write(size, bytes(4))
        return 0

    imports = {_ENVIRON_SIZES_GET: no_environment, _ENVIRON_GET: lambda *_: 0}
    rows = []
    with timed(published("sql.js/dist/sql-wasm.wasm"), imports) as wasm:
        wasm.call(_INITIALIZE)
        out = wasm.call(_MALLOC, 4)
        check(wasm.call(_OPEN, _string(wasm, ":memory:"), out), _OK)
        (database,) = wasm.read_words(out, 1)
        check(wasm.call(_EXEC, database, _string(wasm, _SCRIPT), 0, 0, 0), _OK)
        check(wasm.call(_PREPARE, database, _string(wasm, _QUERY), -1, out, 0), _OK)
        (statement,) = wasm.read_words(out, 1)
        while wasm.call(_STEP, statement) == _ROW:
            address = wasm.call(_COLUMN_TEXT, statement, 0)
            rows.append(wasm.read(address, wasm.call(_COLUMN_BYTES, statement, 0)).decode())
    with closing(sqlite3.connect(":memory:")) as native:
        native.executescript(_SCRIPT)
        check(rows, [text for (text,) in native.execute(_QUERY)])
