# SPDX-License-Identifier: GPL-2.0-only
# Alerts; they need socstat.rules.yml. The thresholds are starting points.
groups:
  - name: socstat-board
    rules:
      # A cap costs nothing while there is no work. A clock whose limit is also its
      # floor sits there even when idle, so for it there must be a sign of work.
      - alert: SocstatHeldAtLoweredLimit
        expr: |
          clock:socstat_at_limit:ratio_rate5m > 0.5
          unless clock:socstat_busy:ratio_rate5m < 0.25
          unless clock:socstat_offline:ratio_rate5m > 0.5
          unless clock:socstat_runtime_suspended:ratio_rate5m > 0.5
          unless (socstat_clock_limit_hertz <= socstat_clock_floor_hertz unless clock:socstat_busy:ratio_rate5m)
        for: 15m
        labels: {severity: warning}
        annotations:
          # The owner is not a label, since a change of owner would restart the 15 minutes.
          summary: >-
            {{ $labels.clock }} on {{ $labels.instance }} is capped
            {{- with printf "topk(1, clock:socstat_capped_by:ratio_rate5m{job=%q, instance=%q, clock=%q})"
            $labels.job $labels.instance $labels.clock | query }} by {{ . | first | label "owner" }}{{ end -}}
            , and at that limit {{ $value | humanizePercentage }} of the time.

      # Where the rate is not known, as under intel_pstate, work is the only sign.
      - alert: SocstatHeldAtLoweredLimit
        expr: |
          clock:socstat_capped:ratio_rate5m > 0.5 and clock:socstat_busy:ratio_rate5m > 0.5
          unless clock:socstat_at_limit:ratio_rate5m
        for: 15m
        labels: {severity: warning, rate: unknown}
        annotations:
          summary: '{{ $labels.clock }} on {{ $labels.instance }} is busy, and capped {{ $value | humanizePercentage }} of the time.'

      # A trip at 30 C or less is unused, or is for the cold.
      - alert: SocstatHot
        expr: |
          socstat_thermal_temperature_celsius
          >= min without (trip, type) (socstat_thermal_trip_celsius{type=~"passive|hot|critical"} > 30)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.zone }} on {{ $labels.instance }} is past a trip, at {{ $value }} C.'

      # Even short dips can corrupt storage.
      - alert: SocstatUnderVoltage
        expr: increase(socstat_firmware_condition_seconds_total{condition="under_voltage"}[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: 'The supply of {{ $labels.instance }} has been too low; look at the power supply and its cable.'

      # Low voltage sets the other conditions too.
      - alert: SocstatFirmwareSlowsForHeat
        expr: |
          max without (condition) (rate(socstat_firmware_condition_seconds_total{condition!="under_voltage"}[5m]))
          - max without (condition) (rate(socstat_firmware_condition_seconds_total{condition="under_voltage"}[5m]))
          > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The firmware of {{ $labels.instance }} slows its CPUs for heat {{ $value | humanizePercentage }} of the time.'

      - alert: SocstatSlowerThanRequested
        expr: clock:socstat_delivered_per_requested:ratio_rate5m < 0.8 and clock:socstat_active:ratio_rate5m > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.clock }} on {{ $labels.instance }} delivers {{ $value | humanizePercentage }} of the frequency requested.'

      # A GPU that hardly works may stall without harm. Its load is not always
      # known, so the test is of its active cycles: 50 million a second.
      - alert: SocstatGpuMemoryStalls
        expr: |
          (gpu:socstat_read_stalls_per_slice:ratio_rate5m > 0.25 or gpu:socstat_write_stalls_per_slice:ratio_rate5m > 0.25)
          and rate(socstat_gpu_active_cycles_total[5m]) > 50e6
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'Each L2 slice of {{ $labels.gpu }} on {{ $labels.instance }} waits for memory in {{ $value | humanizePercentage }} of active cycles.'

  - name: socstat-blind
    rules:
      # A target is ours if its job's name says so. Under another name, such as
      # node_exporter's, it is ours for a day after it last served socstat_up.
      - alert: SocstatTargetDown
        expr: |
          up{job=~".*socstat.*"} == 0
          or up == 0 and on (job, instance) last_over_time(socstat_up[1d])
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'Prometheus cannot scrape {{ $labels.instance }}; is the board on, and its service running?'

      - alert: SocstatTotalsUnreadable
        expr: socstat_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The server on {{ $labels.instance }} cannot read the totals; is the module loaded?'

      # A source that a board never had, or that was turned off, is no fault.
      - alert: SocstatSourceBlind
        expr: |
          socstat_source_info{state="failed"}
          or socstat_source_info{state="absent"} and ignoring (state) max_over_time(socstat_source_up[1d]) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The {{ $labels.source }} source on {{ $labels.instance }} is blind ({{ $labels.state }}); socstat doctor says why.'

      - alert: SocstatEventsDropped
        expr: increase(socstat_dropped_events_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: 'The table of the {{ $labels.source }} source on {{ $labels.instance }} overflows; socstat doctor has the fix.'

      - alert: SocstatGpuTotalsTooLow
        expr: increase(socstat_gpu_saturated_values_total[5m]) > 0 or increase(socstat_gpu_sample_errors_total[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'Dumps of {{ $labels.gpu }} on {{ $labels.instance }} fail or come too seldom, so its totals are too low.'
