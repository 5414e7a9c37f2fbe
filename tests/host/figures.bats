#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The list of figures, and the outputs that are made from it.

load ../lib/reader
load ../lib/prometheus

setup_file() {
	make -s -C "$TOP" build/promql.txt
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
	prometheus_stop
	server_stop
	growing_stop
}

python() { /usr/bin/python3 -B "$TOP/tests/lib/$1" "${@:2}"; }

# interval NAME: the figures from start.snapshot to NAME.snapshot, as JSON.
interval() {
	cp start.snapshot now
	socstat stat --source now --output ignored --save run -- cp "$1.snapshot" now
	socstat show --source run --format json
}

# value_of SUBJECT FIGURE: from a JSON list of figures on standard input.
value_of() {
	jq --arg subject "$1" --arg figure "$2" \
		'.figures[] | select(.subject == $subject and .figure == $figure) | .value'
}

@test "every figure is the same in C and in Prometheus, and is unknown in both or neither" {
	local file names=()

	python scenarios.py .
	for file in *.snapshot; do
		socstat metrics --source "$file" >"${file%.*}.metrics"
		[[ $file == start.* ]] && continue
		names+=("${file%.*}")
		interval "${file%.*}" >"${file%.*}.json"
	done
	python compare_figures.py samples "${names[@]}" >samples.txt
	prometheus_start_with_samples samples.txt
	python compare_figures.py check "$(prometheus_url)" "$TOP/build/promql.txt" "${names[@]}"
}

@test "IPC weighs each CPU by its cycles, and GPU load is over the time awake" {
	python scenarios.py .
	# CPU 0 runs 900M instructions in 1000M cycles, and CPU 1 60M in 200M.
	[[ $(interval hotplug | value_of cpu/cortex-a55 IPC) == 0.8 ]]
	# 600M active cycles in each second, at a mean rate of 740 MHz.
	[[ $(interval suspend | value_of gpu/mali0 load) == 0.8108* ]]
}

@test "a mean uses the exact cycles of bins and of other time" {
	python scenarios.py .
	[[ $(interval steady | value_of cpufreq/policy0 mean) == 1500000000 ]]
	# 1500M and 700M cycles in each 1.25 s.
	[[ $(interval other-rates | value_of cpufreq/policy0 mean) == 1760000000 ]]
}

@test "show lists the same figures as TSV and as JSON, zeros included" {
	socstat show --source "$BOARD" --format tsv | tr '\t' '|' >figures.tsv
	has_line figures.tsv 'subject|figure|unit|value' 'cpu/cortex-a55|IPC|ratio|0.5' \
		'cpufreq/policy0|at an unknown rate|share|0'
	run -1 grep -i 'nan\|inf' figures.tsv
	socstat show --source "$BOARD" --format json |
		jq -r '.figures[] | [.subject, .figure, .unit] | join("|")' >from-json
	sed '1d; s/|[^|]*$//' figures.tsv | diff - from-json
}

@test "the rules, the dashboard and the reference are what make generate writes, with every note" {
	mkdir -p packaging/{prometheus,grafana} docs
	make -s -C "$TOP" generate GENERATED="$PWD"
	diff "$TOP/packaging/prometheus/socstat.rules.yml" packaging/prometheus
	diff "$TOP/packaging/grafana/socstat.json" packaging/grafana
	diff "$TOP/docs/reference.md" docs
	run -1 grep 'TO BE WRITTEN' docs/reference.md
}
