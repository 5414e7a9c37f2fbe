# SPDX-License-Identifier: GPL-2.0-only
"""reference.py PAGE: prints the page with its generated tables brought up to date.

Standard input has the rows, from list_reference. A table follows a comment with its name. Where
a row lacks the last cell, that is a note which a person writes in the page, and which is kept.
"""
import re
import sys
from pathlib import Path

MISSING = "TO BE WRITTEN"
# In these the lists say enough, so a note may be empty.
OPTIONAL_NOTES = ("metrics", "gpu counters", "cpu counters")

rows: dict[str, list[list[str]]] = {}
for line in dict.fromkeys(sys.stdin.read().splitlines()):
    table_name, *row_cells = line.split("\t")
    rows.setdefault(table_name, []).append(row_cells)


def key_of(table: str, cell: str) -> str:
    """A record keeps its note when it gains a column."""
    return cell.split()[0].rstrip("`") if table == "records" and " " in cell else cell


def rewrite(match: re.Match[str]) -> str:
    table, heading, old = match.groups()
    width = heading.count("|") // 2 - 1
    old_rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in old.splitlines()]
    notes = {key_of(table, cells[0]): cells[-1] for cells in old_rows}
    text = f"<!-- generated: {table} -->\n{heading}"
    for cells in rows[table]:
        if len(cells) < width:
            default = "" if table in OPTIONAL_NOTES else MISSING
            cells = [*cells, notes.get(key_of(table, cells[0]), default)]
        text += "|" + "".join(f" {cell} |" if cell else "|" for cell in cells) + "\n"
    return text


page = Path(sys.argv[1]).read_text()
sys.stdout.write(re.sub(r"<!-- generated: (.*) -->\n(.*\n.*\n)((?:\|.*\n)*)", rewrite, page))
