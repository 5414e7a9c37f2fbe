# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What a guest boots from: our builds for its kernel, an initramfs and a tree.

# kbuild writes beside the sources, so each kernel gets a tree of links to them.
image_link_sources() {
	local out=$1 file

	mkdir -p "$out"
	find "$out" -xtype l -delete
	while read -r file; do
		[[ ! -L $out/$file ]] || continue
		mkdir -p "$(dirname "$out/$file")"
		ln -s "$TOP/$file" "$out/$file"
	done < <(cd "$TOP" && find Kbuild include kmod tests -type f ! -name '*.mod.c' \
		\( -name '*.[ch]' -o -name Kbuild \))
}

# Build whatever is stale, and set IMAGE_BUILD to where the modules are.
image_build() {
	IMAGE_BUILD=$TOP/build/board/${KERNEL_DIR##*/}
	mkdir -p "$IMAGE_BUILD"
	# Test files follow a build that has just finished.
	[[ -z ${BOARD_PREBUILT-} || ! -e $IMAGE_BUILD/tests/modules.order ]] || return 0
	(
		flock 9
		image_link_sources "$IMAGE_BUILD"
		export MAKEFLAGS=
		if [[ $KERNEL_NAME == builtin ]]; then
			kernel_link_socstat
			: >"$IMAGE_BUILD/modules.order"
		else
			"${KERNEL_MAKE[@]}" -j"$(nproc)" M="$IMAGE_BUILD" KCFLAGS=-Werror modules
		fi
		"${KERNEL_MAKE[@]}" -j"$(nproc)" M="$IMAGE_BUILD/tests" KCFLAGS=-Werror modules
		quietly make -s -C "$TOP" -j"$(nproc)" "guest-$KERNEL_ARCH"
	) 9>"$TOP/build/board/lock" >&2
}

image_add_debian_module() {
	local dir=$1 name=${2//[-_]/[-_]} file copy dependency

	file=$(find "$KERNEL_DIR/lib/modules/" -name "$name.ko*" -print -quit)
	copy=$dir/${file##*/}
	[[ $file && ! -e ${copy%.xz} ]] || return 0
	xz -dcf "$file" >"${copy%.xz}"
	for dependency in $(modinfo -F depends "$file" | tr , ' '); do
		image_add_debian_module "$dir" "$dependency"
	done
}

image_gather_debian_modules() {
	local name

	while read -r name; do
		image_add_debian_module "$1" "$name"
	done < <(grep -v '^#' "$TOP/tests/board/debian-modules.list")
}

# image_initramfs OUT [FILE...]: each FILE goes into the guest's root folder.
image_initramfs() {
	local out=$1 root=$1.root busybox=$CACHE/busybox/$KERNEL_ARCH
	local hash debian release modules folder
	shift

	hash=$(sha256sum "$TOP/tests/board/debian-modules.list")
	debian=$KERNEL_DIR/guest-modules-${hash:0:8}
	cached "$debian" image_gather_debian_modules
	cached "$busybox" debian_unpack bookworm "$KERNEL_ARCH" busybox-static

	release=$(ls "$KERNEL_DIR/lib/modules")
	modules=$root/lib/modules/$release
	mkdir -p "$modules" "$root"/{bin,dev,proc,run,sys,tmp}
	cp -r "$TOP/tests/board/rootfs/." "$root"
	cp "$busybox/bin/busybox" "$TOP/build/$KERNEL_ARCH"/{socstat,tools/*} "$root/bin"
	for folder in "$IMAGE_BUILD"{,/tests}; do
		(cd "$folder" && sed -E 's|\.k?o$|.ko|' modules.order | xargs -r cp -t "$modules")
	done
	"$(debian_triplet "$KERNEL_ARCH")-strip" --strip-debug "$modules"/*.ko
	cp "$debian"/*.ko "$KERNEL_DIR/lib/modules/$release"/modules.{builtin,builtin.modinfo,order} \
		"$modules"
	depmod -b "$root" "$release"
	(($# == 0)) || cp -r "$@" "$root"
	chmod -R a+rX "$root"
	(cd "$root" && find . | cpio --quiet -o -H newc -R 0:0) >"$out"
	rm -r "$root"
}

# image_device_tree OUT CPUS [FRAGMENT...]: OUT holds QEMU's tree, and then ours.
image_device_tree() {
	local out=$1 cpus=$2 cpu cluster
	shift 2

	{
		dtc -q -I dtb -O dts "$out"
		cat "$TOP/tests/board/dts/board.dts"
		for ((cpu = 0; cpu < cpus; cpu++)); do
			cluster=$((2 * cpu / cpus))
			echo "&{/cpus/cpu@$cpu} { clocks = <&board_clocks $cluster>;"
			echo "operating-points-v2 = <&cluster${cluster}_opps>; };"
		done
		[[ $KERNEL_ARCH != armhf ]] || ! fdtget -p "$out" /pmu &>/dev/null ||
			cat "$TOP/tests/board/dts/armhf.dts"
		(($# == 0)) || cat "$@"
	} >"$out.dts"
	dtc -q -I dts -O dtb -o "$out" "$out.dts"
}
