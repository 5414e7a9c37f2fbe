# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Debian's Prometheus on loopback, scraping one target.

# shellcheck source=tests/lib/wait.bash
source "${BASH_SOURCE[0]%/*}/wait.bash"

PROMETHEUS_DIR=$BATS_FILE_TMPDIR/prometheus

# prometheus_start HOST:PORT [RULE_FILE...]: returns after the first good scrape.
prometheus_start() {
	local rules=("${@:2}")

	rm -rf "$PROMETHEUS_DIR"
	mkdir "$PROMETHEUS_DIR"
	# A scrape that is under a second after the last gets the same restricted totals.
	cat >"$PROMETHEUS_DIR/config.yml" <<-EOF
		global: {scrape_interval: 2s, evaluation_interval: 1s}
		rule_files: [$(IFS=, && echo "${rules[*]}")]
		scrape_configs: [{job_name: socstat, static_configs: [{targets: ["$1"]}]}]
	EOF
	prometheus_run && prometheus_wait 'up == 1'
}

# prometheus_start_with_samples FILE: imports OpenMetrics text, and scrapes nothing.
prometheus_start_with_samples() {
	rm -rf "$PROMETHEUS_DIR"
	mkdir "$PROMETHEUS_DIR"
	: >"$PROMETHEUS_DIR/config.yml"
	promtool tsdb create-blocks-from openmetrics --quiet "$1" "$PROMETHEUS_DIR/data" &&
		prometheus_run
}

# shellcheck disable=SC2120 # a test may add options
prometheus_run() {
	prometheus "$@" --config.file "$PROMETHEUS_DIR/config.yml" \
		--storage.tsdb.path "$PROMETHEUS_DIR/data" \
		--web.listen-address 127.0.0.1:0 >"$PROMETHEUS_DIR/log" 2>&1 3>&- &
	echo $! >"$PROMETHEUS_DIR/pid"
	eventually grep -q 'ready to receive web requests' "$PROMETHEUS_DIR/log"
}

prometheus_url() {
	sed -n 's|.*msg="Listening on" address=|http://|p' "$PROMETHEUS_DIR/log"
}

# prometheus_query PROMQL: prints the result, a JSON list of {metric, value}. It is
# for now, or for $PROMETHEUS_TIME.
prometheus_query() {
	local answer

	answer=$(curl -sS --noproxy '*' --max-time 30 --data-urlencode "query=$1" \
		--data "time=${PROMETHEUS_TIME-}" "$(prometheus_url)/api/v1/query") || return
	jq -c 'if .status == "success" then .data.result else error(.error) end' <<<"$answer"
}

# prometheus_has PROMQL: the query gives a series now.
prometheus_has() {
	[[ $(prometheus_query "$1") = '[{'* ]]
}

# prometheus_wait PROMQL: until it does.
prometheus_wait() {
	eventually prometheus_has "$1"
}

prometheus_stop() {
	[[ -f $PROMETHEUS_DIR/pid ]] || return 0
	# Its data is thrown away, so there is nothing to shut down gently.
	kill -KILL "$(<"$PROMETHEUS_DIR/pid")"
	rm "$PROMETHEUS_DIR/pid"
}
