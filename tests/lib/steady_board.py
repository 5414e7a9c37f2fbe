# SPDX-License-Identifier: GPL-2.0-only
"""steady_board.py FOLDER SAMPLE...: a recording of a policy that is never capped, and one zone.

A SAMPLE is SECONDS:CELSIUS or SECONDS:CELSIUS:BOOTED. The times are since 02:00 UTC on
2026-12-30, or since $ORIGIN. CELSIUS may be "-" for a sensor that gave no answer, or "off".
"""

import gzip
import os
import sys
from pathlib import Path

ORIGIN = int(os.environ.get("ORIGIN", 1798596000))


def sample(seconds: str, celsius: str, booted: str = "0") -> str:
    ns = (int(seconds) - int(booted)) * 10**9
    return "\n".join([
        "socstat-recording 1 10000000000", "socstat 1", f"session {int(booted) + 1:016x}",
        f"boot_id boot-{booted}", f"monotonic_ns {ns}", f"boottime_ns {ns}", "loaded_ns 0",
        "suspended_ns 0", f"wall_clock_ns {(ORIGIN + int(seconds)) * 10**9}",
        f"clock cpufreq policy0 hz 600000000 0 {ns} 0 0",
        "clock_limits cpufreq policy0 600000000 600000000 0 0 0 0",
        f"residency cpufreq policy0 600000000 {ns}",
        "zone case 30000", f"zone cpu {celsius + '000' if celsius.isdigit() else '-'}",
        *["zone_off cpu 1"] * (celsius == "off"), "end", ""])


folder, samples = Path(sys.argv[1]), [word.split(":") for word in sys.argv[2:]]
folder.mkdir()
(folder / f"00000001-{ORIGIN + int(samples[0][0])}.gz").write_bytes(
    b"".join(gzip.compress(sample(*words).encode()) for words in samples))
