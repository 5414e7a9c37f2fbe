# SPDX-License-Identifier: GPL-2.0-only
"""Pairs of readings in which a figure is easy to get wrong.

scenarios.py FOLDER    writes start.snapshot, and NAME.snapshot for each scenario

Each scenario is 200 seconds awake after the start. It replaces some entries of
GROWTH in growing_board.py, which says what each record grows by in a second.
"""

import sys
from pathlib import Path

from growing_board import FIXTURE, GROWTH, M, SECOND, event, grow

SECONDS = 200

# The fixture has activity for only one policy, and these need it for both.
ACTIVITY_OF_POLICY2 = [
    "active_residency cpufreq policy2 408000000 20000000000 20000000000",
    "active_residency cpufreq policy2 2400000000 20000000000 20000000000",
    "clock_activity cpufreq policy2 1 100000000000 40000000000 40000000000",
]
# Records that are newer than the fixture. Policy 0 has bins, and both it and the GPU's
# clock have had other time.
NEWER_RECORDS = [
    "clock_offline cpufreq policy2 10000000000",
    "clock_bins cpufreq policy0 600000000 90000000000 0 45000000000 0 54000000000 0",
    "clock_other cpufreq policy0 1 0 1 1 0 1 1 0",
    "clock_other devfreq fb000000.gpu 1 0",
    "cpu_idle 1 cluster-sleep 0 2 0 0 0",
    *FIXTURE.with_name("causes.records").read_text().splitlines(),
    *FIXTURE.with_name("powered.records").read_text().splitlines(),
]
# Only one CPU of its type has this state.
LONE_STATE = {"cpu_idle 1 cluster-sleep": [50 * M, 1]}
EXACT_SUMS = {
    "clock_bins cpufreq policy0": [1500 * M, 0, 1370 * M, 0, 1360 * M, 0],
}
BOTH_BUSY = {
    "active_residency cpufreq policy2 408000000": [SECOND, SECOND],
    "clock_activity cpufreq policy2": [SECOND, SECOND, SECOND],
}
GPU_CHANGES_RATE = {
    "clock devfreq fb000000.gpu": [2, SECOND, 0, 0],
    "residency devfreq fb000000.gpu 200000000": [100 * M],
    "residency devfreq fb000000.gpu 800000000": [900 * M],
}
GPU_SELDOM_SAMPLED = {
    "gpu_samples mali0": [1, SECOND // 4, SECOND, 0, 0],
    "gpu_counter mali0 active_cycles": [100 * M],
}

SCENARIOS: dict[str, dict[str, list[int]]] = {
    "steady": {},
    # It sleeps for 100 seconds as well.
    "suspend": {
        **GPU_CHANGES_RATE,
        "boottime_ns": [3 * SECOND // 2],
        "suspended_ns": [SECOND // 2],
    },
    # CPU 1 is online for a quarter of the time, with a lower IPC than CPU 0.
    "hotplug": {
        "cpu_counter 1 cycles": [200 * M, SECOND // 4, SECOND // 4, 200 * M],
        "cpu_counter 1 instructions": [60 * M, SECOND // 4, SECOND // 4, 60 * M],
    },
    # CPU 2 never gets a counter for its cycles, and counts cache misses for
    # only half of the time that it counts references.
    "multiplexed": {
        "cpu_counter 0 instructions": [300 * M, SECOND, SECOND // 3, 900 * M],
        "cpu_counter 2 cycles": [0, SECOND, 0, 0],
        "cpu_counter 2 cache_misses": [1 * M, SECOND // 2, SECOND // 4, 2 * M],
        "cpu_counter 2 branch_misses": [1 * M, 995 * M, 995 * M, 1 * M],
    },
    # Cycles are counted over half of the time that busy time is.
    "late-counters": {
        "cpu_counter 0 cycles": [500 * M, SECOND // 2, SECOND // 2, 500 * M],
        "cpu_counter 2 cycles": [200 * M, SECOND // 2, SECOND // 2, 200 * M],
    },
    # The cycle counter of CPU 0 does not stop in idle.
    "counts-in-idle": {"cpu_counter 0 cycles": event(1750 * M)},
    # A fifth of the time is at rates that have no place in the table.
    "other-rates": {
        "clock cpufreq policy0": [4, 5 * SECOND // 4, SECOND // 4, 0],
        "clock_other cpufreq policy0": [
            700 * M, 0, SECOND // 5, 500 * M, 0, SECOND // 4, 690 * M, 0,
        ],
        "clock devfreq fb000000.gpu": [2, 5 * SECOND // 4, SECOND // 4, 0],
        "clock_other devfreq fb000000.gpu": [250 * M, 0],
    },
    # Neither policy's rate is known for half of the time. Policy 2 is capped, and 0 floored.
    "unknown-rate": {
        "clock cpufreq policy0": [4, 2 * SECOND, 0, SECOND],
        "clock cpufreq policy2": [0, 2 * SECOND, 0, SECOND],
        "clock_limits cpufreq policy2": [2 * SECOND, SECOND // 10, 0, 0],
    },
    "few-dumps": GPU_SELDOM_SAMPLED,
    "few-dumps-changing-rate": {**GPU_SELDOM_SAMPLED, **GPU_CHANGES_RATE},
}


def write(path: Path, seconds: int, changes: dict[str, list[int]]) -> None:
    *records, end = FIXTURE.read_text().splitlines()
    growth = {**GROWTH, **BOTH_BUSY, **EXACT_SUMS, **LONE_STATE, **changes}
    lines = [*records, *ACTIVITY_OF_POLICY2, *NEWER_RECORDS, end]
    path.write_text("".join(grow(line, seconds, growth) + "\n" for line in lines))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write(folder / "start.snapshot", 0, {})
    for name, changes in SCENARIOS.items():
        write(folder / f"{name}.snapshot", SECONDS, changes)
