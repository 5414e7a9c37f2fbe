#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Android's common kernel and Rockchip's BSP export their file functions in a
# namespace. This boots no guest; it is here so that it runs for each kernel.

load ../lib/board

# Run the kernel's own modpost on the module, as if those functions were in the
# namespace $1. It writes beside the object, so it gets a copy.
modpost_with() {
	kernel_select "${BOARD_KERNEL:-6.12}"
	kernel_prepare
	image_build
	cd "$BATS_TEST_TMPDIR" || return
	cp "$IMAGE_BUILD"/socstat.{o,mod} .
	# It reads the sources too, for srcversion, and some kernels name them relatively.
	ln -sf "$IMAGE_BUILD/kmod" .
	awk -F '\t' -v OFS='\t' -v name="$1" \
		'$2 == "filp_open" || $2 == "kernel_read" { $5 = name } { print }' \
		"$KERNEL_DIR/build/Module.symvers" >Module.symvers
	run "$KERNEL_DIR/build/scripts/mod/modpost" -e -i Module.symvers socstat.o
	echo "$output"
}

@test "modpost accepts the module, under either name of Android's namespace" {
	modpost_with VFS_internal_I_am_really_a_filesystem_and_am_NOT_a_driver
	[[ $status == 0 && $output != *namespace* ]]
	modpost_with ANDROID_GKI_VFS_EXPORT_ONLY
	[[ $status == 0 && $output != *namespace* ]]
}

@test "the same modpost refuses it for a namespace that it doesn't import" {
	modpost_with SOME_OTHER
	[[ $status != 0 && $output == *filp_open*'from namespace '*SOME_OTHER* ]]
}
