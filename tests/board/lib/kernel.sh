# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The kernels that the board boots. Each is a folder in the cache with Image,
# build/ to compile modules against, and lib/modules/.

# Set KERNEL_DIR, KERNEL_ARCH and KERNEL_MAKE for the kernel named $1.
# shellcheck disable=SC2034 # for the caller
kernel_select() {
	local hash prefix

	KERNEL_NAME=$1
	KERNEL_ARCH=arm64
	KERNEL_DIR=$CACHE/kernels/$1
	KERNEL_PACKAGES=
	case $1 in
	5.10) KERNEL_RECIPE=(kernel_fetch_stock bullseye arm64) ;;
	6.1) KERNEL_RECIPE=(kernel_fetch_stock bookworm arm64) ;;
	6.12) KERNEL_RECIPE=(kernel_fetch_stock bookworm 6.12-arm64) ;;
	backports) KERNEL_RECIPE=(kernel_fetch_backports) KERNEL_PACKAGES=$1 ;;
	armhf) KERNEL_RECIPE=(kernel_fetch_armhf) KERNEL_ARCH=$1 KERNEL_PACKAGES=$1 ;;
	amd64) KERNEL_RECIPE=(kernel_fetch_stock bookworm 6.12-amd64) KERNEL_ARCH=$1 KERNEL_PACKAGES=$1 ;;
	debug | cfi | builtin)
		hash=$(kernel_options | sha256sum)
		KERNEL_DIR+=-${hash:0:8}
		KERNEL_RECIPE=(kernel_build)
		[[ $1 == debug ]] || KERNEL_PACKAGES=clang
		[[ $1 != builtin ]] || KERNEL_RECIPE=(kernel_copy_cfi)
		;;
	*) die "no kernel '$1': choose 5.10, 6.1, 6.12, backports, armhf, amd64, debug, cfi or builtin" ;;
	esac

	# Without BTF for modules, the build needs no pahole.
	KERNEL_FLAGS=("ARCH=$(kernel_architecture)" CONFIG_DEBUG_INFO_BTF_MODULES=)
	prefix=$(debian_triplet "$KERNEL_ARCH")-
	case $1 in
	cfi | builtin) KERNEL_FLAGS+=(LLVM=-16 HOSTCC=gcc) ;;
	backports) KERNEL_FLAGS+=("CC=$KERNEL_DIR/usr/bin/${prefix}gcc" PAHOLE_VERSION=0 CONFIG_PAHOLE_VERSION=0) ;;
	*) KERNEL_FLAGS+=("CROSS_COMPILE=$prefix" "CC=${prefix}gcc") ;;
	esac
	KERNEL_MAKE=(make -s -C "$KERNEL_DIR/build" "${KERNEL_FLAGS[@]}")
}

kernel_architecture() {
	case $KERNEL_ARCH in
	armhf) echo arm ;;
	amd64) echo x86 ;;
	*) echo "$KERNEL_ARCH" ;;
	esac
}

kernel_prepare() {
	[[ -z $KERNEL_PACKAGES ]] ||
		"$TOP/scripts/install-packages" "$TOP/tests/packages/kernels/$KERNEL_PACKAGES.list" >&2
	cached "$KERNEL_DIR" "${KERNEL_RECIPE[@]}"
}

