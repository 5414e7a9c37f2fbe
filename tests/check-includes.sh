#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Check the tree in the current folder: each #include must point to a lower
# layer, and no includes may form a circle. docs/contributing.md has the layers.
set -euo pipefail
export LC_ALL=C

# What each layer may include, besides itself and include/socstat.
lower="userspace/base userspace/schema userspace/model"
engines="$lower userspace/context userspace/figures userspace/findings userspace/metrics userspace/recording"
upper="$engines userspace/output userspace/subjects"
declare -A allowed=(
	[include/socstat]=""
	[bpf]=""

	[kmod/compat]=""
	[kmod/kbase-bridge]=""
	[kmod/core]="kmod/compat"
	[kmod/clock]="kmod/compat kmod/core"
	[kmod/cgroup]="kmod/compat kmod/core kmod/clock"
	[kmod/device]="kmod/compat kmod/core kmod/clock"
	[kmod/wakeup]="kmod/compat kmod/core kmod/clock"
	[kmod/engine]="kmod/compat kmod/core kmod/clock"
	[kmod/firmware]="kmod/compat kmod/core kmod/clock"
	[kmod/mali]="kmod/compat kmod/core kmod/clock kmod/engine kmod/kbase-bridge"
	[kmod/pmu]="kmod/compat kmod/core"
	[kmod/thermal]="kmod/compat kmod/core"
	[kmod/main.c]="kmod/compat kmod/core kmod/clock kmod/cgroup kmod/mali kmod/pmu"

	[userspace/base]=""
	[userspace/sampler]="userspace/base"
	[userspace/schema]="userspace/base"
	[userspace/model]="userspace/base userspace/schema"
	[userspace/context]="$lower"
	[userspace/figures]="$lower"
	[userspace/metrics]="$lower"
	[userspace/recording]="$lower"
	[userspace/findings]="$lower userspace/figures userspace/recording"
	[userspace/check]="$lower userspace/figures"
	[userspace/output]="$engines"
	[userspace/subjects]="$engines userspace/output"
	[userspace/backend]="$upper bpf"
	[userspace/page]="$upper"
	[userspace/http]="$upper userspace/backend userspace/page"
	[userspace/cmd]="$upper userspace/backend userspace/page userspace/http userspace/sampler userspace/check"
)
# The folders that the builds give to -I.
roots=(include kmod userspace bpf)

status=0
edges=()

complain() {
	echo "$*" >&2
	status=1
}

# layer_of FILE: sets $layer.
layer_of() {
	[[ $1 =~ ^(bpf)/ || $1 =~ ^([^/]+(/[^/]+)?) ]]
	layer=${BASH_REMATCH[1]}
}

# resolve FILE NAME: sets $header. Fails for a header that is not in this tree.
resolve() {
	local folder

	for folder in "${1%/*}" "${roots[@]}"; do
		header=$folder/$2
		[[ -f $header ]] || continue
		[[ $header != *./* ]] || header=$(realpath --no-symlinks --relative-to=. "$header")
		return 0
	done
	return 1
}

check_file() {
	local file=$1 own line name

	layer_of "$file"
	own=$layer
	if [[ ! -v allowed[$own] ]]; then
		complain "$file: $own is not a known layer; add it to tests/check-includes.sh"
		return
	fi
	while IFS=: read -r line name; do
		name=${name#*[\"<]}
		# <limits.h> is the system's, even beside a limits.h of ours.
		[[ $name == *\" || $name == */* ]] || continue
		resolve "$file" "${name%?}" || continue
		layer_of "$header"
		[[ " $own include/socstat ${allowed[$own]} " == *" $layer "* ]] ||
			complain "$file:$line: $own may not include $header"
		# A .c file and the header of the same name count as one.
		edges+=("${file%.?} ${header%.?}")
	done < <(grep -noE '^\s*#\s*include\s*["<][^">]+[">]' "$file")
}

while read -r file; do
	check_file "$file"
done < <(find "${roots[@]}" -name '*.[ch]' | sort)

if ! circles=$(printf '%s\n' "${edges[@]}" | tsort 2>&1 >/dev/null); then
	complain "$(sed 's/.*contains a loop.*/These include each other in a circle:/; s/^tsort: /  /' <<<"$circles")"
fi
exit $status
