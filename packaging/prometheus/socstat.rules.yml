# SPDX-License-Identifier: GPL-2.0-only
# Recording rules; docs/fleet.md lists them. They keep whatever labels your
# targets have, and record nothing where a figure is not known.
groups:
  - name: socstat-clocks
    rules:
      - record: clock:socstat_mean_rate:rate5m
        expr: rate(socstat_clock_cycles_total[5m]) / (rate(socstat_clock_known_seconds_total[5m]) > 0)

      - record: clock:socstat_capped:ratio_rate5m
        expr: rate(socstat_clock_capped_seconds_total[5m]) / (rate(socstat_clock_tracked_seconds_total[5m]) > 0)

      - record: clock:socstat_at_limit:ratio_rate5m
        expr: rate(socstat_clock_at_limit_seconds_total[5m]) / (rate(socstat_clock_tracked_seconds_total[5m]) > 0)

      - record: clock:socstat_active:ratio_rate5m
        expr: rate(socstat_clock_active_seconds_total[5m]) / (rate(socstat_clock_observed_seconds_total[5m]) > 0)

      # Only where cycles were counted over the same window as busy time, no CPU
      # was left without a counter for them, and none seems to run on in idle.
      - record: clock:socstat_delivered_per_requested:ratio_rate5m
        expr: |
          rate(socstat_clock_delivered_cycles_total[5m]) / (rate(socstat_clock_busy_seconds_total[5m]) > 0)
          / (rate(socstat_clock_requested_cycles_total[5m]) / (rate(socstat_clock_known_busy_seconds_total[5m]) > 0))
          and abs(
            rate(socstat_clock_observed_seconds_total[5m]) - ignoring (source, clock) group_left
            max without (cpu, core_type, event) (rate(socstat_cpu_event_enabled_seconds_total{event="cycles"}[5m]))
          ) <= 0.02 * rate(socstat_clock_active_seconds_total[5m])
          unless rate(socstat_clock_delivered_cycles_total[5m])
            > 1.1 * socstat_clock_top_rate_hertz * rate(socstat_clock_busy_seconds_total[5m])
          unless ignoring (source, clock, cpu, core_type, event) (
            rate(socstat_cpu_event_running_seconds_total{event="cycles"}[5m]) == 0
            and rate(socstat_cpu_event_enabled_seconds_total{event="cycles"}[5m]) > 0
          )

  - name: socstat-gpu
    rules:
      # Active cycles, as a share of the cycles of the GPU's devfreq clock. That
      # clock's mean is over all of the time, so nearly all must have been sampled.
      - record: gpu:socstat_load:ratio_rate5m
        expr: |
          clamp_max(
            rate(socstat_gpu_active_cycles_total[5m]) / (rate(socstat_gpu_sampled_seconds_total[5m]) > 0)
            * ignoring (model, via, clock) group_left (clock) socstat_gpu_info
            / ignoring (gpu, source) group_left () (
              rate(socstat_clock_cycles_total{source="devfreq"}[5m])
              / (rate(socstat_clock_known_seconds_total[5m]) > 0)
            ), 1)
          and ignoring (clock) (
            increase(socstat_gpu_sampled_seconds_total[5m]) + 2
            > ignoring (gpu) group_left () 0.9 * increase(socstat_elapsed_seconds_total[5m])
          )

      - record: gpu:socstat_read_bytes:rate5m
        expr: rate(socstat_gpu_external_read_bytes_total[5m]) / (rate(socstat_gpu_sampled_seconds_total[5m]) > 0)

      - record: gpu:socstat_write_bytes:rate5m
        expr: rate(socstat_gpu_external_write_bytes_total[5m]) / (rate(socstat_gpu_sampled_seconds_total[5m]) > 0)

      # The counters are summed over the L2 slices, and GPUs differ in those.
      - record: gpu:socstat_read_stalls_per_slice:ratio_rate5m
        expr: |
          rate(socstat_gpu_external_read_stall_cycles_total[5m]) / socstat_gpu_l2_slices
          / (rate(socstat_gpu_active_cycles_total[5m]) > 0)

      - record: gpu:socstat_write_stalls_per_slice:ratio_rate5m
        expr: |
          rate(socstat_gpu_external_write_stall_cycles_total[5m]) / socstat_gpu_l2_slices
          / (rate(socstat_gpu_active_cycles_total[5m]) > 0)

  - name: socstat-cpu
    rules:
      # For each second that the event was asked for, so that events compare
      # even if one was chosen later. An estimate where it was multiplexed.
      - record: cpu:socstat_event_estimate:rate5m
        expr: |
          rate(socstat_cpu_event_estimate_total[5m]) / rate(socstat_cpu_event_enabled_seconds_total[5m])
          and rate(socstat_cpu_event_running_seconds_total[5m]) > 0

      # Each ratio is over the CPUs that counted both of its events.
      - record: core_type:socstat_instructions_per_cycle:ratio_rate5m
        expr: |
          sum without (cpu, event) (cpu:socstat_event_estimate:rate5m{event="instructions"}
            and ignoring (event) cpu:socstat_event_estimate:rate5m{event="cycles"})
          / (sum without (cpu, event) (cpu:socstat_event_estimate:rate5m{event="cycles"}
            and ignoring (event) cpu:socstat_event_estimate:rate5m{event="instructions"}) > 0)

      - record: core_type:socstat_cache_misses:ratio_rate5m
        expr: |
          sum without (cpu, event) (cpu:socstat_event_estimate:rate5m{event="cache_misses"}
            and ignoring (event) cpu:socstat_event_estimate:rate5m{event="cache_references"})
          / (sum without (cpu, event) (cpu:socstat_event_estimate:rate5m{event="cache_references"}
            and ignoring (event) cpu:socstat_event_estimate:rate5m{event="cache_misses"}) > 0)

      - record: core_type:socstat_branch_misses:ratio_rate5m
        expr: |
          sum without (cpu, event) (cpu:socstat_event_estimate:rate5m{event="branch_misses"}
            and ignoring (event) cpu:socstat_event_estimate:rate5m{event="branch_instructions"})
          / (sum without (cpu, event) (cpu:socstat_event_estimate:rate5m{event="branch_instructions"}
            and ignoring (event) cpu:socstat_event_estimate:rate5m{event="branch_misses"}) > 0)
