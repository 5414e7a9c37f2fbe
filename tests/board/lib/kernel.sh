# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The kernels that the board boots. Each is a folder in the cache with Image,
# build/ to compile modules against, and lib/modules/.

# Set KERNEL_DIR, KERNEL_ARCH and KERNEL_MAKE for the kernel named $1.
# shellcheck disable=SC2034 # for the caller
kernel_select() {
	local hash

	KERNEL_NAME=$1
	KERNEL_ARCH=arm64
	KERNEL_DIR=$CACHE/kernels/$1
	case $1 in
	5.10) KERNEL_RECIPE=(kernel_fetch_stock bullseye arm64) ;;
	6.1) KERNEL_RECIPE=(kernel_fetch_stock bookworm arm64) ;;
	6.12) KERNEL_RECIPE=(kernel_fetch_stock bookworm 6.12-arm64) ;;
	debug)
		hash=$(grep ^CONFIG "$TOP/tests/board/debug.config" | sha256sum)
		KERNEL_DIR+=-${hash:0:8}
		KERNEL_RECIPE=(kernel_build_debug)
		;;
	*) die "no kernel '$1': choose 5.10, 6.1, 6.12 or debug" ;;
	esac
	# Without BTF for modules, the build needs no pahole.
	KERNEL_MAKE=(make -s -C "$KERNEL_DIR/build" ARCH=arm64
		"CROSS_COMPILE=$(debian_triplet "$KERNEL_ARCH")-"
		"CC=$(debian_triplet "$KERNEL_ARCH")-gcc"
		CONFIG_DEBUG_INFO_BTF_MODULES=)
}

kernel_prepare() {
	cached "$KERNEL_DIR" "${KERNEL_RECIPE[@]}"
}

kernel_fetch_stock() {
	local dir=$1 suite=$2 flavour=$3 headers release common kbuild
	local from=("$suite" "$KERNEL_ARCH")

	# Only the metapackages keep their names.
	headers=$(debian_dependency "${from[@]}" "linux-headers-$flavour" ^linux-headers-)
	release=${headers#linux-headers-}
	common=$(debian_dependency "${from[@]}" "$headers" '-common$')
	kbuild=$(debian_dependency "${from[@]}" "$headers" ^linux-kbuild-)
	debian_unpack "$dir" "${from[@]}" "linux-image-$release" "$headers" "$common"
	debian_unpack "$dir" "$suite" "$HOST_ARCH" "$kbuild"

	sed -i "s| /usr/src/| $dir/usr/src/|" "$dir/usr/src/$headers/Makefile"
	ln -s "usr/src/$headers" "$dir/build"
	ln -s "boot/vmlinuz-$release" "$dir/Image"
	[[ -d $dir/lib/modules ]] || ln -s usr/lib "$dir/lib"
}

kernel_build_debug() {
	local dir=$1 config=$TOP/tests/board/debug.config missing

	debian_unpack "$dir/deb" bookworm "$HOST_ARCH" linux-source-6.12
	say "Unpacking the kernel's source"
	mkdir "$dir/build"
	tar -xf "$dir/deb/usr/src/linux-source-6.12.tar.xz" -C "$dir/build" \
		--strip-components=1 --exclude='*/drivers/gpu/drm/amd/include'
	rm -r "$dir/deb"

	"${KERNEL_MAKE[@]}" KCONFIG_ALLCONFIG="$config" allnoconfig
	missing=$(grep ^CONFIG "$config" | grep -vxFf "$dir/build/.config" || true)
	[[ -z $missing ]] || die "the debug kernel did not take: $missing"

	say "Building the debug kernel, once; about 10 minutes on two cores"
	"${KERNEL_MAKE[0]}" "${KERNEL_MAKE[@]:2}" -j"$(nproc)" Image modules |
		awk '/^  CC/ && ++n % 100 == 0 { print "    " n " files compiled"; fflush() }' >&2
	"${KERNEL_MAKE[@]}" INSTALL_MOD_PATH="$dir" modules_install
	ln -s build/arch/arm64/boot/Image "$dir/Image"
}
