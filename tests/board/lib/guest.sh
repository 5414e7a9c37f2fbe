# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Booting a guest, running scripts in it, and judging how it ended.
# docs/contributing.md lists the options. BOARD_DIR holds a running guest's state.

# shellcheck source=scripts/lib/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../../scripts/lib/common.sh"
# shellcheck source=scripts/lib/debian.sh
. "$TOP/scripts/lib/debian.sh"
# shellcheck source=tests/board/lib/kernel.sh
. "$TOP/tests/board/lib/kernel.sh"
# shellcheck source=tests/board/lib/image.sh
. "$TOP/tests/board/lib/image.sh"
# shellcheck source=tests/board/lib/real.sh
. "$TOP/tests/board/lib/real.sh"

BOARD_SPLATS='WARNING:|BUG:|Oops|Kernel panic|Call [Tt]race:|UBSAN:|KASAN:|Unable to handle|INFO: (task|trying)|rcu: INFO|ODEBUG:|unreferenced object|\] +not ok '

board_parse() {
	BOARD_KERNEL=${BOARD_KERNEL:-6.12}
	board_kernel='' board_real=''
	board_cpus=2 board_cpu='' board_append='' board_port='' board_address=127.0.0.1
	board_expected='' board_shell=''
	board_qemu=() board_fragments=() board_files=()

	while (($#)); do
		case $1 in
		--icount | --icount=*)
			[[ $1 == *=* ]] || set -- --icount=0 "${@:2}"
			board_qemu+=(-icount "shift=${1#*=},sleep=off")
			shift
			continue
			;;
		--shell)
			board_shell=1
			shift
			continue
			;;
		--kernel) board_kernel=${2-} ;;
		--board) board_real=${2-} ;;
		--cpus) board_cpus=${2-} ;;
		--cpu) board_cpu=${2-} ;;
		--append) board_append+=" ${2-}" ;;
		--dts) board_fragments+=("${2-}") ;;
		--add) board_files+=("${2-}") ;;
		--port) board_port=${2-} ;;
		--address) board_address=${2-} ;;
		--expect-splat) board_expected=${2-} ;;
		*) die "unknown option '$1': docs/contributing.md lists them" ;;
		esac
		(($# > 1)) || die "$1 needs a value"
		shift 2
	done
	if [[ $board_real ]]; then
		board_kernel=${board_kernel:-$(real_kernel "$board_real")} || exit
		[[ -z $board_shell$board_port$board_cpu${board_qemu[*]}${board_fragments[*]} ]] ||
			die '--board takes a script or -c, and only --kernel, --append, --add and --expect-splat'
	fi
	board_kernel=${board_kernel:-$BOARD_KERNEL}
}

# Set machine, and the tty and the bus that it has, for the kernel's architecture.
board_machine() {
	tty=ttyAMA0 bus=device
	case $KERNEL_ARCH in
	arm64) machine=(qemu-system-aarch64 -M virt -cpu "${board_cpu:-cortex-a53}") ;;
	armhf) machine=("$KERNEL_DIR/qemu/usr/bin/qemu-system-arm" -M 'virt,highmem=off' -cpu "${board_cpu:-cortex-a15}") ;;
	amd64) machine=(qemu-system-x86_64 -M pc -cpu "${board_cpu:-qemu64}") tty=ttyS0 bus=pci ;;
	esac
	machine+=(-accel tcg -smp "$board_cpus" -m 1024 -nodefaults -display none -no-reboot)

	# Under -icount a 32-bit CPU that waits for another spins until QEMU's next
	# timer. So boot on one, and give QEMU a frequent timer: this filter has one.
	if [[ $KERNEL_ARCH == armhf ]]; then
		[[ $board_append == *maxcpus=* ]] || board_append+=' maxcpus=1 board_boots_alone=1'
		# Even so, a TLB flush beside a spinning CPU can outlast RCU's patience.
		board_append+=' rcupdate.rcu_cpu_stall_suppress=1'
		board_qemu+=(-object 'filter-buffer,id=timer,netdev=net,interval=1000')
	fi
	if [[ $KERNEL_ARCH == amd64 ]]; then
		((${#board_fragments[@]} == 0)) || die "--dts: x86-64 has no device tree"
		return
	fi
	quietly "${machine[@]}" -M "dumpdtb=$BOARD_DIR/dtb"
	image_device_tree "$BOARD_DIR/dtb" "$board_cpus" "${board_fragments[@]}"
	machine+=(-dtb "$BOARD_DIR/dtb")
}

board_start() {
	local machine tty bus console

	board_parse "$@"
	kernel_select "$board_kernel"
	kernel_prepare
	image_build

	BOARD_DIR=$(mktemp -d -t socstat-board.XXXXXX)
	export BOARD_DIR
	printf %s "$board_expected" >"$BOARD_DIR/expected"
	mkfifo "$BOARD_DIR"/agent.{in,out}
	[[ $board_real ]] || board_machine
	image_initramfs "$BOARD_DIR/initramfs" "${board_files[@]}"

	# KASAN and kmemleak take their time over every page, so give them fewer.
	[[ $KERNEL_NAME != debug || $board_append == *mem=* ]] || board_append+=' mem=288M'
	# On armhf the longer locks would make the emulator's spinning worse.
	if [[ ${BOARD_POISON-} && $KERNEL_NAME != debug && $KERNEL_ARCH != armhf ]]; then
		board_append+=' slub_debug=FZP,kmalloc-*,socstat*'
	fi
	# These take a third of a boot, and no test needs them. The keys also slow each modprobe.
	board_append+=' initcall_blacklist=jent_mod_init,trace_eval_init'
	[[ $board_append == *sig_enforce* ]] || board_append+=,load_system_certificate_list
	# A newer kernel's memory monitor works on any CPU, at a rate that it keeps changing.
	board_append+=' damon_stat.enabled=N'
	board_append="loglevel=5 printk.time=1 panic=-1 oops=panic nokaslr cryptomgr.notests$board_append"
	if [[ $board_real ]]; then
		real_start "$board_real" "$board_append"
		return
	fi
	console=file,path=$BOARD_DIR/console
	if [[ $board_shell ]]; then
		console=stdio,signal=off,logfile=$BOARD_DIR/console
		board_append+=' board_shell=1'
	fi
	# restrict=on keeps the guest off the network; only the forward reaches it.
	# QEMU dies with this shell, however that ends.
	machine=(setpriv --pdeathsig KILL "${machine[@]}" "${board_qemu[@]}"
		-rtc clock=vm -kernel "$KERNEL_DIR/Image" -initrd "$BOARD_DIR/initramfs"
		-append "console=$tty $board_append"
		-chardev "$console,id=console" -serial chardev:console
		-device "virtio-serial-$bus" -chardev "pipe,id=agent,path=$BOARD_DIR/agent"
		-device 'virtserialport,chardev=agent'
		-netdev "user,id=net,restrict=on${board_port:+,hostfwd=tcp:$board_address:$board_port-:9998}"
		-device "virtio-net-$bus,netdev=net")
	if [[ $board_shell ]]; then
		"${machine[@]}"
		return
	fi

	board_launch "${machine[@]}"
}

# board_launch COMMAND...: start that QEMU, and wait for the agent's greeting.
board_launch() {
	# bats waits for whoever holds descriptor 3. QEMU holds the pipe from its first moment.
	{ "$@" </dev/null >"$BOARD_DIR/qemu.log" 2>&1 3>&- & } 8<>"$BOARD_DIR/agent.out"
	echo $! >"$BOARD_DIR/pid"
	[[ ! -e $BOARD_DIR/shares-console ]] || real_skip_boot
	board_receive
}

board_running() {
	[[ -e $BOARD_DIR/pid ]] &&
		grep -qs '^State:\s*[^Z[:space:]]' "/proc/$(<"$BOARD_DIR/pid")/status"
}

board_kill() {
	! board_running || kill "$(<"$BOARD_DIR/pid")"
}

# Pass on the agent's next reply: "STATUS STDOUT_BYTES STDERR_BYTES", and those.
board_receive() (
	# Opened to write first, so that opening it to read can't block. After that
	# QEMU is its only writer, and a read ends when QEMU does.
	exec 8<>"$BOARD_DIR/agent.out"
	exec <"$BOARD_DIR/agent.out" 8>&-
	if ! read -r -t "${BOARD_TIMEOUT:-300}" status out err; then
		board_kill
		echo "board: the guest died, or gave no answer in time" >&2
		tail -n 60 "$BOARD_DIR"/{console,qemu.log} >&2
		exit 125
	fi
	timeout --foreground 60 head -c "$out"
	timeout --foreground 60 head -c "$err" >&2
	exit "$status"
)

# Run a script under `sh -e` in the guest, and pass on its output and status.
guest() {
	board_running || {
		echo "board: the guest is not running" >&2
		return 125
	}
	if [[ -e $BOARD_DIR/shares-console ]]; then
		real_send "$*" || return
	else
		printf '%s\0' "$*" 1<>"$BOARD_DIR/agent.in"
	fi
	board_receive
}

# The console's splats, less each WARN, up to its "end trace", that was expected.
board_splats() {
	EXPECTED=$(<"$BOARD_DIR/expected") awk '
		function release() {
			if (ENVIRON["EXPECTED"] == "" || held !~ ENVIRON["EXPECTED"])
				printf "%s", held
			held = ""
		}
		held != "" || /\[ cut here \]|WARNING: .* at / {
			held = held $0 "\n"
			if (/\[ end trace /)
				release()
			next
		}
		{ print }
		END { printf "%s", held }' "$BOARD_DIR/console" |
		grep -aE -A 60 -m 3 "$BOARD_SPLATS"
}

# Power off. Fails on any splat, and unless the guest's last word was success.
board_stop() {
	local status=0 deadline=$((SECONDS + 60))

	[[ -d ${BOARD_DIR-} ]] || return 0
	if [[ -e $BOARD_DIR/shares-console ]]; then
		real_finish
	elif board_running && guest board-finish >&2; then
		printf 'poweroff -f\0' 1<>"$BOARD_DIR/agent.in"
		while board_running && ((SECONDS < deadline)); do
			sleep 0.05
		done
	fi
	board_kill

	if board_splats >&2; then
		echo "board: the kernel complained" >&2
		status=1
	elif ! grep -qas 'board: success' "$BOARD_DIR/console"; then
		tail -n 40 "$BOARD_DIR/console" >&2
		echo "board: the guest never reported success" >&2
		status=1
	fi
	rm -rf "$BOARD_DIR"
	return "$status"
}
