# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash

# json_holds JQ_ARGUMENT...: the filter gives true, and nothing else. jq's own --exit-status passes
# an empty input before 1.7, and looks only at the last result.
json_holds() {
	local results

	results=$(jq "$@") && [[ $(sort -u <<<"$results") == true ]] && return
	echo "jq gave '$results' for: $*" >&2
	return 1
}
