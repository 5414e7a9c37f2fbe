# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Paths and messages for every script of the build and the tests.

TOP=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${SOCSTAT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/socstat}
# Debian keeps depmod and its kin out of an ordinary user's path.
PATH=$PATH:$CACHE/host/usr/bin:/usr/sbin:/sbin
export TOP CACHE PATH

say() {
	printf '==> %s\n' "$*" >&2
}

die() {
	printf '%s: %s\n' "${0##*/}" "$*" >&2
	exit 1
}

# cached DIR FUNCTION [ARG...]
# Unless DIR is complete, empty it and call FUNCTION DIR ARG... Two runs may
# share the cache, and either may be interrupted.
cached() {
	local dir=$1 fill=$2
	shift 2

	[[ ! -e $dir/.complete ]] || return 0
	mkdir -p "$(dirname "$dir")"
	(
		set -e
		flock 9
		[[ ! -e $dir/.complete ]] || exit 0
		rm -rf "$dir"
		mkdir "$dir"
		"$fill" "$dir" "$@"
		touch "$dir/.complete"
	) 9>"$dir.lock"
}

# quietly COMMAND...: show its output only if it fails.
quietly() {
	local output

	output=$("$@" 2>&1) && return
	printf '%s\n' "$output" >&2
	return 1
}