kernel_fetch_stock() {
	local dir=$1 suite=$2 flavour=$3 headers release common kbuild image
	local from=("$suite" "$KERNEL_ARCH")

	# Only the metapackages keep their names.
	headers=$(debian_dependency "${from[@]}" "linux-headers-$flavour" ^linux-headers-)
	release=${headers#linux-headers-}
	common=$(debian_dependency "${from[@]}" "$headers" '-common$')
	kbuild=$(debian_dependency "${from[@]}" "$headers" ^linux-kbuild-)
	image=("linux-image-$release")
	[[ $suite != *-backports ]] || image=(linux-{base,binary,modules}-"$release")
	debian_unpack "$dir" "${from[@]}" "${image[@]}" "$headers" "$common"
	debian_unpack "$dir" "$suite" "$HOST_ARCH" "$kbuild"

	sed -i "s|\([ =]\)/usr/src/|\1$dir/usr/src/|" "$dir/usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" "$dir/build"
	[[ -d $dir/lib/modules ]] || ln -s usr/lib "$dir/lib"
	ln -sr "$(find "$dir" -type f -name 'vmlinuz*')" "$dir/Image"
}

# Its headers want its own Debian's compiler, and its modpost that Debian's libc.
kernel_fetch_backports() {
	local dir=$1 compiler

	kernel_fetch_stock "$dir" trixie-backports arm64
	compiler=$(sed -n 's/^CONFIG_GCC_VERSION=\(.*\)....$/gcc-\1/p' "$dir/build/.config")
	debian_unpack_runnable "$dir" trixie "$compiler-aarch64-linux-gnu" libdw1t64
	ln -s "aarch64-linux-gnu-$compiler" "$dir/usr/bin/aarch64-linux-gnu-gcc"
}

kernel_fetch_source() {
	debian_unpack "$1/deb" bookworm "$HOST_ARCH" linux-source-6.12
	say "Unpacking the kernel's source"
	tar -xf "$1/deb/usr/src/linux-source-6.12.tar.xz" -C "$1" \
		--strip-components=1 --exclude='*/drivers/gpu/drm/amd/include'
	rm -r "$1/deb"
}

# Under -icount, a QEMU before 8.1 never leaves a CPU that spins without a hint
# to yield, as those of 32-bit Linux do while they wait for each other.
kernel_fetch_armhf() {
	kernel_fetch_stock "$1" bookworm 6.12-armmp
	kernel_build_modpost "$1"
	debian_unpack_runnable "$1/qemu" trixie qemu-system-arm
}

# Debian's modpost has its host's idea of a device table, which suits only 64 bits.
kernel_build_modpost() {
	cached "$CACHE/linux-source" kernel_fetch_source
	kernel_configure "$CACHE/linux-source" "$1/modpost" <<<CONFIG_MODULES=y
	make -s -C "$1/modpost" "${KERNEL_FLAGS[@]}" -j"$(nproc)" prepare0
	cp "$1/modpost/scripts/mod/modpost" "$1/build/scripts/mod/"
	rm -r "$1/modpost"
}

# The options of a kernel that is built from source.
kernel_options() {
	if [[ $KERNEL_NAME == debug ]]; then
		cat "$TOP/tests/board/debug.config"
	else
		sed '/^# The checks/,$d' "$TOP/tests/board/debug.config"
		cat "$TOP/tests/board/cfi.config"
	fi | grep ^CONFIG
}

# kernel_configure SOURCE OUT: allnoconfig, and the options on standard input.
kernel_configure() {
	local source=$1 out=$2 missing

	mkdir -p "$out"
	cat >"$out/wanted"
	make -s -C "$source" O="$out" "${KERNEL_FLAGS[@]}" KCONFIG_ALLCONFIG="$out/wanted" allnoconfig
	missing=$(grep -vxFf "$out/.config" "$out/wanted" || true)
	[[ -z $missing ]] || die "the kernel's configuration did not take: $missing"
}

kernel_build() {
	local dir=$1

	cached "$CACHE/linux-source" kernel_fetch_source
	cp -al "$CACHE/linux-source" "$dir/source"
	kernel_options | kernel_configure "$dir/source" "$dir/build"

	say "Building the $KERNEL_NAME kernel, once; about 10 minutes on two cores"
	make -C "$dir/build" "${KERNEL_FLAGS[@]}" -j"${JOBS:-$(nproc)}" Image modules |
		awk '/^  CC/ && ++n % 100 == 0 { print "    " n " files compiled"; fflush() }' >&2
	"${KERNEL_MAKE[@]}" INSTALL_MOD_PATH="$dir" modules_install
	ln -s build/arch/arm64/boot/Image "$dir/Image"
}

# The built-in kernel starts from the CFI kernel's objects, and shares its source.
kernel_copy_cfi() {
	local dir=$1 cfi=$CACHE/kernels/cfi-${1##*-}

	(
		kernel_select cfi
		kernel_prepare
	)
	cp -a "$cfi/build" "$dir/build"
	ln -s "$cfi/source" "$dir/source"
	ln -s build/arch/arm64/boot/Image "$dir/Image"
}

# As docs/bsp.md has it. sed replaces a file, and so spares its hard links.
# shellcheck disable=SC2016 # make expands it
kernel_link_socstat() {
	local misc=$KERNEL_DIR/source/drivers/misc

	if [[ $(readlink "$misc/socstat") != "$TOP" ]]; then
		rm -rf "$KERNEL_DIR/build/drivers/misc/socstat"
		ln -sfn "$TOP" "$misc/socstat"
	fi
	grep -q socstat "$misc/Kconfig" || sed -i '$i source "drivers/misc/socstat/Kconfig"' "$misc/Kconfig"
	grep -q socstat "$misc/Makefile" || sed -i '$a obj-$(CONFIG_SOCSTAT) += socstat/' "$misc/Makefile"
	"$KERNEL_DIR/source/scripts/config" --file "$KERNEL_DIR/build/.config" --enable SOCSTAT
	"${KERNEL_MAKE[@]}" olddefconfig
	"${KERNEL_MAKE[@]}" -j"$(nproc)" Image modules
	"${KERNEL_MAKE[@]}" INSTALL_MOD_PATH="$KERNEL_DIR" modules_install
}
