# SPDX-License-Identifier: GPL-2.0-only
"""The board that docs/fleet.md counts, under a seeded random load.

fleet_board.py mixed FOLDER         a snapshot for every 10 s of an hour
fleet_board.py heavy FOLDER         the same, with far more changes of rate
fleet_board.py week HOUR FOLDER     repeats the recording HOUR, as 168 sessions
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from recording import members, rewrite

SECOND = 10**9
START = 1798509600
CLOCKS = ([("cpufreq", f"policy{cpu}", 11) for cpu in (0, 4, 6)]
          + [("devfreq", name, 6) for name in ("fb000000.gpu", "dmc", "npu")]
          + [("clk", f"aclk_unit{number}", 4) for number in range(40)])
totals: Counter[object] = Counter()
random.seed(1)
# In each step: the chance that a bare clk changes, and that a clock which changes uses a rate.
CLK_CHANGES, RATE_USED = (0.2, 1) if sys.argv[1] == "heavy" else (0.05, 0.5)


def grown(key: object, step: float) -> int:
    totals[key] += int(step)
    return totals[key]


def clock_lines(source: str, name: str, count: int, step: int) -> Iterator[str]:
    clock, moves = f"{source} {name}", source != "clk" or random.random() < CLK_CHANGES
    cuts = sorted(random.randrange(step) * (moves and random.random() < RATE_USED)
                  for _ in range(count - 1))
    total = grown(clock, step)
    changes = grown((clock, "changes"), moves * random.randrange(900))
    yield f"clock {clock} hz 200000000 {changes} {total} 0 0"
    if source != "clk":
        yield f"clock_limits {clock} {count}00000000 100000000 0 0 0 0"
    for place, (start, end) in enumerate(zip([0, *cuts], [*cuts, step]), 1):
        yield f"residency {clock} {place}00000000 {grown((clock, place), end - start)}"


def snapshot() -> Iterator[str]:
    step = 10 * SECOND + random.randrange(-200_000, 200_000)
    now = grown("now", step)
    yield from ["socstat 1", "session 00000000000000aa", "loaded_ns 0", "suspended_ns 0"]
    yield from [f"monotonic_ns {now}", f"boottime_ns {now}"]
    yield f"wall_clock_ns {START * SECOND + now}"
    for clock in CLOCKS:
        yield from clock_lines(*clock, step + random.randrange(-20_000, 20_000))
    yield "gpu mali0 Mali-G52 2 1 16 panfrost fb000000.gpu"
    yield f"gpu_samples mali0 {grown('dumps', 10)} {now} {now} 0 0"
    for number in range(20):
        yield f"gpu_counter mali0 counter{number} {grown(number, 10 ** random.uniform(5, 10))}"
    for cpu in range(8):
        yield f"cpu {cpu} cortex-a55 1"
        enabled = grown((cpu, "enabled"), step + random.randrange(-20_000, 20_000))
        for event in ("cycles", "instructions"):
            count = grown((cpu, event), random.randrange(step))
            yield f"cpu_counter {cpu} {event} {count} {enabled} {enabled} {count}"
        for depth, state in enumerate(("WFI", "cpu-sleep")):
            idle = grown((cpu, state), random.randrange(step // 2000) * 1000)
            entries = grown((cpu, depth), random.randrange(3000))
            yield f"cpu_idle {cpu} {state} 0 {depth} 0 {idle} {entries}"
        yield f"cpu_time {cpu} idle 0 {grown((cpu, 'idle'), random.randrange(1000) * 10**7)}"
    yield from (f"zone zone{number} {random.randrange(50, 60) * 923}" for number in range(7))
    yield from (f"wakeup source{number} 0 0 0" for number in range(15))
    yield "end"


def write_hour(folder: str) -> None:
    for number in range(360):
        Path(folder, f"{number:03}").write_text("\n".join(snapshot()) + "\n")


def write_week(hour: str, folder: str) -> None:
    texts = [text for path in sorted(Path(hour).glob("*.gz")) for text, _ in members(path)]
    for number in range(168):
        def later(found: re.Match[str], shift: int = 3600 * number * SECOND) -> str:
            return f"wall_clock_ns {int(found[1]) + shift}"

        rewrite(Path(folder, f"{number + 1:08}-{START + 3600 * number + 9}.gz"),
                [re.sub(r"wall_clock_ns (\d+)", later, text).replace("0000aa\n", f"{number:04}aa\n")
                 for text in texts])


if __name__ == "__main__":
    if sys.argv[1] != "week":
        write_hour(sys.argv[2])
    else:
        write_week(sys.argv[2], sys.argv[3])
