#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The reader's size on a board: for arm64, dynamically linked, stripped, and without libbpf.
# shellcheck disable=SC2016 # awk expands its script
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

triplet=$(debian_triplet arm64)
headers=$(scripts/sysroot arm64)/usr/include
libraries=$CACHE/shared-libraries-arm64

# The sysroot has only the static ones.
fetch_libraries() {
	local name

	debian_unpack "$1/deb" bookworm arm64 libevent-core-2.1-7 libevent-extra-2.1-7 zlib1g
	for name in libevent_core libevent_extra libz; do
		cp "$(find "$1/deb" -type f -name "${name}[-.]*so*")" "$1/$name.so"
	done
	rm -r "$1/deb"
}

# measure NAME BAR_KB GUARD_KB VARIABLE=VALUE
measure() {
	local out=build/size-$1

	make -s -j"$(nproc)" userspace OUT="$out" CC="$triplet-gcc" "$4" \
		CPPFLAGS="-isystem $headers" LDFLAGS="-s -L$libraries"
	echo "$1 $2 $3 $(stat -c %s "$out/socstat")"
}

cached "$libraries" fetch_libraries
{
	measure full 512 560 BPF=0
	measure tiny 180 270 TINY=1
} | judge '{
	bar($4 < 1000 * $2, "the " $1 " reader is " $4 " bytes; the bar is " $2 " KB")
	guard("the " $1 " reader", $4, 1000 * $3)
}'
