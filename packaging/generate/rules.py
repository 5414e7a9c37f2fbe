# SPDX-License-Identifier: GPL-2.0-only
"""Prints Prometheus's recording rules. Reads the output of list_promql."""
import sys
import textwrap

from figures import Figures

HEADER = """\
# SPDX-License-Identifier: GPL-2.0-only
# Recording rules for the figures of docs/reference.md. They keep whatever labels your
# targets have, and record nothing where a figure is not known.
#
# "make generate" writes this file from packaging/generate/rules.py.
groups:"""

# Not a figure, since it is of one CPU and for each second that the event was enabled.
EVENT_ESTIMATE = """\
rate(socstat_cpu_event_estimate_total[5m]) / rate(socstat_cpu_event_enabled_seconds_total[5m])
and rate(socstat_cpu_event_running_seconds_total[5m]) > 0"""

# Not a figure either. It is the best sign that a board offers of whether a clock has work:
# its active time, or else the CPUs' worth of cycles that a policy used, or else a GPU's load
# or busy time.
BUSY = """\
clock:socstat_active:ratio_rate5m
or clamp_max(rate(socstat_clock_delivered_cycles_total[5m]) \
/ (rate(socstat_clock_cycles_total[5m]) > 0), 1)
or label_replace(max without (gpu) (gpu:socstat_load:ratio_rate5m), "source", "devfreq", "", "")
or label_replace(max without (gpu) (gpu:socstat_busy:ratio_rate5m
  * ignoring (model, via, clock) group_left (clock) socstat_gpu_info), \
"source", "devfreq", "", "")"""


def groups(figures: Figures) -> dict[str, dict[str, str]]:
    figure = figures.promql
    return {
        "socstat-clocks": {
            "clock:socstat_mean_rate:rate5m": figure("clock", "mean"),
            "clock:socstat_capped:ratio_rate5m": figure("clock", "capped"),
            "clock:socstat_capped_by:ratio_rate5m": figure("clock", "capped by OWNER"),
            "clock:socstat_at_limit:ratio_rate5m": figure("clock", "at the limit"),
            "clock:socstat_offline:ratio_rate5m": figure("clock", "offline"),
            "clock:socstat_runtime_suspended:ratio_rate5m": figure("clock", "runtime-suspended"),
            "clock:socstat_active:ratio_rate5m": figure("clock", "active"),
            "clock:socstat_delivered_per_requested:ratio_rate5m":
                figure("clock", "delivered / requested"),
        },
        "socstat-gpu": {
            "gpu:socstat_load:ratio_rate5m": figure("gpu", "load"),
            "gpu:socstat_busy:ratio_rate5m": figure("gpu", "busy"),
            "gpu:socstat_read_bytes:rate5m": figures.gpu_counter("external_read_bytes"),
            "gpu:socstat_write_bytes:rate5m": figures.gpu_counter("external_write_bytes"),
            "gpu:socstat_read_stalls_per_slice:ratio_rate5m": figure("gpu", "read stalls"),
            "gpu:socstat_write_stalls_per_slice:ratio_rate5m": figure("gpu", "write stalls"),
            "clock:socstat_busy:ratio_rate5m": BUSY,
        },
        "socstat-cpu": {
            "cpu:socstat_event_estimate:rate5m": EVENT_ESTIMATE,
            "core_type:socstat_instructions_per_cycle:ratio_rate5m": figure("core_type", "IPC"),
            "core_type:socstat_cache_misses:ratio_rate5m": figure("core_type", "cache misses"),
            "core_type:socstat_branch_misses:ratio_rate5m": figure("core_type", "branch misses"),
        },
    }


def main() -> None:
    print(HEADER)
    for group, rules in groups(Figures(sys.stdin)).items():
        print(f"  - name: {group}\n    rules:")
        for name, promql in rules.items():
            print(f"      - record: {name}\n        expr: |")
            print(textwrap.indent(promql, " " * 10))


if __name__ == "__main__":
    main()
