# SPDX-License-Identifier: GPL-2.0-only
# Recording rules for the figures of docs/reference.md. They keep whatever labels your
# targets have, and record nothing where a figure is not known.
#
# "make generate" writes this file from packaging/generate/rules.py.
groups:
  - name: socstat-clocks
    rules:
      - record: clock:socstat_mean_rate:rate5m
        expr: |
          ((rate(socstat_clock_cycles_total[5m]) + rate(socstat_clock_other_cycles_total[5m]))
            / (rate(socstat_clock_known_seconds_total[5m]) + rate(socstat_clock_other_seconds_total[5m]) > 0)
            and count_over_time(socstat_clock_other_cycles_total[5m]) == count_over_time(socstat_clock_cycles_total[5m])
            or rate(socstat_clock_cycles_total[5m]) / (rate(socstat_clock_known_seconds_total[5m]) > 0)
            unless socstat_clock_other_cycles_total)
      - record: clock:socstat_capped:ratio_rate5m
        expr: |
          rate(socstat_clock_capped_seconds_total[5m]) / (rate(socstat_clock_tracked_seconds_total[5m]) > 0)
      - record: clock:socstat_capped_by:ratio_rate5m
        expr: |
          rate(socstat_clock_capped_by_seconds_total[5m]) / ignoring (owner) group_left () (rate(socstat_clock_tracked_seconds_total[5m]) > 0)
      - record: clock:socstat_at_limit:ratio_rate5m
        expr: |
          rate(socstat_clock_at_limit_seconds_total[5m]) / (rate(socstat_clock_tracked_seconds_total[5m]) > 0)
          unless (rate(socstat_clock_unknown_seconds_total[5m]) > 0.01 * rate(socstat_clock_capped_seconds_total[5m])
            and rate(socstat_clock_capped_seconds_total[5m]) - rate(socstat_clock_at_limit_seconds_total[5m])
              > 0.01 * rate(socstat_clock_capped_seconds_total[5m]))
          or rate(socstat_clock_capped_seconds_total[5m]) / (rate(socstat_clock_tracked_seconds_total[5m]) > 0) == 0
      - record: clock:socstat_offline:ratio_rate5m
        expr: |
          rate(socstat_clock_offline_seconds_total[5m]) / (rate(socstat_clock_tracked_seconds_total[5m]) > 0)
      - record: clock:socstat_runtime_suspended:ratio_rate5m
        expr: |
          rate(socstat_clock_runtime_suspended_seconds_total[5m]) / (rate(socstat_clock_tracked_seconds_total[5m]) > 0)
      - record: clock:socstat_active:ratio_rate5m
        expr: |
          rate(socstat_clock_active_seconds_total[5m]) / (rate(socstat_clock_observed_seconds_total[5m]) > 0)
      - record: clock:socstat_delivered_per_requested:ratio_rate5m
        expr: |
          (rate(socstat_clock_delivered_cycles_total[5m]) / (rate(socstat_clock_busy_seconds_total[5m]) > 0)
          and abs(rate(socstat_clock_observed_seconds_total[5m]) - ignoring (source, clock) group_left ()
            max without (cpu, core_type, event) (rate(socstat_cpu_event_enabled_seconds_total{event="cycles"}[5m])))
            <= 0.02 * rate(socstat_clock_active_seconds_total[5m])
          unless rate(socstat_clock_delivered_cycles_total[5m])
            > 1.1 * socstat_clock_top_rate_hertz * rate(socstat_clock_busy_seconds_total[5m])
          unless ignoring (cpu, core_type) (socstat_clock_cpu_info and ignoring (source, clock, event)
            (rate(socstat_cpu_event_running_seconds_total{event="cycles"}[5m]) == 0 and rate(socstat_cpu_event_enabled_seconds_total{event="cycles"}[5m]) > 0)))
           / (((rate(socstat_clock_requested_cycles_total[5m]) + rate(socstat_clock_other_requested_cycles_total[5m]))
            / (rate(socstat_clock_known_busy_seconds_total[5m]) + rate(socstat_clock_other_busy_seconds_total[5m]) > 0)
            and count_over_time(socstat_clock_other_requested_cycles_total[5m]) == count_over_time(socstat_clock_requested_cycles_total[5m])
            or rate(socstat_clock_requested_cycles_total[5m]) / (rate(socstat_clock_known_busy_seconds_total[5m]) > 0)
            unless socstat_clock_other_requested_cycles_total) > 0)
  - name: socstat-gpu
    rules:
      - record: gpu:socstat_load:ratio_rate5m
        expr: |
          clamp_max(
            rate(socstat_gpu_active_cycles_total[5m]) / (rate(socstat_gpu_sampled_seconds_total[5m]) > 0)
            * ignoring (model, via, clock) group_left (clock) (
              socstat_gpu_info and ignoring (gpu, model, via, source) rate(socstat_clock_transitions_total{source="devfreq"}[5m]) == 0
              or socstat_gpu_info and ignoring (model, via, clock)
                increase(socstat_gpu_sampled_seconds_total[5m]) + 2 >= ignoring (gpu) group_left ()
                0.9 * (increase(socstat_elapsed_seconds_total[5m]) - increase(socstat_suspended_seconds_total[5m]) or increase(socstat_elapsed_seconds_total[5m])))
            / ignoring (gpu, source) group_left ()
              (((rate(socstat_clock_cycles_total{source="devfreq"}[5m]) + rate(socstat_clock_other_cycles_total{source="devfreq"}[5m]))
            / (rate(socstat_clock_known_seconds_total{source="devfreq"}[5m]) + rate(socstat_clock_other_seconds_total{source="devfreq"}[5m]) > 0)
            and count_over_time(socstat_clock_other_cycles_total{source="devfreq"}[5m]) == count_over_time(socstat_clock_cycles_total{source="devfreq"}[5m])
            or rate(socstat_clock_cycles_total{source="devfreq"}[5m]) / (rate(socstat_clock_known_seconds_total{source="devfreq"}[5m]) > 0)
            unless socstat_clock_other_cycles_total{source="devfreq"}) > 0),
            1)
      - record: gpu:socstat_busy:ratio_rate5m
        expr: |
          clamp_max(rate(socstat_gpu_busy_seconds_total[5m]) / ignoring () group_left ()
            (rate(socstat_gpu_busy_observed_seconds_total[5m]) > 0), 1)
      - record: gpu:socstat_read_bytes:rate5m
        expr: |
          rate(socstat_gpu_external_read_bytes_total[5m]) / (rate(socstat_gpu_sampled_seconds_total[5m]) > 0)
      - record: gpu:socstat_write_bytes:rate5m
        expr: |
          rate(socstat_gpu_external_write_bytes_total[5m]) / (rate(socstat_gpu_sampled_seconds_total[5m]) > 0)
      - record: gpu:socstat_read_stalls_per_slice:ratio_rate5m
        expr: |
          rate(socstat_gpu_external_read_stall_cycles_total[5m]) / (socstat_gpu_l2_slices * rate(socstat_gpu_active_cycles_total[5m]) > 0)
      - record: gpu:socstat_write_stalls_per_slice:ratio_rate5m
        expr: |
          rate(socstat_gpu_external_write_stall_cycles_total[5m]) / (socstat_gpu_l2_slices * rate(socstat_gpu_active_cycles_total[5m]) > 0)
      - record: clock:socstat_busy:ratio_rate5m
        expr: |
          clock:socstat_active:ratio_rate5m
          or clamp_max(rate(socstat_clock_delivered_cycles_total[5m]) / (rate(socstat_clock_cycles_total[5m]) > 0), 1)
          or label_replace(max without (gpu) (gpu:socstat_load:ratio_rate5m), "source", "devfreq", "", "")
          or label_replace(max without (gpu) (gpu:socstat_busy:ratio_rate5m
            * ignoring (model, via, clock) group_left (clock) socstat_gpu_info), "source", "devfreq", "", "")
  - name: socstat-cpu
    rules:
      - record: cpu:socstat_event_estimate:rate5m
        expr: |
          rate(socstat_cpu_event_estimate_total[5m]) / rate(socstat_cpu_event_enabled_seconds_total[5m])
          and rate(socstat_cpu_event_running_seconds_total[5m]) > 0
      - record: core_type:socstat_instructions_per_cycle:ratio_rate5m
        expr: |
          sum without (cpu, event) (
            rate(socstat_cpu_event_estimate_total{event="instructions"}[5m]) * ignoring (event)
              (rate(socstat_cpu_event_enabled_seconds_total{event="cycles"}[5m]) / ignoring (event) rate(socstat_cpu_event_enabled_seconds_total{event="instructions"}[5m]))
              ^ (abs(ln(rate(socstat_cpu_event_enabled_seconds_total{event="cycles"}[5m]) / ignoring (event) rate(socstat_cpu_event_enabled_seconds_total{event="instructions"}[5m])))
                >= bool -scalar(ln(vector(0.99))))
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="instructions"}[5m]) > 0
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="cycles"}[5m]) > 0)
           / (sum without (cpu, event) (
            rate(socstat_cpu_event_estimate_total{event="cycles"}[5m])
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="instructions"}[5m]) > 0
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="cycles"}[5m]) > 0) > 0)
      - record: core_type:socstat_cache_misses:ratio_rate5m
        expr: |
          sum without (cpu, event) (
            rate(socstat_cpu_event_estimate_total{event="cache_misses"}[5m]) * ignoring (event)
              (rate(socstat_cpu_event_enabled_seconds_total{event="cache_references"}[5m]) / ignoring (event) rate(socstat_cpu_event_enabled_seconds_total{event="cache_misses"}[5m]))
              ^ (abs(ln(rate(socstat_cpu_event_enabled_seconds_total{event="cache_references"}[5m]) / ignoring (event) rate(socstat_cpu_event_enabled_seconds_total{event="cache_misses"}[5m])))
                >= bool -scalar(ln(vector(0.99))))
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="cache_misses"}[5m]) > 0
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="cache_references"}[5m]) > 0)
           / (sum without (cpu, event) (
            rate(socstat_cpu_event_estimate_total{event="cache_references"}[5m])
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="cache_misses"}[5m]) > 0
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="cache_references"}[5m]) > 0) > 0)
      - record: core_type:socstat_branch_misses:ratio_rate5m
        expr: |
          sum without (cpu, event) (
            rate(socstat_cpu_event_estimate_total{event="branch_misses"}[5m]) * ignoring (event)
              (rate(socstat_cpu_event_enabled_seconds_total{event="branch_instructions"}[5m]) / ignoring (event) rate(socstat_cpu_event_enabled_seconds_total{event="branch_misses"}[5m]))
              ^ (abs(ln(rate(socstat_cpu_event_enabled_seconds_total{event="branch_instructions"}[5m]) / ignoring (event) rate(socstat_cpu_event_enabled_seconds_total{event="branch_misses"}[5m])))
                >= bool -scalar(ln(vector(0.99))))
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="branch_misses"}[5m]) > 0
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="branch_instructions"}[5m]) > 0)
           / (sum without (cpu, event) (
            rate(socstat_cpu_event_estimate_total{event="branch_instructions"}[5m])
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="branch_misses"}[5m]) > 0
            and ignoring (event) rate(socstat_cpu_event_running_seconds_total{event="branch_instructions"}[5m]) > 0) > 0)
