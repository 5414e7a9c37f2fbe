# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash

# eventually COMMAND...: retries until it succeeds, for at most a minute.
eventually() {
	local deadline=$((SECONDS + 60))

	until "$@"; do
		if ((SECONDS > deadline)); then
			echo "never succeeded: $*" >&2
			return 1
		fi
		sleep 0.05
	done
}
