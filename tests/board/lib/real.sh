# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# QEMU's models of real boards, each with the device tree and the drivers of
# Debian's kernel. None has virtio, so the agent shares the console's serial port.

# real_select BOARD: set what differs between them.
real_select() {
	real_arch=armhf real_qemu=() real_append='' real_modules='' real_piece=1024
	case $1 in
	raspi3b)
		real_arch=arm64 real_tree=bcm2837-rpi-3-b real_tty=ttyAMA0
		real_modules=bcm2835_thermal
		;;
	sabrelite) real_tree=imx6q-sabrelite real_tty=ttymxc1 real_qemu=(-smp 2 -m 1G -serial null) ;;
	mcimx7d-sabre) real_tree=imx7d-sdb real_tty=ttymxc0 real_qemu=(-smp 2 -m 1G) ;;
	orangepi-pc) real_tree=sun8i-h3-orangepi-pc real_tty=ttyS0 ;;
	smdkc210)
		real_tree=exynos4210-smdkv310 real_tty=ttySAC0 real_append=' cpuidle.off=1'
		real_modules=cpufreq-dt
		# Its port garbles what it holds if its FIFO fills up.
		real_piece=12
		;;
	*) die "no board '$1': choose raspi3b, sabrelite, mcimx7d-sabre, orangepi-pc or smdkc210" ;;
	esac
}

# real_kernel BOARD: the kernel that it boots unless another is named.
real_kernel() {
	real_select "$1"
	echo "${real_arch/arm64/6.12}"
}

# real_start BOARD APPEND: boot it from the initramfs in BOARD_DIR.
real_start() {
	local qemu=qemu-system-aarch64 tree

	real_select "$1"
	[[ $KERNEL_ARCH == "$real_arch" ]] || die "$1 needs a kernel for $real_arch"
	[[ $real_arch != armhf ]] || qemu=$KERNEL_DIR/qemu/usr/bin/qemu-system-arm
	tree=$(find "$KERNEL_DIR/usr/lib" -name "$real_tree.dtb" -print -quit)
	[[ $tree ]] || die "the $KERNEL_NAME kernel has no $real_tree.dtb"
	cp "$tree" "$BOARD_DIR/dtb"
	# Bluetooth would take the only port that QEMU's console is on.
	[[ $1 != raspi3b ]] || fdtput -r "$BOARD_DIR/dtb" /soc/serial@7e201000/bluetooth

	echo "$real_piece" >"$BOARD_DIR/shares-console"
	board_launch setpriv --pdeathsig KILL "$qemu" -M "$1" -accel tcg "${real_qemu[@]}" \
		-display none -monitor none -nic none -no-reboot \
		-kernel "$KERNEL_DIR/Image" -initrd "$BOARD_DIR/initramfs" -dtb "$BOARD_DIR/dtb" \
		-append "console=$real_tty board_is_real=1 board_modules=$real_modules$real_append $2" \
		-chardev "pipe,id=agent,path=$BOARD_DIR/agent,logfile=$BOARD_DIR/console" \
		-serial chardev:agent
}

# Read past the kernel's messages, up to the line with which /init hands over to the agent.
real_skip_boot() (
	exec 8<>"$BOARD_DIR/agent.out"
	exec <"$BOARD_DIR/agent.out" 8>&-
	while read -r -t "${BOARD_TIMEOUT:-300}" line; do
		[[ $line != *'board: the agent follows' ]] || exit 0
	done
	board_kill
)

# real_send SCRIPT: in pieces of the size that the board's port can take.
real_send() {
	local LC_ALL=C script=$1 size

	size=$(<"$BOARD_DIR/shares-console")
	while ((${#script} > size)); do
		printf '%s\1\0' "${script:0:size}" 1<>"$BOARD_DIR/agent.in"
		board_receive || return
		script=${script:size}
	done
	printf '%s\0' "$script" 1<>"$BOARD_DIR/agent.in"
}

# The kernel kept quiet for the agent, so bring its messages to the console's log now.
# No board here can power off, so the caller ends QEMU.
real_finish() {
	guest board-finish >&2 || true
	! board_running || guest dmesg >/dev/null
}
