# SPDX-License-Identifier: GPL-2.0-only
"""A board's night, as snapshots with known answers. Times are seconds after 02:00 UTC.

night.py FOLDER [FIRST LAST]   writes a snapshot for every 10 s, as FOLDER/SECONDS

The policy runs at 1.8 GHz, but at 600 MHz under a thermal cap from 1003 to 1127, when the
zone reads 90 C, and at 1.2 GHz under a user's cap from 2702 to 2706. The last sample before a
reboot is at 2000. The module is loaded again at 2300, and the next sample is at 2310.
"""

import sys
from pathlib import Path

SECOND = 10**9
START = 1798509600  # 2026-12-29T02:00:00Z
CAPS = [("thermal", 600_000_000, 1003, 1127), ("user", 1_200_000_000, 2702, 2706)]
TOP = 1_800_000_000


def snapshot(now: int) -> str:
    loaded = -100 if now <= 2000 else 2300
    total = now - loaded
    caps = [(owner, rate, min(now, end) - start, now < end)
            for owner, rate, start, end in CAPS if loaded <= start <= now]
    capped = sum(cap[2] for cap in caps)
    owner, limit = next(((cap[0], cap[1]) for cap in caps if cap[3]), ("none", TOP))
    clock = "cpufreq policy0"
    lines = [
        "socstat 1",
        f"session {abs(loaded):016x}",
        f"loaded_ns {5 * SECOND}",
        f"monotonic_ns {(total + 5) * SECOND}",
        f"boottime_ns {(total + 5) * SECOND}",
        "suspended_ns 0",
        f"wall_clock_ns {(START + now) * SECOND}",
        f"clock {clock} hz {limit} {2 * len(caps)} {total * SECOND} 0 0",
        f"clock_info {clock} top_rate {TOP}",
        f"clock_info {clock} cpus 0-3",
        f"clock_limits {clock} {limit} 600000000 {capped * SECOND} {capped * SECOND} 0 0",
        f"clock_causes {clock} {owner} none {len(caps)} - -",
        f"residency {clock} {TOP} {(total - capped) * SECOND}",
        f"zone soc {90000 if owner == 'thermal' else 50000}",
    ]
    for name, rate, seconds, _ in caps:
        lines += [
            f"residency {clock} {rate} {seconds * SECOND}",
            f"owner {clock} {name} {seconds * SECOND} 0 {seconds * rate} 0",
            f"limit {clock} {rate} {seconds * SECOND}",
        ]
    return "\n".join([*lines, "end", ""])


def main(folder: str, first: str = "0", last: str = "3600") -> None:
    Path(folder).mkdir(exist_ok=True)
    for now in range(int(first), int(last) + 1, 10):
        if not 2000 < now < 2310:
            Path(folder, f"{now:06}").write_text(snapshot(now))


if __name__ == "__main__":
    main(*sys.argv[1:])
