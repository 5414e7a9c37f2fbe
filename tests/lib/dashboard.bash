# shellcheck shell=bash
# The Grafana dashboard's queries, put to the Prometheus of prometheus.bash.

# shellcheck source=tests/lib/prometheus.bash
source "${BASH_SOURCE[0]%/*}/prometheus.bash"

PACKAGING=$(realpath "${BASH_SOURCE[0]%/*}/../../packaging")

# dashboard_results INSTANCE CLOCK WINDOW: a line "PANEL | LEGEND | VALUE" for
# each series, with "none" as the value of a query that gives no series.
dashboard_results() {
	local title legend query answer

	while IFS=$'\t' read -r title legend query; do
		query=${query//\$instance/$1} query=${query//\$clock/$2}
		answer=$(prometheus_query "${query//\$__rate_interval/$3}") || return
		jq -r --arg title "${title%%:*}" --arg legend "$legend" '
			(.[] | .metric as $labels
				| [($legend | gsub("{{(?<name>\\w+)}}"; $labels[.name])),
					(.value[1] | tonumber * 1000 | round / 1000)])
			// [$legend, "none"] | "\($title) | \(.[0]) | \(.[1])"' <<<"$answer" || return
	done < <(jq -r '.panels[] | .title as $title | .targets[]?
		| [$title, .legendFormat, .expr] | join("\t")' "$PACKAGING/grafana/socstat.json")
}
