#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Whether export and the page's history are linear in the window, and whether a scrape waits for one.
# shellcheck disable=SC2016 # awk expands its script
set -euo pipefail
# shellcheck source=tests/lib/bench-recording.bash
. "$(dirname "$0")/../lib/bench-recording.bash"

start=1798600000
record_hour mixed
repeat_for_week mixed

# The wall time in ms.
timed() {
	local before=${EPOCHREALTIME/./}

	"$@" >/dev/null
	echo $(((${EPOCHREALTIME/./} - before) / 1000))
}

iso() { date -u -d "@$1" +%FT%TZ; }
get() { curl -fsS --noproxy '*' "$url/$1"; }
history() { get "history.json?since=$1&until=$(($1 + $2))"; }
scrape_ms() { curl -fsS --noproxy '*' -o /dev/null -w '%{time_total}\n' "$url/metrics" | awk '{ print $1 * 1000 }'; }

"$socstat" serve --source snapshots/000 --record week --interval 1440m --web.listen-address 127.0.0.1:0 2>log &
child=$!
until url=$(grep -om 1 'http://[0-9.:]*' log); do sleep 0.1; done

{
	for seconds in 8640 86400; do
		echo "export_$seconds $(timed "$socstat" export --source week --since "$(iso $start)" --until "$(iso $((start + seconds)))")"
		echo "history_$seconds $(timed history $start $seconds)"
	done
	"$socstat" report --source week --since "$(iso $start)" --until "$(iso $((start + 86400)))" --output report.html
	echo "report $(stat -c %s report.html)"
	echo "again $(timed history $((start + 720)) 86400)"
	history $((start + 2 * 86400)) 86400 >/dev/null &
	while kill -0 $! 2>/dev/null; do echo "beside $(scrape_ms)"; done
} | judge '
	{ count[$1]++; ms[$1] += $2; if ($2 > worst[$1]) worst[$1] = $2 }
	END {
		split("export history", names)
		for (i = 1; i <= 2; i++) {
			short = ms[names[i] "_8640"]
			long = ms[names[i] "_86400"]
			bar(long < 12 * short, sprintf("%s: %d ms for 2.4 hours, %d ms for a day: %.1f times; under 12",
				names[i], short, long, long / short))
		}
		bar(ms["report"] < 2e6, sprintf("the report of a day: %d KB; under 2,000", ms["report"] / 1000))
		printf "the same day, 12 minutes later: %d ms\n", ms["again"]
		bar(worst["beside"] < 100, sprintf("%d scrapes beside the history of a day: %.1f ms, at worst %.1f; under 100",
			count["beside"], ms["beside"] / count["beside"], worst["beside"]))
		guard("the report", ms["report"], 2e6)
	}'
