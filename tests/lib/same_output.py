# SPDX-License-Identifier: GPL-2.0-only
"""same_output.py RELEASED.gz TODAY: fails, with a diff, unless today's output is the released one.

It may have gained JSON keys, metrics and figures, and it names the reader's own release.
Sentences and the layout of the clks' tables are for people, and are no part of the promise.
"""

import difflib
import gzip
import json
import re
import sys
from pathlib import Path
from typing import Any

METRIC = re.compile(r"\bsocstat_\w+")
RELEASE = re.compile(r'(build_info.*version[=":]+|this reader is )[0-9.]+')

NEW_FIGURE = re.compile(r"\S+\t(at the top|peak temperature)\b|cpufreq/\S+\tload\t")
NEW_RECORD = re.compile(r"zone_peak |restarts ")


def read(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def is_new_metric(text: str, released_metrics: set[str]) -> bool:
    name = METRIC.search(text)
    return name is not None and name[0] not in released_metrics


def is_new_item(item: Any, metrics: set[str]) -> bool:
    return isinstance(item, dict) and (
        is_new_metric(str(item.get("name")), metrics)
        or bool(NEW_FIGURE.match(f"{item.get('subject')}\t{item.get('figure')}\t")))


def is_new_line(line: str, metrics: set[str]) -> bool:
    return is_new_metric(line, metrics) or bool(NEW_FIGURE.search(line) or NEW_RECORD.match(line))


def with_lasting_lists(today: dict[str, Any], released: dict[str, Any]) -> None:
    """What is a finding has changed, but for caps. diff has dropped rows, and ranks otherwise."""
    for side in today, released:
        if "findings" in side:
            side["findings"] = sorted((it for it in side["findings"] if it["kind"] == "capped"),
                                      key=lambda it: (it["subject"], it["owner"]))
    if "changes" in today:
        rows = {(it["subject"], it["figure"]): it for it in released["changes"]}
        today["changes"] = [it for it in today["changes"] + today.get("unsettled", [])
                            if (it["subject"], it["figure"]) in rows]
        assert len(today["changes"]) > len(rows) / 2
        released["changes"] = [rows[it["subject"], it["figure"]] for it in today["changes"]]


def documents(text: str) -> list[Any]:
    found = []
    while text := text.lstrip():
        document, end = json.JSONDecoder().raw_decode(text)
        found.append(document)
        text = text[end:]
    return found


def without_additions(today: Any, released: Any, metrics: set[str]) -> Any:
    if isinstance(today, dict) and isinstance(released, dict):
        with_lasting_lists(today, released)
        # A new label would make another series.
        return {
            key: value if key == "labels" else without_additions(value, released[key], metrics)
            for key, value in today.items()
            if key in released
        }
    if isinstance(today, list) and isinstance(released, list):
        kept = [item for item in today if not is_new_item(item, metrics)]
        paired = [without_additions(new, old, metrics) for new, old in zip(kept, released)]
        return paired + kept[len(released):]
    return today


def json_lines(value: Any) -> list[str]:
    return json.dumps(value, indent=1, sort_keys=True).splitlines(keepends=True)


def without_corrections(text: str) -> str:
    """A recording's window started a little off, which also named its session.

    A standard deviation could be off in its last digit. check judged the last temperature.
    """
    text = re.sub(r"^(.*temperature (<|&#60;|is).*|\d+ passed, .*|<testsuite .*)\n", "", text,
                  flags=re.M)
    text = re.sub(r"(window_start_ns \d{10})\d{9}", r"\1", text)
    text = re.sub(r"\b18f65af4[0-9a-f]{8}\b", "WINDOW", text)
    return re.sub(r'(_deviation":)([0-9.e+-]+)', lambda it: f"{it[1]}{float(it[2]):.11g}", text)


def without_prose(text: str) -> str:
    text = re.sub(r'"(text|next)":"(\\.|[^"\\])*"', r'"\1":""', text)
    text = re.sub(r'"unseen":\[[^]]*\]', '"unseen":[]', text)
    text = re.sub(r"^(clk|vendor)/\S+( \([^)]*\))*\s+mean .*\n(  .*\n)*", "", text, flags=re.M)
    text = re.sub(r"^ *\* Relative: .*\n", "", text, flags=re.M)
    text = re.sub(r"^(wakeup/\S+ +)(forbade a suspend|held) ", r"\1", text, flags=re.M)
    text = re.sub(r"^cpu/.* idle in .*", lambda it: it[0].replace("~", ""), text, flags=re.M)
    text = re.sub(r"(:\d\d) UTC\b", r"\1", text)
    text = re.sub(r"^(# HELP \S+|start  |\d{4}-\S+ \S+ ).*", r"\1", text, flags=re.M)
    text = re.sub(r"which (noise explains|the runs are [a-z ]+);", "", text)
    return re.sub(r"\n+", "\n", text)


def main(released_path: Path, today_path: Path) -> bool:
    released = RELEASE.sub(r"\1RELEASE", without_prose(without_corrections(read(released_path))))
    today = RELEASE.sub(r"\1RELEASE", without_prose(without_corrections(today_path.read_text())))
    # From every output, so that a metric which this one rightly left out doesn't pass for new.
    metrics = set(METRIC.findall("\n".join(map(read, released_path.parent.iterdir()))))

    if released_path.name.endswith(".json.gz"):
        old_documents = documents(released)
        new = json_lines(without_additions(documents(today), old_documents, metrics))
        old = json_lines(old_documents)
    elif released_path.name == "diff.gz":
        # Rows that say nothing have gone, and those that the runs can't settle have come.
        today = re.sub(r"^The runs are too few.*?^(?=B took)", "", today, flags=re.M | re.S)
        today = re.sub(r"^(cpufreq/\S+ load|\S+ peak temperature) .*\n", "", today, flags=re.M)
        new = sorted(set(re.findall(r"^\S+/.*  .*\d.*\n", today, flags=re.M)))
        old = [line for line in new if line in released]
        assert len(old) > 100
    else:
        old = released.splitlines(keepends=True)
        new = [line for line in today.splitlines(keepends=True) if not is_new_line(line, metrics)]
    if old != new:
        difference = difflib.unified_diff(old, new, released_path.stem, "today")
        sys.stdout.writelines(list(difference)[:80])
    return old == new


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2])))
