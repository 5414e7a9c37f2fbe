# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# For bats: the virtual board, with a Debian root and systemd as its first process.
#
# The root's own packages are unpacked here and recorded as installed. Their
# maintainer scripts don't run, as that takes minutes under emulation. Whatever
# a test installs goes through the guest's own dpkg.

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

# make deb builds for this machine's release.
DEBIAN_BOARD_SUITE=$(debian_host_suite)

# debian_board_unpack ROOT DEB
debian_board_unpack() {
	local root=$1 deb=$2 database=$1/var/lib/dpkg name

	dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink -C "$root"
	printf '%s\nStatus: install ok installed\n\n' "$(dpkg-deb --field "$deb")" >>"$database/status"
	name=$(dpkg-deb --field "$deb" Package)
	: >"$database/info/$name.list"
}

# debian_board_build DIR ARCH: leave root.tar there, and dpkg's status file.
debian_board_build() {
	local dir=$1 root=$1/root deb name

	debian_download "$dir/debs" "$DEBIAN_BOARD_SUITE" "$2" '?essential' adduser kmod systemd udev
	mkdir -p "$root"/usr/{bin,lib,sbin} "$root"/var/lib/dpkg/{info,updates}
	ln -s usr/{bin,lib,sbin} "$root"
	for deb in "$dir"/debs/*.deb; do
		debian_board_unpack "$root" "$deb"
	done

	# What the scripts of base-passwd, udev and systemd would have done.
	for name in passwd group; do
		cp "$root/usr/share/base-passwd/$name.master" "$root/etc/$name"
	done
	echo render:x:105: >>"$root/etc/group"
	: >"$root/etc/machine-id"

	cp "$root/var/lib/dpkg/status" "$dir"
	tar -C "$root" --owner=0 --group=0 --exclude=./usr/share/{doc,locale,man} -cf "$dir/root.tar" .
	rm -r "$root" "$dir/debs"
}

# debian_board_start KERNEL DEB [OPTION...]: the options are board_start's.
# /root/debs has DEB, and what apt says that it needs besides. socstat.ko is in
# /root too, where modprobe won't find it.
debian_board_start() {
	local kernel=$1 deb=$2 debs=$BATS_TEST_TMPDIR/debs hash dir
	shift 2

	kernel_select "$kernel"
	hash=$(declare -f debian_board_build debian_board_unpack | sha256sum)
	dir=$CACHE/debian-board/$DEBIAN_BOARD_SUITE-$KERNEL_ARCH-${hash:0:8}
	cached "$dir" debian_board_build "$KERNEL_ARCH"
	debian_download "$debs" "$DEBIAN_BOARD_SUITE" "$KERNEL_ARCH" \
		-o "Dir::State::status=$dir/status" "$deb"
	cp "$deb" "$debs"
	board_start --kernel "$kernel" --add "$dir/root.tar" --add "$debs" \
		--add "$TOP/tests/lib/debian-board-init" "$@" \
		--append 'rdinit=/debian-board-init systemd.wants=board-agent.service systemd.mask=getty.target'
}

debian_board_stop() {
	local status=0

	[[ -d ${BOARD_DIR-} ]] || return 0
	board_kill
	! board_splats >&2 || status=1
	rm -rf "$BOARD_DIR"
	return "$status"
}
