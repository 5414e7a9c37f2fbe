# SPDX-License-Identifier: GPL-2.0-only
"""Runs a command on a pseudo-terminal, and prints the last frame that it drew.

terminal.py END SIZE... -- COMMAND...

Each SIZE is ROWSxCOLUMNS, and is set after a frame at the one before. END is a key or a
signal's name. It fails unless the command exits with 0 and leaves the terminal as it was.
"""

import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import sys
import termios

dashes = sys.argv.index("--")
end, sizes, command = sys.argv[1], sys.argv[2:dashes], sys.argv[dashes + 1:]
ours, theirs = pty.openpty()
before = termios.tcgetattr(theirs)
signal.alarm(60)


def resize(size: str) -> None:
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", *map(int, size.split("x")), 0, 0))


def read_until(pattern: bytes) -> re.Match[bytes]:
    output = b""
    while not (found := re.search(pattern, output, re.DOTALL)):
        output += os.read(ours, 1)
    return found


def next_frame() -> bytes:
    return read_until(rb"\x1b\[H(?!\x1b\[J)(.*)\x1b\[J").group(1)


resize(sizes[0])
child = subprocess.Popen(
    ["setsid", "--ctty", *command], stdin=theirs, stdout=theirs, stderr=theirs,
    env={**{key: value for key, value in os.environ.items() if key not in ("LINES", "COLUMNS")},
         "TERM": "vt100"})
read_until(rb"\x1b\[H\x1b\[J")
frame = next_frame()
assert termios.tcgetattr(theirs) != before, "keys are still echoed"
for size in sizes[1:]:
    resize(size)
    frame = next_frame()
if end.startswith("SIG"):
    child.send_signal(getattr(signal, end))
else:
    os.write(ours, end.encode())
read_until(rb"\x1b\[\?25h\x1b\[\?1049l")
assert child.wait() == 0
assert termios.tcgetattr(theirs) == before, "the terminal's settings have changed"
print(re.sub(r"\x1b\[[0-9;]*[mK]|\r", "", frame.decode("ascii")))
