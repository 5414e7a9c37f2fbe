# SPDX-License-Identifier: GPL-2.0-only
"""Prints the Grafana dashboard. Reads the output of list_promql."""
import json
import re
import sys
from dataclasses import dataclass
from typing import Any

from figures import Figures

GRID_WIDTH = 24
PANEL_HEIGHT = 8
DATASOURCE = {"type": "prometheus", "uid": "${datasource}"}


@dataclass
class Panel:
    title: str
    description: str
    unit: str
    queries: dict[str, str]  # by legend
    width: int = 8
    kind: str = "timeseries"
    whole_fleet: bool = False
    # One stacked panel for each clock that the user has chosen.
    for_each_clock: bool = False


def rows(figures: Figures) -> dict[str, list[Panel]]:
    def clock(*names: str) -> dict[str, str]:
        return {"{{clock}} " + name: figures.promql("clock", name) for name in names}

    figure = figures.promql
    ways = ["read", "write"]
    return {
        "Fleet": [
            Panel("Boards with readable totals", "Boards whose server can read the module.",
                  "none", {"boards": "sum(socstat_up)"}, width=4, kind="stat", whole_fleet=True),
            Panel("Failed sources", "Over all boards. socstat doctor gives the fix.",
                  "none",
                  {"sources": 'sum(socstat_source_info{state="failed"}) or 0 * sum(socstat_up)'},
                  width=4, kind="stat", whole_fleet=True),
            Panel("Most time at a lowered limit",
                  "The ten clocks of the fleet that were capped, and at that limit, for longest.",
                  "percentunit",
                  {"{{instance}} {{clock}}": f"topk(10, {figure('clock', 'at the limit')})"},
                  width=16, whole_fleet=True),
        ],
        "Clocks of $instance": [
            Panel("Mean frequency",
                  "Idle, gated and offline time included. Vendor clocks with no unit are left out.",
                  "hertz",
                  {"{{source}}/{{clock}}": figure("clock", "mean")
                   + ' and on (source, clock) socstat_clock_info{unit="hz"}'}, width=12),
            Panel("Working sources", "1 where the line in status says working.",
                  "none", {"{{source}}": "socstat_source_up"}, width=6),
            Panel("Dropped events",
                  "Since the module was loaded. Any at all means that some clocks are not "
                  "counted.",
                  "none", {"{{source}}": "socstat_dropped_events_total"}, width=6),
            Panel("Time at each rate: $clock",
                  "Rates are in Hz. A gap at the top is time at an unknown rate, or past the "
                  "limit of the table.",
                  "percentunit", {"{{clock}} {{rate}}": figure("clock", "at RATE")},
                  width=GRID_WIDTH, for_each_clock=True),
        ],
        "Active, capped or powered off": [
            Panel("Capped", "The limit was below the top rate, whoever set it.",
                  "percentunit", clock("capped", "at the limit")),
            Panel("Floored", "The floor was above the lowest rate.",
                  "percentunit", clock("floored", "at the floor")),
            Panel("Allowed rates", "At the moment of each scrape.",
                  "hertz", {"{{clock}} limit": "socstat_clock_limit_hertz",
                            "{{clock}} floor": "socstat_clock_floor_hertz"}),
            Panel("Active",
                  "A clock was enabled, or a CPU of the policy was out of idle.",
                  "percentunit", {"{{source}}/{{clock}}": figure("clock", "active")}),
            Panel("Runtime-suspended", "A devfreq device was powered off.",
                  "percentunit", {"{{clock}}": figure("clock", "runtime-suspended")}),
            Panel("Offline",
                  "All of a policy's CPUs were offline. Its other figures count that time at "
                  "its last rate.",
                  "percentunit", {"{{clock}}": figure("clock", "offline")}),
            Panel("Delivered against requested",
                  "While busy. A gap between the two is firmware or hardware slowing the CPU. "
                  "Needs the cycles event.",
                  "hertz", clock("requested", "delivered")),
            Panel("Active time at each rate: $clock",
                  "Rates are in Hz. For cpufreq and clk.",
                  "percentunit", {"{{clock}} {{rate}}": figure("clock", "active at RATE")},
                  width=GRID_WIDTH, for_each_clock=True),
        ],
        "Why": [
            Panel("Capped by", "Whose request held the limit.",
                  "percentunit", {"{{clock}} {{owner}}": figure("clock", "capped by OWNER")}),
            Panel("Floored by", "Whose request held the floor.",
                  "percentunit", {"{{clock}} {{owner}}": figure("clock", "floored by OWNER")}),
            Panel("Throttled by hardware", "Only where the cpufreq driver reports it.",
                  "percentunit", {"{{clock}}": figure("clock", "throttled")}),
            Panel("Firmware", "What a Raspberry Pi's firmware did to the CPUs, by samples.",
                  "percentunit", {"{{condition}}": figure("condition", "active")}),
            Panel("Measured by firmware", "The real rate of a Raspberry Pi's CPUs.",
                  "hertz", {"{{clock}}": figure("measured", "measured")}),
            Panel("Load", "Of a cluster's CPUs, or as a device told its governor.",
                  "percentunit", {"{{clock}}": figure("clock", "load")}),
            Panel("Temperature", "And the lowest trip point at which each zone caps a clock.",
                  "celsius", {"{{zone}}": figure("zone", "temperature"),
                              "{{zone}} caps {{clock}}": "socstat_thermal_cooling_trip_celsius"}),
            Panel("Idle states", "The mean over the CPUs of each type.",
                  "percentunit",
                  {"{{core_type}} {{state}}": figure("core_type", "idle in STATE")}),
            Panel("Wake-up sources", "The five that kept the system from suspending for longest.",
                  "percentunit", {"{{name}}": f"topk(5, {figure('wakeup', 'keeps awake')} > 0)"}),
        ],
        "Who": [
            Panel(f"Top cgroups: {title}", description, unit,
                  {"{{cgroup}}": f"({figure('cgroup', name)})"
                                 f" and topk(10, {figure('cgroup', 'CPU load')} > 0)"})
            for title, name, unit, description in [
                ("CPU time", "CPU load", "percentunit", "100% is one CPU."),
                ("cycles", "CPU cycles", "hertz", "Rate times time, in each second."),
                ("mean rate", "mean rate", "hertz", "While its tasks were running."),
            ]
        ],
        "Power": [
            Panel("Measured power", "From energy counters, and meters that --meter names.",
                  "watt", {"{{meter}}": figure("meter", "power")}),
            Panel("Modelled power (relative, if from the kernel)",
                  "The kernel's model is not calibrated, so it is only relative.",
                  "watt", {"{{clock}} {{model}}": figure("clock", "power")}),
            Panel("Modelled power of cgroups (relative, if from the kernel)",
                  "The ten costliest. Base power belongs to none.",
                  "watt", {"{{cgroup}}": f"topk(10, {figure('cgroup', 'power')} > 0)"}),
        ],
        "What keeps it powered": [
            Panel("Active devices", "The ten that runtime PM had powered for longest.",
                  "percentunit", {"{{device}}": f"topk(10, {figure('device', 'active')} > 0)"}),
            Panel("Held by", "Who took each device into use, or the device that needed it.",
                  "percentunit", {"{{device}} by {{owner}}":
                                  f"topk(10, {figure('device', 'held by OWNER')} > 0)"}),
            Panel("Power domains", "The share of time on. Needs a reader that may use debugfs.",
                  "percentunit", {"{{domain}}": f"topk(10, {figure('domain', 'on')} > 0)"}),
            Panel("What woke the CPUs", "Exits from idle in each second, by cause.",
                  "hertz", {"{{cause}}": f"topk(10, {figure('cpu_wake', 'wake-ups')} > 0)"}),
            Panel("Latency requests", "Who limited how long a CPU may take to wake.",
                  "percentunit", {"{{owner}}": figure("cpu_latency", "held")}),
            Panel("What ended a suspend", "Resumes, by interrupt.",
                  "none", {"{{cause}}": figure("resume", "resumes")}),
            Panel("Governors", "Which one chose each rate.", "percentunit",
                  {"{{clock}} {{governor}}": f"{figure('clock', 'governed by GOVERNOR')} > 0"}),
        ],
        "GPU": [
            Panel("GPU load",
                  "Active cycles, as a share of the cycles of the GPU's clock. Needs counter "
                  "dumps: serve --gpu.sample. Busy is the time with work on the GPU, "
                  "and needs none.",
                  "percentunit",
                  {"{{gpu}}": figure("gpu", "load"), "{{gpu}} busy": figure("gpu", "busy")}),
            Panel("GPU programs",
                  "The time that each had work on the GPU, waiting behind others included.",
                  "percentunit",
                  {"{{process}} in {{cgroup}}": f"topk(10, {figure('program', 'GPU busy')} > 0)"}),
            Panel("Engines", "The time with work on each NPU, and on other GPUs.",
                  "percentunit", {"{{engine}}": figure("engine", "busy")}),
            Panel("Programs on engines", "The time that each had work there.",
                  "percentunit", {"{{process}} in {{cgroup}}":
                                  f"topk(10, {figure('engine_program', 'engine busy')} > 0)"}),
            Panel("GPU memory bandwidth", "Over the time that the dumps cover.",
                  "Bps", {"{{gpu}} " + way: figures.gpu_counter(f"external_{way}_bytes")
                          for way in ways}),
            Panel("GPU memory stalls", "For each L2 slice, as a share of active cycles.",
                  "percentunit",
                  {"{{gpu}} " + way: figure("gpu", f"{way} stalls") for way in ways}),
        ],
        "CPU": [
            Panel("Instructions per cycle", "An estimate where the events were multiplexed.",
                  "none", {"{{core_type}}": figure("core_type", "IPC")}),
            Panel("Miss ratios",
                  "Needs cpu_events=hwcpipe. An estimate where the events were multiplexed. On "
                  "Arm the cache is the L1 data cache.",
                  "percentunit", {"{{core_type}} cache": figure("core_type", "cache misses"),
                                  "{{core_type}} branch": figure("core_type", "branch misses")}),
            Panel("Time with a counter",
                  "Below 100% an event is multiplexed, and its figures are estimates.",
                  "percentunit",
                  {"{{event}}": "min by (event) (rate(socstat_cpu_event_running_seconds_total[5m])"
                   " / (rate(socstat_cpu_event_enabled_seconds_total[5m]) > 0))"}),
        ],
    }


