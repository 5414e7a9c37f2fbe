# SPDX-License-Identifier: GPL-2.0-only
"""doc_links.py TOP PAGE...: prints each link or quoted path of the tree that leads nowhere."""

import re
import sys
from pathlib import Path

FOLDERS = "bpf|include/socstat|kmod|packaging|scripts|tests|userspace"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check(top: Path, page: Path) -> None:
    text = page.read_text()
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            print(f"{page.name}: {name}#{anchor}")
    # A path with capitals in it is a pattern, such as kmod/FOLDER/kinds.c.
    for path in re.findall(rf"`((?:{FOLDERS})/[a-z0-9_./*-]*)`", text):
        if not any(top.glob(path.rstrip("/"))):
            print(f"{page.name}: {path}")


if __name__ == "__main__":
    for argument in sys.argv[2:]:
        check(Path(sys.argv[1]), Path(argument))
