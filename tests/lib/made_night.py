# SPDX-License-Identifier: GPL-2.0-only
"""made_night.py FOLDER SECONDS [SPELL...]: a recording of an idle board, with spells in it.

It starts at 03:00 UTC on 2026-12-30, or at $ORIGIN, and has a sample every 10 s. A SPELL is
WHAT:START:END[:VALUE], in seconds. WHAT is busy (the percent of CPUs 4-7), cap (the MHz, by
thermal), gpu (the percent), heat (the degrees of the zone big), case (of a zone that cools
nothing), leak (the clk isp is on) or refuse (a suspend fails each second). With OLD=1 it has only
the records of release 0.1.0. $BULK adds so many clks and cgroups, and RATES=1 the service's rates.
"""

import gzip
import os
import sys
from collections import Counter
from pathlib import Path

S = 10**9
ORIGIN = int(os.environ.get("ORIGIN", 1798599600))
IS_OLD = "OLD" in os.environ
BULK = int(os.environ.get("BULK", 0))
TOP = 2400
SPELLS = [(what, int(start), int(end), int(value[0]) if value else 100)
          for what, start, end, *value in (word.split(":") for word in sys.argv[3:])]
totals: Counter[str] = Counter()
peaks: dict[str, list[tuple[int, int]]] = {"heat": [], "case": []}


def value_at(what: str, second: int, otherwise: int) -> int:
    return next((value for name, start, end, value in SPELLS
                 if name == what and start <= second < end), otherwise)


def pass_second(second: int) -> None:
    limit, busy = value_at("cap", second, TOP), value_at("busy", second, 2) * S // 100
    mhz = limit if busy > S // 2 or limit < TOP else 1200
    gpu = value_at("gpu", second, 0) * S // 100
    totals.update({f"at {mhz}": S, f"active at {mhz}": busy, "active": busy, "gpu": gpu,
                   "full": gpu * (gpu >= 0.9 * S)})
    totals.update({what: value_at(what, second, 0) > 0 for what in ("leak", "refuse")})
    for what, earlier in peaks.items():
        degrees = value_at(what, second, 40)
        earlier[:] = [it for it in earlier if it[1] > degrees] + [(second, degrees)]
    if limit < TOP:
        totals.update({"capped": S, f"limit {limit}": S, "limit cycles": limit * 10**6,
                       "capped active": busy, "caps": value_at("cap", second - 1, TOP) == TOP})


def sample(second: int) -> str:
    ns, limit, policy = (second + 100) * S, value_at("cap", second - 1, TOP), "cpufreq policy4"
    total, active, capped = second * S, totals["active"], totals["capped"]
    lines = [
        "socstat-recording 1 10000000000", "socstat 1", "session 00000000000000aa",
        f"monotonic_ns {ns}", f"boottime_ns {ns}", f"loaded_ns {100 * S}", "suspended_ns 0",
        f"wall_clock_ns {(ORIGIN + second) * S}", "time_zone JST 32400",
        f"clock {policy} hz - 0 {total} 0 0", f"clock_info {policy} top_rate {TOP}000000",
        f"clock_info {policy} cpus 4-7",
        f"clock_limits {policy} {limit}000000 600000000 {capped} {capped} 0 0",
        f"clock_activity {policy} 0 {total} {active} {4 * active}",
        f"clock_causes {policy} {'thermal' if limit < TOP else 'none'} none {totals['caps']} - -",
        f"owner {policy} thermal {capped} 0 {totals['limit cycles']} 0",
        "gpu mali0 - - - - - -", f"gpu_busy mali0 jobs {total} {totals['gpu']}",
        f"gpu_client mali0 game /apps {100 * S} {totals['gpu']}",
        f"cgroups_observed_ns {total}", f"cgroup /system.slice/camera.service {100 * S}",
        f"cgroup_cpu /system.slice/camera.service policy4 {4 * active} 0 0 -"]
    for mhz in 600, 1200, 1800, TOP:
        at = totals[f"active at {mhz}"]
        lines += [f"residency {policy} {mhz}000000 {totals[f'at {mhz}']}",
                  f"active_residency {policy} {mhz}000000 {at} {4 * at}"]
        lines += [f"limit {policy} {mhz}000000 {totals[f'limit {mhz}']}"] * (mhz < TOP)
        if "RATES" in os.environ:
            lines.append(
                f"cgroup_residency /system.slice/camera.service policy4 {mhz}000000 {4 * at}")
    if totals["leak"]:
        is_on, on = int(value_at("leak", second - 1, 0) > 0), totals["leak"] * S
        lines += [f"clock clk isp hz - 0 {total} 0 {total}",
                  f"clock_activity clk isp {is_on} {total} {on} {on}",
                  f"clock_gate clk isp {on * is_on} {is_on} -"]
    if any(what == "refuse" for what, *_ in SPELLS):
        lines.append(f"suspends fail 0 {totals['refuse']} freeze -")
    for number, (zone, what) in enumerate([("big", "heat"), ("case", "case")]):
        lines += [f"zone {zone} {value_at(what, second, 40)}000",
                  f"zone_trip {zone} 0 passive 85000"]
        if not IS_OLD:
            lines.append(f"zone_folder {zone} thermal_zone{number}")
            lines += [f"thermal_peak thermal_zone{number} {rank} {(when + 100) * S} {peak}000"
                      for rank, (when, peak) in enumerate(peaks[what])]
    lines.append(f"zone_cools big {policy} 85000")
    if not IS_OLD:
        lines += [f"gpu_full_load mali0 {totals['full']}", f"owner_load {policy} thermal {capped} "
                  f"{totals['capped active']} {4 * totals['capped active']}"]
    for n in range(BULK):
        lines += [f"clock clk c{n} hz 1000 {second} {total} 0 0",
                  f"residency clk c{n} 1000 {total}",
                  f"cgroup /g{n} {100 * S}", f"cgroup_cpu /g{n} policy4 {second * n} 0 0 -"]
    return "\n".join([*lines, "end", ""])


folder = Path(sys.argv[1])
folder.mkdir()
for now in range(int(sys.argv[2]) + 1):
    if now % 10 == 0:
        start = now - now % 3600
        with (folder / f"{start // 3600 + 1:08}-{ORIGIN + start}.gz").open("ab") as segment:
            segment.write(gzip.compress(sample(now).encode(), 1))
    pass_second(now)
