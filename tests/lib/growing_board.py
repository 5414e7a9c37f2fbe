# SPDX-License-Identifier: GPL-2.0-only
"""The fixture's board as time goes on, busier than it was before.

growing_board.py at SECONDS   prints the snapshot that much later
growing_board.py fifo PATH    gives each reader of PATH one a second later
growing_board.py fifo PATH FILE...    gives each reader the next FILE instead

The lines of $MORE_RECORDS are added to the fixture.
"""

import itertools
import os
import sys
from pathlib import Path

FIXTURE = Path(__file__).parent.parent / "fixtures" / "board.snapshot"
M = 1_000_000
SECOND = 1000 * M


def event(count: int) -> list[int]:
    return [count, SECOND, SECOND, count]


# What the last fields of each record grow by in a second.
GROWTH = {
    "monotonic_ns": [SECOND],
    "boottime_ns": [SECOND],
    "wall_clock_ns": [SECOND],
    "clock cpufreq policy0": [4, SECOND, 0, 0],
    "residency cpufreq policy0 600000000": [100 * M],
    "residency cpufreq policy0 1200000000": [200 * M],
    "residency cpufreq policy0 1800000000": [700 * M],
    "active_residency cpufreq policy0 1200000000": [100 * M, 100 * M],
    "active_residency cpufreq policy0 1800000000": [700 * M, 700 * M],
    "clock_activity cpufreq policy0": [SECOND, 800 * M, 800 * M],
    "clock_limits cpufreq policy0": [500 * M, 200 * M],
    "clock_runtime_suspended devfreq fb000000.gpu": [125 * M],
    "clock_limits cpufreq policy2": [SECOND, SECOND, 0, 0],
    "clock_activity clk pll%20video": [SECOND, 250 * M, 250 * M],
    "clock_offline cpufreq policy2": [SECOND // 4],
    "clock cpufreq policy2": [0, SECOND, 0, 0],
    "residency cpufreq policy2 408000000": [SECOND],
    "clock devfreq fb000000.gpu": [0, SECOND, 0, 0],
    "residency devfreq fb000000.gpu 800000000": [SECOND],
    "clock clk pll%20video": [0, SECOND, 0, SECOND],
    "clock vendor domain@1": [0, SECOND, 0, 0],
    "residency vendor domain@1 400000": [SECOND],
    "clock_causes cpufreq policy2": [SECOND // 10],
    "owner cpufreq policy0 user": [0, 500 * M, 0, 0],
    "owner cpufreq policy2 thermal": [750 * M, 0, 306 * M, 0],
    "owner cpufreq policy2 user": [250 * M, 0, 102 * M, 0],
    "limit cpufreq policy2": [SECOND],
    "cpu_idle 0 WFI": [100 * M, 50],
    "cpu_idle 1 WFI": [300 * M, 20],
    "cpu_idle 1 cpu-sleep": [600 * M, 5],
    "cgroups_observed_ns": [SECOND],
    "cgroup_cpu /system.slice/web%20app.service policy0": [500 * M, 900 * M, 0, 0],
    "cgroup_cpu /system.slice/web%20app.service policy2": [300 * M, 100 * M, 0, 100 * M],
    "cgroup_residency /system.slice/web%20app.service policy0 1800000000": [500 * M],
    "meter rail": [2 * M, SECOND, 0],
    "gpu_busy mali0": [SECOND, 800 * M],
    "gpu_busy_residency mali0 800000000": [800 * M],
    "gpu_client mali0 game": [700 * M],
    "wakeup modem": [200 * M, 2],
    "governor cpufreq policy0 schedutil": [900 * M],
    "governor cpufreq policy0 performance": [100 * M],
    "device isp": [600 * M, 400 * M, 0, 0, 0],
    "device_holder isp camerad": [600 * M],
    "domain camera": [700 * M, 300 * M],
    "wakeups_observed_ns": [SECOND],
    "cpu_wake eth0": [30],
    "cpu_wake /system.slice/web%20app.service": [10],
    "cpu_latency audiod": [250 * M],
    "resume rtc0": [1],
    "clock_load devfreq fb000000.gpu": [SECOND // 2, 200 * M],
    "engine fdab0000.npu": [350 * M, 0, 0],
    "engine_client fdab0000.npu detector": [300 * M],
    "engine rknpu": [100 * M, 0, 0],
    "engine_sampled rknpu": [SECOND // 2],
    "firmware_observed_ns": [SECOND],
    "firmware_condition under_voltage": [125 * M],
    "firmware_clock arm": [SECOND, 600 * M, 0],
    "gpu_samples mali0": [2, SECOND, SECOND, 0, 0],
    "gpu_counter mali0 active_cycles": [600 * M],
    "gpu_counter mali0 external_read_bytes": [2000 * M],
    "gpu_counter mali0 external_write_bytes": [500 * M],
    "gpu_counter mali0 external_read_stall_cycles": [360 * M],
    "gpu_counter mali0 external_write_stall_cycles": [24 * M],
    "cpu_counter 0 cycles": event(1000 * M),
    "cpu_counter 0 instructions": event(900 * M),
    "cpu_counter 2 cycles": event(400 * M),
    "cpu_counter 2 instructions": event(1000 * M),
    "cpu_counter 2 cache_references": event(20 * M),
    "cpu_counter 2 cache_misses": [1 * M, SECOND, SECOND // 2, 2 * M],
    "cpu_counter 2 branch_instructions": event(100 * M),
    "cpu_counter 2 branch_misses": event(1 * M),
}


def grow(line: str, seconds: int, growth: dict[str, list[int]] = GROWTH) -> str:
    fields = line.split(" ")
    for record, steps in growth.items():
        if line.startswith(record + " "):
            for place, step in enumerate(steps, -len(steps)):
                if step:
                    fields[place] = str(int(fields[place]) + step * seconds)
    return " ".join(fields)


def snapshot(seconds: int) -> str:
    *records, end = FIXTURE.read_text().splitlines()
    lines = [*records, *os.environ.get("MORE_RECORDS", "").splitlines(), end]
    return "".join(grow(line, seconds) + "\n" for line in lines)


def feed(path: str, files: list[str]) -> None:
    os.mkfifo(path)
    for seconds in itertools.count():
        with open(path, "w") as reader:
            # A new pipe for the next reader, so that this one sees an end.
            os.mkfifo(path + ".next")
            os.rename(path + ".next", path)
            reader.write(Path(files[seconds]).read_text() if files else snapshot(seconds))


if __name__ == "__main__":
    if sys.argv[1] == "fifo":
        feed(sys.argv[2], sys.argv[3:])
    else:
        print(snapshot(int(sys.argv[2])), end="")