def grafana_query(panel: Panel, promql: str) -> str:
    """Limit each metric to what the user has chosen, and use Grafana's window."""
    chosen = [] if panel.whole_fleet else ['instance="$instance"']
    if panel.for_each_clock:
        chosen.append('clock=~"$clock"')

    def select(metric: re.Match[str]) -> str:
        labels = ", ".join(filter(None, [*chosen, metric[2]]))
        return f"{metric[1]}{{{labels}}}" if labels else metric[1]

    selected = re.sub(r"(socstat_\w+)(?:\{(.*?)\})?", select, " ".join(promql.split()))
    return selected.replace("[5m]", "[$__rate_interval]")


def panel_json(panel: Panel) -> dict[str, Any]:
    defaults: dict[str, Any] = {"unit": panel.unit}
    if panel.unit != "celsius":
        defaults["min"] = 0
    repeat: dict[str, Any] = {}
    if panel.for_each_clock:
        repeat = {"repeat": "clock", "repeatDirection": "h", "maxPerRow": 3}
        defaults["max"] = 1
        defaults["custom"] = {"stacking": {"mode": "normal"}, "fillOpacity": 80, "lineWidth": 0}
    return {
        "type": panel.kind, "title": panel.title, "description": panel.description, **repeat,
        "datasource": DATASOURCE, "fieldConfig": {"defaults": defaults},
        "targets": [{"refId": chr(ord("A") + i), "legendFormat": legend,
                     "expr": grafana_query(panel, promql)}
                    for i, (legend, promql) in enumerate(panel.queries.items())],
    }


