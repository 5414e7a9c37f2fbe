# SPDX-License-Identifier: GPL-2.0-only
"""Random histories of a board, and a check that every way to add one up agrees.

histories.py SEED...   works in the current folder, with the socstat on PATH

The board keeps its own account: an object's growth counts once a sample has seen it. An odd
seed writes wake-up sources without their identities, as earlier releases did. Which namesake
is which may then be in doubt, so their time may be too low, but never too high.
"""

import gzip
import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

SECOND = 10**9
SAMPLES = 24
WRAP = 2**32
METRICS = {
    "wakeup": ["wakeup_active_seconds", "wakeup_events"],
    "meter": ["meter_energy_joules", "meter_observed_seconds"],
    "cgroup": ["cgroup_cpu_seconds"],
    "program": ["gpu_client_busy_seconds"],
    "clock": ["clock_tracked_seconds"],
    "idle": ["cpu_idle_seconds", "cpu_idle_entries"],
    "event": ["cpu_cycles"],
}
SCALES = {"seconds": SECOND, "joules": 10**6}
RESTRICTED = {"cgroup", "program", "event"}
OF_SESSION = {"cgroup", "program", "event", "clock"}
LABELS = ["name", "meter", "cgroup", "clock", "state"]

# By the metric, and the object's name.
Totals = Counter[tuple[str, str]]


@dataclass
class Thing:
    kind: str
    name: str
    since: int
    serial: int
    totals: list[int] = field(default_factory=lambda: [0, 0])
    seen: list[int] = field(default_factory=lambda: [0, 0])


