#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Each way to build from source, for arm64. Debian has no Yocto, Buildroot or
# Android tree, so these make the calls that those would make, with Debian's tools.

load ../lib/board

CROSS=aarch64-linux-gnu-

setup() {
	local sysroot

	kernel_select 6.12
	kernel_prepare
	RELEASE=$(ls "$KERNEL_DIR/lib/modules")
	IMAGE=$BATS_TEST_TMPDIR/image
	sysroot=$("$TOP/scripts/sysroot" arm64)
	READER_FLAGS=("CPPFLAGS=-isystem $sysroot/usr/include"
		"LDFLAGS=-static -L$sysroot/usr/lib/${CROSS%-}")
	# Debian's headers would want pahole, and a key to sign with.
	MAKEFLAGS="-s -j$(nproc) -- CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_MODULE_SIG_ALL="
	export MAKEFLAGS
	mkdir "$BATS_TEST_TMPDIR/source"
	cd "$BATS_TEST_TMPDIR/source" || return
}

teardown() { board_stop; }

# The module that is somewhere in $IMAGE loads, and the reader given reads it.
works_on_the_board() {
	unset MAKEFLAGS
	board_start --icount --add "$IMAGE"
	guest "insmod \$(find /image/$1 -name 'socstat.ko*'); $2 metrics" >metrics
	grep '^socstat_cpu_cycles_total' metrics
}

# BitBake runs do_install under pseudo, which wraps each call that takes a path.
under_pseudo() {
	PSEUDO_LOCALSTATEDIR=$BATS_TEST_TMPDIR/pseudo PSEUDO_NOSYMLINKEXP=1 fakeroot-pseudo -- "$@" 3>&-
}

@test "make && make install, in a clone by URL" {
	local options=("KDIR=$KERNEL_DIR/build" ARCH=arm64 "CROSS_COMPILE=$CROSS" "${READER_FLAGS[@]}")

	git clone -q "file://$TOP" .
	make "${options[@]}"
	make "${options[@]}" install install-service "DESTDIR=$IMAGE"
	[[ -z $(git status --porcelain) ]]
	grep '^ExecStart=/usr/local/bin/socstat ' "$IMAGE/usr/local/lib/systemd/system/socstat.service"
	works_on_the_board "lib/modules/$RELEASE" /image/usr/local/bin/socstat
}

@test "Yocto's calls, on the files that the recipes fetch" {
	local recipes=$TOP/packaging/yocto/recipes-kernel/socstat reader common

	sed -n 's|^ *file://\(.*\);subdir.*|\1|p' "$recipes/socstat.inc" | tar -C "$TOP" -cT - | tar -x
	# module.bbclass keeps the kernel's source apart from what its build made.
	common=("KERNEL_SRC=$(echo "$KERNEL_DIR"/usr/src/*-common)" "O=$(realpath "$KERNEL_DIR/build")"
		"CC=${CROSS}gcc" "LD=${CROSS}ld.bfd" KBUILD_EXTRA_SYMBOLS=)
	export ARCH=arm64 CROSS_COMPILE=$CROSS
	make clean
	make "${common[@]}" "$(sed -n 's/^MAKE_TARGETS = "\(.*\)"/\1/p' "$recipes/socstat-module.bb")"
	under_pseudo make "${common[@]}" DEPMOD=echo "MODLIB=$IMAGE/lib/modules/$RELEASE" modules_install
	[[ -e Module.symvers ]]

	# The reader's recipe is shell already, and its toolchain comes by the environment.
	reader=$(sed -n '/^do_/,/^}/p; s/^EXTRA_OEMAKE = /EXTRA_OEMAKE=/p' "$recipes/socstat.bb")
	reader="oe_runmake() { make \$EXTRA_OEMAKE \"\$@\"; }; $reader"
	common=("CC=${CROSS}gcc" CFLAGS=-O2 "${READER_FLAGS[@]}" prefix=/usr nonarch_base_libdir=/lib "D=$IMAGE")
	env "${common[@]}" sh -ec "$reader; do_compile"
	under_pseudo env "${common[@]}" sh -ec "$reader; do_install"
	cmp packaging/system/socstat.service "$IMAGE/lib/systemd/system/socstat.service"
	works_on_the_board "lib/modules/$RELEASE" /image/usr/bin/socstat
}

@test "Buildroot's calls, through our package's own commands" {
	tar -C "$TOP" -c --exclude=./build --exclude=./.git . | tar -x
	# As pkg-generic.mk and pkg-kernel-module.mk have it, $(@D) is the source.
	cat >replay.mk <<-'EOF'
		include packaging/buildroot/external.mk
		TARGET_CONFIGURE_OPTS = CC=$(CROSS)gcc CFLAGS=-Os CPPFLAGS='$(CPPFLAGS)' LDFLAGS='$(LDFLAGS)'
		LINUX_MAKE = $(MAKE) -C $(LINUX_DIR) ARCH=arm64 CROSS_COMPILE=$(CROSS) DEPMOD=true \
		  INSTALL_MOD_PATH=$(TARGET_DIR) PWD=$(@D)/. M=$(@D)/.
		.RECIPEPREFIX = >
		$(CURDIR)/installed:
		> $(SOCSTAT_BUILD_CMDS)
		> $(LINUX_MAKE) modules
		> $(SOCSTAT_INSTALL_TARGET_CMDS)
		> $(SOCSTAT_INSTALL_INIT_SYSTEMD)
		> $(LINUX_MAKE) modules_install
	EOF
	env "${READER_FLAGS[@]}" "CROSS=$CROSS" "LINUX_DIR=$KERNEL_DIR/build" "TARGET_DIR=$IMAGE" \
		BR2_EXTERNAL_SOCSTAT_PATH=packaging/buildroot BR2_PACKAGE_SOCSTAT_GID=498 make -f replay.mk
	grep -x 'options socstat gid=498' "$IMAGE/etc/modprobe.d/socstat.conf"
	[[ -s $IMAGE/usr/lib/systemd/system/socstat.service ]]
	works_on_the_board "lib/modules/$RELEASE" /image/usr/bin/socstat
}

@test "Kleaf's generated Kbuild, and Soong's compiler call from another folder" {
	local android=(python3 "$TOP/tests/lib/android_build.py") sources flags

	tar -C "$TOP" -c Android.bp BUILD.bazel include kmod userspace | tar -x
	"${android[@]}" kbuild >Kbuild
	make -C "$KERNEL_DIR/build" ARCH=arm64 "CROSS_COMPILE=$CROSS" "M=$PWD" KCFLAGS=-Werror modules

	"${android[@]}" generate
	cat "$TOP"/userspace/page/web/* | cmp - <(zcat gen/page.html.gz)
	mapfile -t sources < <("${android[@]}" sources | sed 's|^|source/|')
	read -ra flags < <("${android[@]}" cflags source)
	# Soong links libm by itself.
	(cd .. && clang -std=gnu11 -Wall -Werror "${flags[@]}" "${sources[@]}" -levent -lz -lm -o socstat)
	../socstat metrics --source "$TOP/tests/fixtures/board.snapshot" | grep -x 'socstat_up 1'

	install -D -t "$IMAGE" socstat.ko
	works_on_the_board . socstat
}
