#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The reader's size on a board: for arm64, dynamically linked, stripped, and without libbpf.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../../scripts/lib/common.sh"
# shellcheck source=scripts/lib/debian.sh
. "$TOP/scripts/lib/debian.sh"
cd "$TOP"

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

# measure NAME LIMIT_KB VARIABLE=VALUE
measure() {
	local out=build/size-$1 bytes

	make -s -j"$(nproc)" userspace OUT="$out" CC="$triplet-gcc" "$3" \
		CPPFLAGS="-isystem $headers" LDFLAGS="-s -L$libraries"
	bytes=$(stat -c %s "$out/socstat")
	if ((bytes < $2 * 1000)); then
		printf 'met:    '
	else
		printf 'MISSED: '
		missed=1
	fi
	echo "the $1 reader is $bytes bytes; the limit is $2 KB"
}

cached "$libraries" fetch_libraries
missed=0
measure full 512 BPF=0
measure tiny 180 TINY=1
((!missed))
