# SPDX-License-Identifier: GPL-2.0-only
"""same_output.py RELEASED.gz TODAY: fails, with a diff, unless today's output is the released one.

It may have gained JSON keys and metrics, and it names the reader's own release. Sentences
and the layout of the clks' tables are for people, and are no part of the promise.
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


def read(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()


def is_new_metric(text: str, released_metrics: set[str]) -> bool:
    name = METRIC.search(text)
    return name is not None and name[0] not in released_metrics


def documents(text: str) -> list[Any]:
    found = []
    while text := text.lstrip():
        document, end = json.JSONDecoder().raw_decode(text)
        found.append(document)
        text = text[end:]
    return found


def without_additions(today: Any, released: Any, metrics: set[str]) -> Any:
    if isinstance(today, dict) and isinstance(released, dict):
        # A new label would make another series.
        return {
            key: value if key == "labels" else without_additions(value, released[key], metrics)
            for key, value in today.items()
            if key in released
        }
    if isinstance(today, list) and isinstance(released, list):
        kept = [
            item
            for item in today
            if not (isinstance(item, dict) and is_new_metric(str(item.get("name")), metrics))
        ]
        paired = [without_additions(new, old, metrics) for new, old in zip(kept, released)]
        return paired + kept[len(released):]
    return today


def json_lines(value: Any) -> list[str]:
    return json.dumps(value, indent=1, sort_keys=True).splitlines(keepends=True)


def without_corrections(text: str) -> str:
    """A recording's window started a little off, which also named its session.

    A standard deviation could be off in its last digit.
    """
    text = re.sub(r"(window_start_ns \d{10})\d{9}", r"\1", text)
    text = re.sub(r"\b18f65af4[0-9a-f]{8}\b", "WINDOW", text)
    return re.sub(r'(_deviation":)([0-9.e+-]+)', lambda it: f"{it[1]}{float(it[2]):.11g}", text)


def without_prose(text: str) -> str:
    text = re.sub(r'"(text|next)":"(\\.|[^"\\])*"', r'"\1":""', text)
    text = re.sub(r'"unseen":\[[^]]*\]', '"unseen":[]', text)
    text = re.sub(r"^(clk|vendor)/\S+( \([^)]*\))*\s+mean .*\n(  .*\n)*", "", text, flags=re.M)
    text = re.sub(r"^\* Relative: .*\n", "", text, flags=re.M)
    return re.sub(r"\n+", "\n", text)


def main(released_path: Path, today_path: Path) -> bool:
    released = RELEASE.sub(r"\1RELEASE", without_prose(without_corrections(read(released_path))))
    today = RELEASE.sub(r"\1RELEASE", without_prose(without_corrections(today_path.read_text())))
    # From every output, so that a metric which this one rightly left out doesn't pass for new.
    metrics = set(METRIC.findall("\n".join(map(read, released_path.parent.iterdir()))))

    if released_path.name.endswith(".json.gz"):
        old = json_lines(documents(released))
        new = json_lines(without_additions(documents(today), documents(released), metrics))
    else:
        old = released.splitlines(keepends=True)
        new = [line for line in today.splitlines(keepends=True) if not is_new_metric(line, metrics)]
    if old != new:
        difference = difflib.unified_diff(old, new, released_path.stem, "today")
        sys.stdout.writelines(list(difference)[:80])
    return old == new


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2])))
