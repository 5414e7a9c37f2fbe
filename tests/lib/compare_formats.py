# SPDX-License-Identifier: GPL-2.0-only
"""Check that OPENMETRICS, PROMETHEUS and JSON files hold the same series, once each."""

import importlib
import json
import sys
from pathlib import Path

Series = tuple[str, list[tuple[str, str]], float]


def parse(parser: str, path: str) -> list[Series]:
    module = importlib.import_module(parser)
    families = module.text_string_to_metric_families(Path(path).read_text("ascii"))
    return [
        (sample.name, sorted(sample.labels.items()), float(sample.value))
        for family in families
        for sample in family.samples
    ]


def main(openmetrics_path: str, prometheus_path: str, json_path: str) -> None:
    series = parse("prometheus_client.openmetrics.parser", openmetrics_path)
    listed = [
        (item["name"], sorted(item["labels"].items()), float(item["value"]))
        for item in json.loads(Path(json_path).read_text("ascii"))["metrics"]
    ]
    assert series, "no series"
    assert series == parse("prometheus_client.parser", prometheus_path)
    assert series == listed
    # Both Prometheus and the Python parser let a repeated series pass.
    assert len({(name, tuple(labels)) for name, labels, _ in series}) == len(series)


if __name__ == "__main__":
    main(*sys.argv[1:])
