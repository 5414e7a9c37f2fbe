# SPDX-License-Identifier: GPL-2.0-only
"""A second reader of recordings, which follows docs/reference.md.

recording.py print FOLDER      every sample, as a snapshot
recording.py ends FILE         the offset at which each sample ends
recording.py pace FOLDER       makes it say that the recorder took a sample every 10 s
"""

import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path


def members(path: Path) -> Iterator[tuple[str, int]]:
    data, end = path.read_bytes(), 0
    while end < len(data):
        stream = zlib.decompressobj(31)
        text = stream.decompress(data[end:]).decode()
        end = len(data) - len(stream.unused_data)
        yield text, end


def rewrite(path: Path, texts: list[str]) -> None:
    path.write_bytes(b"".join(gzip.compress(text.encode(), mtime=0) for text in texts))


def apply_steps(line: str, steps: list[str], recent: list[int]) -> str:
    words = line.split(" ")
    places = [at for at, word in enumerate(words) if re.fullmatch(r"0|[1-9]\d{0,18}", word)]
    for at, word in zip(places, steps):
        letter, rest = (word[0], word[1:]) if word[:1].isalpha() else ("", word)
        step = int(rest or 0) + (recent["ABCD".index(letter)] if letter else 0)
        if step:
            recent.insert(0, step)
        words[at] = str((int(words[at]) + step) % 2**64)
    return " ".join(words)


def samples(path: Path) -> Iterator[list[str]]:
    lines: list[str] = []
    for text, _ in members(path):
        before, lines = iter(lines), []
        recent: list[int] = []
        for edit in text.splitlines():
            if edit[0] in "=-":
                taken = [next(before) for _ in range(int(edit[1:]))]
                lines += taken if edit[0] == "=" else []
            elif edit[0] == " ":
                lines.append(apply_steps(next(before), edit[1:].split(" "), recent))
            elif not edit.startswith("socstat-recording "):
                lines.append(edit)
        yield lines


def main(verb: str, path: str) -> None:
    if verb == "ends":
        print(*(end for _, end in members(Path(path))))
    for segment in sorted(Path(path).glob("*.gz")):
        if verb == "pace":
            rewrite(segment, [re.sub(r"^(socstat-recording 1) \d+", r"\1 10000000000", text)
                              for text, _ in members(segment)])
        else:
            print(*("\n".join(lines) for lines in samples(segment)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