def lay_out(titled_rows: dict[str, list[Panel]]) -> list[dict[str, Any]]:
    """Place the panels from left to right, and start a new line when one is full."""
    placed: list[dict[str, Any]] = []
    y = 0

    def place(panel: dict[str, Any], x: int, width: int, height: int) -> None:
        position = {"x": x, "y": y, "w": width, "h": height}
        placed.append({"id": len(placed) + 1, **panel, "gridPos": position})

    for title, panels in titled_rows.items():
        place({"type": "row", "title": title}, 0, GRID_WIDTH, 1)
        x, y = 0, y + 1
        for panel in panels:
            if x + panel.width > GRID_WIDTH:
                x, y = 0, y + PANEL_HEIGHT
            place(panel_json(panel), x, panel.width, PANEL_HEIGHT)
            x += panel.width
        y += PANEL_HEIGHT
    return placed


def main() -> None:
    from_labels: dict[str, object] = {
        "type": "query", "datasource": DATASOURCE, "refresh": 2, "sort": 1}
    variables: list[dict[str, object]] = [
        {"name": "datasource", "label": "Data source", "type": "datasource", "query": "prometheus"},
        {"name": "instance", "label": "Board", **from_labels,
         "query": "label_values(socstat_up, instance)"},
        {"name": "clock", "label": "Clocks", **from_labels, "multi": True, "query":
         'label_values(socstat_clock_residency_seconds_total{instance="$instance"}, clock)'},
    ]
    print(json.dumps({
        "uid": "socstat", "title": "socstat", "tags": ["socstat"], "schemaVersion": 37,
        "graphTooltip": 1, "refresh": "1m", "time": {"from": "now-6h", "to": "now"},
        "templating": {"list": variables}, "panels": lay_out(rows(Figures(sys.stdin))),
    }, indent=2))


if __name__ == "__main__":
    main()
