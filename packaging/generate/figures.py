# SPDX-License-Identifier: GPL-2.0-only
"""The PromQL of the figures, as list_promql prints it."""
from typing import TextIO


class Figures:
    def __init__(self, listing: TextIO) -> None:
        self.texts: dict[tuple[str, str], str] = {}
        for paragraph in listing.read().strip().split("\n\n"):
            heading, promql = paragraph.split("\n", 1)
            subject_type, name = heading.split("\t")
            self.texts[subject_type, name] = promql

    def promql(self, subject_type: str, name: str) -> str:
        return self.texts[subject_type, name]

    def gpu_counter(self, counter: str) -> str:
        """Each counter has a metric of its own name, so they share one text."""
        return self.promql("gpu", "COUNTER").replace("COUNTER", counter)
