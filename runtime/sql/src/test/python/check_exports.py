"""Opens the files that ExportTest wrote, as their readers would, and compares every value."""

import csv
import json
import os
import sys
from decimal import Decimal

import duckdb
import pyarrow as pa
import pyarrow.csv
import pyarrow.json
import pyarrow.parquet

os.chdir(sys.argv[1])

TYPED = {
    "_key": [{"town": "Zürich", "floor": 1}, {"town": "Oslo", "floor": -2}],
    "amount": [Decimal("-12345678901234567890.125"), Decimal("0.5")],
    "at": [1_800_000_000_123_456_789, 0],
    "tags": [["a", "b"], []],
    "stock": [[("nut", 2**63 - 1)], []],
    "seal": [b"\x00\xff", b"\x01"],
    "share": [0.1, None],
    "note": ["=SUM(A1)", 'two\n"lines", here'],
}
TIMES = ["2027-01-15T08:00:00.123456789Z", "1970-01-01T00:00:00Z"]


def same(actual, expected):
    assert actual == expected, f"{actual} is not {expected}"


def check_typed(table):
    """Python's own times stop at microseconds, so instants are compared as numbers."""
    same(table["at"].type, pa.timestamp("ns", "UTC"))
    same(table.set_column(2, "at", table["at"].cast(pa.int64())).to_pydict(), TYPED)


def check_text(table, note):
    same(table["share"].to_pylist(), TYPED["share"])
    same(table["note"].to_pylist(), [note, TYPED["note"][1]])


duckdb.sql("SET TimeZone = 'UTC'")
arrow = pa.ipc.open_file("orders.arrow").read_all()
check_typed(arrow)
check_typed(pa.parquet.read_table("orders.parquet"))
for source in ["arrow", "'orders.parquet'"]:
    # DuckDB 1 cuts an instant to microseconds as it reads.
    table = duckdb.sql(f'SELECT * REPLACE (epoch_us("at") AS "at") FROM {source}').to_arrow_table()
    same(table.to_pydict(), TYPED | {"at": [nanos // 1000 for nanos in TYPED["at"]]})
same(pa.parquet.read_table("total.parquet").to_pydict(), {"total": [2**63 + 1]})

with open("orders.json_lines", encoding="utf-8") as file:
    rows = [json.loads(line, parse_float=Decimal) for line in file]
same(
    {name: [row[name] for row in rows] for name in rows[0]},
    TYPED | {"at": TIMES, "stock": [{"nut": 2**63 - 1}, {}], "seal": ["AP8=", "AQ=="], "share": [Decimal("0.1"), None]},
)
check_text(pa.json.read_json("orders.json_lines"), "=SUM(A1)")
check_text(duckdb.read_json("orders.json_lines").to_arrow_table(), "=SUM(A1)")

with open("orders.csv", encoding="utf-8", newline="") as file:
    rows = list(csv.DictReader(file))
same([json.loads(row["_key"]) for row in rows], TYPED["_key"])
same([Decimal(row["amount"]) for row in rows], TYPED["amount"])
same([row["at"] for row in rows], TIMES)
check_text(pa.csv.read_csv("orders.csv", parse_options=pa.csv.ParseOptions(newlines_in_values=True)), "'=SUM(A1)")
check_text(duckdb.read_csv("orders.csv").to_arrow_table(), "'=SUM(A1)")

print("all equal")
