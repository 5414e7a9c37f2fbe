# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# For bats: Debian 12 with systemd, on an emulated x86-64 PC with no network.
# It answers to the virtual board's agent, so `guest` works as it does there.

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

# What our packages depend on is there beforehand. ccache spares the emulated
# compiler from doing the same work again in the next run.
DEBIAN_GUEST_PACKAGES=(systemd-sysv udev dbus tiny-initramfs linux-{image,headers}-cloud-amd64
	dkms ccache curl adduser libbpf1 libevent-{core,extra}-2.1-7)

debian_guest_build() {
	local dir=$1

	say "Building the Debian guest, once; about 3 minutes"
	gcc -O2 -static -o "$dir/board-agent" "$TOP/tests/board/tools/board-agent.c"
	cat >"$dir/board-agent.service" <<-EOF
		[Unit]
		After=multi-user.target
		[Service]
		ExecStart=/board-agent /dev/virtio-ports/agent
		Restart=always
	EOF
	# On an error mmdebstrap hangs up on its whole process group, so give it its own.
	# It also hands dash a new descriptor, which must be below 10.
	debian_sources bookworm | quietly setsid -w mmdebstrap --variant=essential \
		--include="${DEBIAN_GUEST_PACKAGES[*]}" \
		--customize-hook="copy-in $dir/board-agent /" \
		--customize-hook="copy-in $dir/board-agent.service /etc/systemd/system" \
		--customize-hook="copy-out /boot $dir" \
		bookworm "$dir/root.ext2" - 3>&- 4>&- 5>&- 6>&- 9>&-
	truncate -s +1G "$dir/root.ext2"
	quietly resize2fs -f "$dir/root.ext2"
	quietly mke2fs -t ext4 "$dir/ccache.ext4" 256M
}

# debian_guest_start TAR: the guest finds that archive unpacked in /root.
debian_guest_start() {
	local hash dir

	[[ $HOST_ARCH == amd64 ]] || die "the Debian guest is x86-64, and so needs packages built there"
	hash=$({
		declare -f debian_guest_build
		echo "${DEBIAN_GUEST_PACKAGES[*]}"
		cat "$TOP/tests/board/tools/board-agent.c"
	} | sha256sum)
	dir=$CACHE/debian-guest-${hash:0:8}
	cached "$dir" debian_guest_build

	BOARD_DIR=$(mktemp -d -t socstat-debian.XXXXXX)
	export BOARD_DIR
	: >"$BOARD_DIR/expected"
	mkfifo "$BOARD_DIR"/agent.{in,out}
	board_launch setpriv --pdeathsig KILL qemu-system-x86_64 -accel tcg -M q35 -smp 2 -m 2048 \
		-nodefaults -display none -serial "file:$BOARD_DIR/console" \
		-kernel "$dir"/boot/vmlinuz-* -append 'root=/dev/nvme0n1 rw console=ttyS0 quiet
			mitigations=off cryptomgr.notests systemd.wants=board-agent.service' \
		-drive "if=none,id=root,format=raw,snapshot=on,file=$dir/root.ext2" \
		-device nvme,drive=root,serial=root \
		-drive "if=virtio,format=raw,readonly=on,file=$1" \
		-drive "if=virtio,format=raw,file=$dir/ccache.ext4" \
		-device virtio-serial-pci -chardev "pipe,id=agent,path=$BOARD_DIR/agent" \
		-device virtserialport,chardev=agent,name=agent
	guest 'tar -xf /dev/vda -C /root
		echo "/dev/vdb /var/cache/ccache ext4 defaults" >/etc/fstab
		mount --mkdir /var/cache/ccache'
}

debian_guest_reboot() {
	guest 'systemd-run --quiet --on-active=1 --timer-property=AccuracySec=1s systemctl reboot'
	board_receive
}

debian_guest_stop() {
	local status=0

	[[ -d ${BOARD_DIR-} ]] || return 0
	! board_running || guest 'umount /var/cache/ccache' || status=1
	board_kill
	! board_splats >&2 || status=1
	rm -rf "$BOARD_DIR"
	return "$status"
}
