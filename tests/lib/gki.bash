# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The module as it is built for Android's GKI, against one of the board's kernels.
# Source tests/board/lib/guest.sh first.

# gki_build KERNEL: build it if it is stale, and set GKI_MODULE to its path.
gki_build() {
	local out

	kernel_select "$1"
	kernel_prepare
	out=$TOP/build/gki/${KERNEL_DIR##*/}
	mkdir -p "$out"
	(
		flock 9
		image_link_sources "$out"
		MAKEFLAGS='' "${KERNEL_MAKE[@]}" -j"${JOBS:-$(nproc)}" M="$out" SOCSTAT_GKI=y \
			KCFLAGS=-Werror modules
	) 9>"$out.lock" >&2
	# shellcheck disable=SC2034 # for the caller
	GKI_MODULE=$out/socstat.ko
}