class Board:
    def __init__(self, seed: int) -> None:
        self.random, self.has_identities = random.Random(seed), seed % 2 == 0
        self.wall, self.serial, self.boot = 1798552800 * SECOND, 0, 0
        self.withheld = False
        self.truth: Totals = Counter()
        self.reboot()

    def add(self, kind: str, name: str, since: int) -> None:
        self.serial += 1
        self.things.append(Thing(kind, name, since, self.serial))

    def reboot(self) -> None:
        self.boot += 1
        self.wall += 30 * SECOND
        self.boottime = self.monotonic = 0
        self.things: list[Thing] = []
        self.add("idle", "WFI", 0)
        self.add("meter", "counter", 0)
        self.load()

    def load(self) -> None:
        self.run(self.random.randint(1, 9) * SECOND)
        self.things = [thing for thing in self.things if thing.kind not in OF_SESSION]
        self.session, self.loaded = self.random.getrandbits(64), self.boottime
        self.suspended = self.seen_suspended = self.seen_elapsed = 0
        self.add("event", "", self.loaded)
        self.run(SECOND // 2)

    def suspend(self) -> None:
        asleep = self.random.choice([3, 40, 900]) * SECOND
        self.suspended += asleep
        self.boottime += asleep
        self.wall += asleep

    def run(self, ns: int) -> None:
        self.boottime += ns
        self.monotonic += ns
        self.wall += ns
        for thing in self.things:
            meter = thing.kind == "meter"
            thing.totals[0] += ns // 30 if meter else self.random.randint(0, ns)
            thing.totals[1] += ns if meter else self.random.randint(0, 9)

    def change(self) -> None:
        kind = self.random.choice(["wakeup", "wakeup", "meter", "cgroup", "program", "clock"])
        name = self.random.choice(["a", "b"])
        name = f"/{name}" if kind in ("cgroup", "program") else name
        alike = [thing for thing in self.things if (thing.kind, thing.name) == (kind, name)]
        if alike and kind == "clock":
            return
        if alike and (kind != "wakeup" or self.random.random() < 0.5):
            self.things.remove(self.random.choice(alike))
            if self.random.random() < 0.5:
                return
        self.add(kind, name, 0 if kind == "wakeup" else self.boottime)

    def step(self) -> None:
        for _ in range(4):
            self.run(SECOND * 5 // 2)
            chance = self.random.random()
            if chance < 0.01:
                self.reboot()
            elif chance < 0.02:
                self.load()
            elif chance < 0.04:
                self.suspend()
            elif chance < 0.3:
                self.change()

    def records(self, thing: Thing) -> str:
        name, since, (first, second) = thing.name, thing.since, thing.totals
        if thing.kind == "wakeup":
            if sum((other.kind, other.name) == ("wakeup", name) for other in self.things) > 1:
                name += f"@wakeup{thing.serial}"
            identity = f"\nwakeup_id {name} {thing.serial}" if self.has_identities else ""
            return f"wakeup {name} 0 {first} {second}{identity}"
        return {
            "meter": f"meter {name} {since} {first if since else first % WRAP} {second} -",
            "cgroup": f"cgroup {name} {since}\ncgroup_cpu {name} policy0 {first} 0 0 -",
            "program": f"gpu_client mali0 game {name} {since} {first}",
            "clock": f"clock clk {name} hz 1 0 {first} 0 0\nresidency clk {name} 1 {first}",
            "idle": f"cpu_idle 0 {name} 0 0 0 {first} {second}",
            "event": f"cpu_counter 0 cycles {first} {first} {first} {first}",
        }[thing.kind]

    def sample(self) -> str:
        visible = [thing for thing in self.things
                   if not (self.withheld and thing.kind in RESTRICTED)]
        for thing in visible:
            # No sample can tell a wrap from a reset, or say when in its step either came.
            wrapped = thing.name == "counter" and thing.totals[0] // WRAP > thing.seen[0] // WRAP
            for metric, total, seen in zip(METRICS[thing.kind], thing.totals, thing.seen):
                self.truth[metric, thing.name] += 0 if wrapped else total - seen
            thing.seen = thing.totals.copy()
        self.truth["elapsed_seconds", ""] += self.boottime - self.loaded - self.seen_elapsed
        self.truth["suspended_seconds", ""] += self.suspended - self.seen_suspended
        self.seen_elapsed, self.seen_suspended = self.boottime - self.loaded, self.suspended
        return "\n".join([
            "socstat 1", f"session {self.session:016x}", f"boot_id boot{self.boot}",
            f"monotonic_ns {self.monotonic}", f"boottime_ns {self.boottime}",
            f"loaded_ns {self.loaded}", f"suspended_ns {self.suspended}",
            f"wall_clock_ns {self.wall + self.random.randint(0, SECOND // 10)}",
            *["withheld counters"] * self.withheld,
            "cpu 0 core 1", "gpu mali0 Mali 1 1 16 -", *map(self.records, visible), "end", ""])


def counters(key: str, *arguments: str) -> Totals:
    printed = subprocess.check_output(["socstat", *arguments, "--format", "json"])
    totals: Totals = Counter()
    for series in json.loads(printed, parse_float=Decimal)[key]:
        metric = series["name"].removeprefix("socstat_").removesuffix("_total")
        name = next((series["labels"][label] for label in LABELS if label in series["labels"]), "")
        if series["name"].endswith("_total"):
            totals[metric, name] += series["value"] * SCALES.get(metric.split("_")[-1], 1)
    return totals


def window(folder: Path, *times: int) -> Totals:
    options = []
    for option, ns in zip(["--since", "--until"], times):
        days, rest = divmod(ns - 1798502400 * SECOND, 86400 * SECOND)
        minutes, rest = divmod(rest, 60 * SECOND)
        options += [option, f"2026-12-{29 + days}T{minutes // 60:02}:{minutes % 60:02}:"
                            f"{rest // SECOND:02}.{rest % SECOND:09}Z"]
    return counters("metrics", "metrics", "--source", str(folder), *options)


def require_same(what: str, found: Totals, expected: Totals) -> None:
    wrong = {key: (found[key], expected[key]) for key in found | expected
             if found[key] != expected[key]}
    if wrong:
        sys.exit(f"{what}; found and expected: {wrong}")


def check(seed: int) -> None:
    board, folder = Board(seed), Path(str(seed))
    reports: Totals = Counter()
    growth: Totals = Counter()
    cuts = []
    folder.mkdir()
    for number in range(SAMPLES):
        board.step()
        board.withheld = 0 < number < SAMPLES - 1 and board.random.random() < 0.1
        text = board.sample()
        (folder / "now").write_text(text)
        with gzip.open(folder / "00000001-1798552800.gz", "at") as segment:
            segment.write("socstat-recording 1 10000000000\n" + text)
        reports.update(counters("deltas", "delta", "--state", f"{folder}/state",
                                "--source", f"{folder}/now"))
        if not number:
            reports.clear()
            board.truth.clear()
        if number in (0, SAMPLES - 1) or (not board.withheld and board.random.random() < 0.2):
            cuts.append(int(text.split("wall_clock_ns ")[1].split()[0]))
            if number:
                growth.update(counters("deltas", "delta", "--state", f"{folder}/growth",
                                       "--source", str(folder)))

    whole = window(folder)
    parts = sum((window(folder, *pair) for pair in zip(cuts, cuts[1:])), Totals())
    require_same(f"seed {seed}: the parts are not the whole", parts, whole)
    require_same(f"seed {seed}: delta's reports are not the whole", reports, whole)
    require_same(f"seed {seed}: nor are its reports of the growing recording", growth, whole)

    found: Totals = Counter()
    for (metric, name), total in whole.items():
        if any(metric == known for known, _ in board.truth):
            found[metric, name.split("@")[0]] += total
    for key in board.truth:
        if not board.has_identities and key[0].startswith("wakeup"):
            found[key] = board.truth[key] if "events" in key[0] else max(found[key],
                                                                         board.truth[key])
    require_same(f"seed {seed}: the whole is not what the board did", found, board.truth)


if __name__ == "__main__":
    for word in sys.argv[1:]:
        check(int(word))
