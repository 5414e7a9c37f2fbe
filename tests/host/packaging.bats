#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the packages repeat of the tree must stay true. make test-packages builds them.

load ../lib/board

setup() { cd "$TOP" || return; }

# The objects that a Kbuild links into the module, in a kernel that has everything.
objects_of() {
	local options

	mapfile -t options < <(cat Kbuild kmod/*/Kbuild | grep -o 'CONFIG_[A-Z_]*' | sed 's/$/=y/')
	# shellcheck disable=SC2016 # make expands it
	make -s -f "$1" src=. SOCSTAT_GKI=y "${options[@]}" --eval 'objects: ; @echo $(socstat-y)' objects |
		xargs -n 1 | sort
}

@test "the Kleaf target has Kbuild's objects" {
	python3 tests/lib/android_build.py kbuild >"$BATS_TEST_TMPDIR/Kbuild"
	objects_of Kbuild >"$BATS_TEST_TMPDIR/objects"
	grep -qx kmod/main.o "$BATS_TEST_TMPDIR/objects"
	objects_of "$BATS_TEST_TMPDIR/Kbuild" | diff "$BATS_TEST_TMPDIR/objects" -
}

@test "Android.bp has the sources of make BPF=0" {
	python3 tests/lib/android_build.py sources | sort >"$BATS_TEST_TMPDIR/sources"
	make -s BPF=0 print-USERSPACE_SOURCES | xargs -n 1 | sort | diff - "$BATS_TEST_TMPDIR/sources"
}

@test "each package, the manual page and the changelog have the module's version, and Yocto the license's checksum" {
	local version

	version=$(sed -n 's/^#define SOCSTAT_VERSION "\(.*\)"/\1/p' include/socstat/version.h)
	head -n 1 packaging/debian/changelog | grep -F "socstat ($version) "
	grep -xF "SOCSTAT_VERSION = $version" packaging/buildroot/package/socstat/socstat.mk
	grep -xF "PV = \"$version\"" packaging/yocto/recipes-kernel/socstat/socstat.inc
	grep '^\.TH' docs/socstat.1 | grep -F "\"socstat $version\""
	grep -m 1 '^## ' CHANGELOG.md | grep -xF "## $version"
	grep -F "md5=$(md5sum <LICENSE | cut -d' ' -f1)" packaging/yocto/recipes-kernel/socstat/socstat.inc
}
