# SPDX-License-Identifier: GPL-2.0-only
"""Puts the same readings through the formulas in C and through those in PromQL.

compare_figures.py samples NAME...           prints samples for Prometheus to import
compare_figures.py check URL LIST NAME...    fails if any figure differs

Each NAME is a scenario of scenarios.py, and becomes the label "instance". It needs
the files start.metrics, NAME.metrics and NAME.json, the figures between the two.
LIST is build/promql.txt.
"""

import json
import math
import re
import sys
import urllib.parse
import urllib.request
from collections import defaultdict
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[2] / "packaging/generate"))
from figures import Figures  # noqa: E402

# The two readings span the rules' five minutes, so that rate() need not extrapolate.
START, END = 1_700_000_000.001, 1_700_000_300

SUBJECTS = {
    "clock": "{source}/{clock}",
    "gpu": "gpu/{gpu}",
    "core_type": "cpu/{core_type}",
    "cgroup": "cgroup{cgroup}",
    "program": "program/{gpu}/{process}{cgroup}",
    "zone": "thermal/{zone}",
    "device": "device/{device}",
    "domain": "domain/{domain}",
    "cpu_wake": "cpu-wake/{cause}",
    "cpu_latency": "cpu-latency/{owner}",
    "resume": "resume/{cause}",
    "engine": "engine/{engine}",
    "engine_program": "program/{engine}/{process}{cgroup}",
    "condition": "firmware/{condition}",
    "measured": "firmware-clock/{clock}",
    "wakeup": "wakeup/{name}",
    "meter": "meter/{meter}",
    "system": "system",
}
NOT_COUNTERS = {"samples", "sampled_seconds", "sample_errors", "saturated_values"}
NOT_COUNTERS |= {
    f"{name}_seconds" for name in ("busy", "busy_observed", "busy_residency", "client_busy")
}

Values = dict[tuple[str, str, str], list[float]]  # by scenario, subject and figure


def print_samples(names: list[str]) -> None:
    for time, file in ((START, "start"), (END, None)):
        for name in names:
            for line in Path(f"{file or name}.metrics").read_text().splitlines():
                if match := re.fullmatch(r"(\w+)(?:\{(.*)\})? (\S+)", line):
                    metric, labels, value = match.groups()
                    labels = ",".join(filter(None, [f'instance="{name}"', labels]))
                    print(f"{metric}{{{labels}}} {value} {time}")
    print("# EOF")


def query(url: str, promql: str) -> Any:
    form = urllib.parse.urlencode({"query": promql, "time": END}).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"{url}/api/v1/query", form, timeout=30) as reply:
        return json.load(reply)["data"]["result"]


def from_c(names: list[str]) -> Values:
    """The values of each figure. One that is for each rate has several, lowest rate first."""
    values: Values = defaultdict(list)
    for name in names:
        for row in json.loads(Path(f"{name}.json").read_text())["figures"]:
            figure = re.sub(r"at \d.*", "at RATE", row["figure"]).removesuffix(" (no unit)")
            values[name, row["subject"], figure].append(row["value"])
    return values


def from_prometheus(url: str, figures: Figures) -> Values:
    counters = re.findall(r"^socstat_gpu_(\w+)_total", Path("start.metrics").read_text(), re.M)
    texts = {key: text for key, text in figures.texts.items() if key != ("gpu", "COUNTER")}
    for counter in set(counters) - NOT_COUNTERS:
        texts["gpu", counter] = figures.gpu_counter(counter)

    values: Values = defaultdict(list)
    for (subject_type, figure), text in texts.items():
        found = query(url, text)
        if not found:
            sys.exit(f"no scenario has the figure {figure}")
        for series in sorted(found, key=lambda series: int(series["metric"].get("rate", 0))):
            labels = series["metric"]
            name = re.sub("CLOCK|DEVICE|EVENT|GOVERNOR|OWNER|STATE",
                          lambda word: str(labels[word[0].lower()]), figure)
            subject = SUBJECTS[subject_type].format(**labels).replace("cgroupother", "cgroup:other")
            values[labels["instance"], subject, name].append(float(series["value"][1]))
    return values


def agree(left: list[float], right: list[float]) -> bool:
    return len(left) == len(right) and all(
        math.isclose(a, b, rel_tol=1e-4) for a, b in zip(left, right)
    )


def check(url: str, listing: str, names: list[str]) -> None:
    with open(listing) as file:
        theirs = from_prometheus(url, Figures(file))
    ours = from_c(names)
    keys = sorted({*ours, *theirs})
    differing = [key for key in keys if not agree(ours[key], theirs[key])]
    for key in differing:
        print(*key, f"is {ours[key]} in C and {theirs[key]} in PromQL")
    print(f"{len(keys)} figures, of which {len(differing)} differ")
    sys.exit(bool(differing))


if sys.argv[1] == "samples":
    print_samples(sys.argv[2:])
else:
    check(sys.argv[2], sys.argv[3], sys.argv[4:])
