#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Check that a kernel exports every symbol that a built module needs.

Prints the symbols that none of the lists has, one on each line. The exit status
is 0 if there are none, 1 if there are some, and 2 if a file can't be read.
"""
import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Set

LIST_HELP = """a KMI symbol list, Module.symvers or vmlinux.symvers, or the ABI's
.stg or .xml file; all that are given count together"""

LIST_LINE = re.compile(r"(?:0x[0-9a-f]+\s+(\w+)\s.*|(\w+)|\[\w+\]|)", re.ASCII)
STG_SYMBOL = re.compile(r'^elf_symbol \{[^}]*?^\s*name: "(\w+)"', re.MULTILINE)
XML_SYMBOL = re.compile(r"""<elf-symbol name=['"](\w+)['"]""")


class BadInput(Exception):
    pass


def parse_lines(path: Path, text: str) -> Set[str]:
    """Read a symbol list or a Module.symvers."""
    symbols = set()
    for number, line in enumerate(text.splitlines(), 1):
        match = LIST_LINE.fullmatch(line.partition("#")[0].strip())
        if not match:
            raise BadInput(f"{path}:{number}: not a line of a symbol list or of Module.symvers")
        symbols.add(match[1] or match[2])
    return symbols - {None}


def read_list(path: Path) -> Set[str]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    return set(STG_SYMBOL.findall(text) or XML_SYMBOL.findall(text)) or parse_lines(path, text)


def read_module(path: Path) -> Set[str]:
    """The symbols without which the module can't load. Weak ones are not among them."""
    with path.open("rb") as file:
        if file.read(4) != b"\x7fELF":
            raise BadInput(f"{path}: not a module; name the uncompressed .ko file first")
    # llvm-nm refuses "--". An absolute path can't be taken for an option.
    nm = subprocess.run([os.environ.get("NM", "nm"), "-P", "-u", str(path.absolute())],
                        stdout=subprocess.PIPE, universal_newlines=True)
    rows = [line.split() for line in nm.stdout.splitlines()]
    symbols = {row[0] for row in rows if row[1] == "U"}
    if nm.returncode or not symbols:
        raise BadInput(f"{path}: nm finds no symbol that it needs")
    return symbols


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, help="a built module, such as socstat.ko")
    parser.add_argument("lists", type=Path, nargs="+", metavar="list", help=LIST_HELP)
    arguments = parser.parse_args()

    exported: Set[str] = set()
    try:
        needed = read_module(arguments.module)
        for path in arguments.lists:
            # android/abi_gki_aarch64* also matches this file, which is prose.
            if path.suffix != ".allowed_breaks":
                exported |= read_list(path)
        if not exported:
            raise BadInput("the lists name no symbol")
    except (BadInput, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2

    missing = sorted(needed - exported)
    for symbol in missing:
        print(symbol)
    print(f"{arguments.module} needs {len(needed)} symbols; the lists lack {len(missing)}",
          file=sys.stderr)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
