# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Everything that can happen to socstat, at once. SEED picks each actor's moves;
# how they interleave is up to the scheduler. Builtins serve where they can, as a
# new process costs the debug kernel a third of a second.

# shellcheck source=tests/board/rootfs/etc/clocks.sh
. /etc/clocks.sh
# shellcheck source=tests/board/rootfs/etc/cgroups.sh
. /etc/cgroups.sh

state=/tmp/stress
BURST=${BURST:-2000} # events on each CPU
PAUSE=${PAUSE:-0} # seconds between an actor's turns, beyond its own rests
cpus=/sys/devices/system/cpu

# pick WORD...: sets $picked.
pick() {
	SEED=$(((SEED * 1103515245 + 12345) % 2147483648))
	shift $((SEED / 65536 % $#))
	picked=$1
}

nap() {
	# shellcheck disable=SC3045 # busybox has -t
	read -r -t "$1" _ <>$state/never || true
}

rest() {
	pick 0.05 0.2 0.5 1
	nap "$picked"
}

# count NAME adds one, and tally NAME sets $tally.
count() {
	tally "$1"
	echo $((tally + 1)) >>"$state/$1"
}

tally() {
	tally=0
	[ ! -e "$state/$1" ] || while read -r line; do tally=$line; done <"$state/$1"
}

session() {
	{ read -r session <$socstat/session; } 2>/dev/null || session=
}

# A burst counts only if one load of socstat heard all of it.
vendor_events() {
	local before

	session
	before=$session
	echo "storm $BURST" >/sys/kernel/debug/board_vendor
	session
	[ -z "$session" ] || [ "$session" != "$before" ] || count bursts
	rest
}

clock_events() {
	pick pll_a pll_b pll_c
	printf '%s\n' "add passing$picked" "rate passing$picked $SEED" "enable passing$picked" \
		"parent mux $picked" "rate $picked $((SEED / 2 + 6))" 'enable quarter' \
		"rate dial $((SEED % 100 + 1))" 'disable quarter' "disable passing$picked" \
		"remove passing$picked" >/sys/kernel/debug/board_script
	rest
}

# Succeeds once a walk is inside the island's provider, which a bind brings about.
await_walk() {
	for _ in $(seq 150); do
		read -r handing_out </sys/module/board_island/parameters/handing_out
		[ "$handing_out" = N ] || return 0
		nap 0.01
	done
	return 1
}

providers() {
	local driver=/sys/bus/platform/drivers/board-island

	pick 0 0 1
	modprobe board_island asleep="$picked"
	echo 20 >/sys/module/board_island/parameters/slow_ms
	for control in auto on; do
		echo board-island >$driver/unbind
		echo board-island >$driver/bind
		! await_walk || count walks_disturbed
		echo $control >/sys/devices/platform/board-island/power/control
	done
	echo 0 >/sys/module/board_island/parameters/slow_ms
	unload board_island
	rest
}

# A request must not outlive its policy, so the actor that unloads the drivers makes them.
requests() {
	for khz; do
		pick max min
		# The policy is away while its CPU is offline.
		for target in policy0 board-memory; do
			{ echo "$target $picked $khz" >/sys/kernel/debug/board_requests; } 2>/dev/null || true
		done
	done
	[ "$khz" != 0 ] || printf '%s 0\n' 'policy0 max' 'policy0 min' 'board-memory max' \
		'board-memory min' >/sys/kernel/debug/board_requests
}

# The cooling devices come and go with the scaling drivers.
heat() {
	pick 0 1 2
	set -- "$picked"
	pick 40000 86000 90000 95000
	printf '%s\n' "temperature $1 $picked" "throttle $(($1 % 2)) $((picked * 20))" >/sys/kernel/debug/board_thermal
	rest
}

# Devices leave while they are held, and interrupts and timers while they fire.
power() {
	modprobe board_power
	pick get get-in-work leak
	printf '%s\n' 'add passing' 'add below passing' "$picked below" 'get codec' 'add-namesake isp' \
		"interrupt 20 storm$((SEED % 200))" 'hrtimer 10' 'work 10' "latency $((SEED % 500))" \
		>/sys/kernel/debug/board_power
	: </dev/board-isp
	rest
	printf '%s\n' 'remove below' 'add below passing' 'get below' "interrupt 20 gust$((SEED % 200))" \
		'latency -1' >/sys/kernel/debug/board_power
	rest
	unload board_power
}

switches() {
	for parameter in activity cgroups devices wakeups firmware; do
		pick 0 1 1
		{ echo "$picked" >/sys/module/socstat/parameters/$parameter; } 2>/dev/null || true
	done
	rest
}

# Some live long enough to get a series.
services() {
	pick a b c d e f
	set -- "$cgroups/$picked"
	mkdir -p "$1/inner/deep"
	echo 0 >"$1/inner/deep/cgroup.procs"
	rest
	echo 0 >"$cgroups/cgroup.procs"
	rmdir "$1/inner/deep" "$1/inner" "$1"
}

scaling_drivers() {
	modprobe -a cpufreq-dt board_devfreq
	pick 400000000 800000000 1600000000
	echo "$picked" >/sys/class/devfreq/board-memory/userspace/set_freq
	echo 800000000 >/sys/class/devfreq/board-memory/max_freq
	echo 816000 >$cpus/cpufreq/policy0/scaling_max_freq
	requests 408000 1416000 1200000
	rest
	requests 400000 0
	unload board_devfreq
	pick stay go
	[ "$picked" = stay ] || unload cpufreq_dt
}

# Both are refused during a suspend, and while the GPU's job slots are loaded.
hotplug() {
	pick "$cpus"/cpu[1-9]
	set -- "$picked/online"
	for online in 0 1; do
		until { echo $online >"$1"; } 2>/dev/null; do
			nap 1
		done
		rest
	done
}

cpu_events() {
	pick all none hwcpipe cycles,instructions
	{ echo "$picked" >/sys/module/socstat/parameters/cpu_events; } 2>/dev/null || true
	rest
}

# gpu_worked SOURCE FILE TEXT TOTAL: it has, if the total grew on a GPU with that text in that file.
gpu_worked() {
	for gpu in "$socstat"/gpu/*; do
		{ read -r text <"$gpu/$2" && read -r total <"$gpu/$4"; } 2>/dev/null || continue
		[ "$text" != "$3" ] || [ "$total" = 0 ] || : >"$state/worked.$1"
	done
}

# One actor, since panfrost itself can't bear the rest while its counters are held.
gpu_and_suspend() {
	modprobe board_mali load=0
	modprobe panfrost
	echo 1 >/sys/module/panfrost/parameters/unstable_ioctls
	mali-profiler enable dump=9 >/dev/null
	# Its status says "working" only while the profiler runs.
	gpu_worked panfrost via panfrost samples
	modprobe board_mali_jobs
	mali-jobs "game$((SEED % 100))" fragment=2 vertex=3 fragment=1 wait
	unload board_mali_jobs
	! suspend-for 3 2>/dev/null || count suspends
	echo 70000000.gpu >/sys/bus/platform/drivers/panfrost/unbind
	echo 70000000.gpu >/sys/bus/platform/drivers/panfrost/bind
	mali-profiler enable dump=3 >/dev/null
	unload panfrost
	unload board_mali
	rest
}

# Some of its jobs are still in flight when it leaves.
panthor() {
	modprobe board_panthor
	pick 'run queue2 300' 'fini queue' 'burst 2'
	printf '%s\n' 'run queue 200' 'run vm-bind 10' "$picked" >/sys/kernel/debug/board_panthor
	rest
	# Its status is about counters, and it has none.
	gpu_worked panthor busy_definition queued busy_ns
	unload board_panthor
}

engines() {
	# This one has no timeout, which the slow kernel would run into.
	modprobe board_engine driver=msm
	printf '%s\n' 'run 0 0 200' 'run 1 1 300' 'run 0 1 1' >/sys/kernel/debug/board_engine
	rest
	! grep -qs '^engine ' /dev/socstat || : >"$state/worked.an-engine"
	unload board_engine
}

kbase() {
	modprobe board_kbase release=49 csf=1 gpu_id=0xa8020000
	modprobe board_kbase_r49
	: </dev/mali0
	rest
	unload board_kbase_r49
	unload board_kbase
}

# A source that never worked was not put under stress.
working_sources() {
	{
		while read -r source source_state _; do
			[ "$source_state" != working ] || : >"$state/worked.$source"
		done <$socstat/status
	} 2>/dev/null || true
}

# A reader may be holding the module, or a suspend may interrupt the call.
unload() {
	until rmmod "$1" 2>/dev/null; do
		nap 0.1
	done
}

load_and_unload() {
	pick 'activity=0 cgroups=0' 'max_cgroups=3 max_devices=4' cgroup_uids=1 max_clocks=16 'exclude=passing*,pll_?'
	# shellcheck disable=SC2086 # it may be two parameters
	modprobe socstat $picked
	pick 0 0.1 0.3 1
	nap "$picked"
	unload socstat
}

repeat() {
	until [ -e $state/stop ]; do
		"$1"
		count "$1"
		nap "$PAUSE"
	done
}

# start NAME COMMAND...: its failure is found by check_actors.
start() {
	local name=$1
	shift

	pick next
	(
		# shellcheck disable=SC2064 # the name is fixed now
		trap "[ \$? = 0 ] || touch $state/failed.$name; touch $state/done.$name" EXIT
		"$@"
	) </dev/null >"$state/$name.log" 2>&1 &
	# The loads and unloads set the pace.
	renice -n 8 -p $!
}

# The taints of a warning, and of a fault in memory.
has_warned() {
	read -r taint </proc/sys/kernel/tainted
	[ $((taint & (512 | 32))) != 0 ]
}

# A warning fails the run in the end, so don't wait for that.
check_actors() {
	! has_warned || { echo 'the kernel has warned' >&2 && return 1; }
	for failed in "$state"/failed.*; do
		[ -e "$failed" ] || return 0
		echo "${failed##*.} failed:" >&2
		tail "$state/${failed##*.}.log" >&2
	done
	return 1
}

actors='vendor_events clock_events providers scaling_drivers heat power switches services hotplug cpu_events gpu_and_suspend panthor engines kbase'
sources='suspend cpu-idle cpufreq devfreq device-tree clk clk-enable inventory vendor owners throttling energy-model cgroups panfrost panthor gpu-jobs kbase pmu devices cpu-wakeups cpu-latency resumes an-engine'

stress_start() {
	mkdir $state
	mkfifo $state/never
	cpu_count=$(nproc --all)
	modprobe -a board_clocks board_script board_vendor governor_simpleondemand governor_userspace
	# Only a stock kernel has the driver for that mailbox.
	modprobe -a board_thermal board_requests board_firmware
	modprobe socstat
	working_sources
	for actor in $actors; do
		start "$actor" repeat "$actor"
	done
	PAUSE=0.2 start working_sources repeat working_sources
	start snapshot watch-totals snapshot $state/stop
	start sysfs watch-totals sysfs $state/stop
}

has_had_its_turn() {
	tally bursts
	heard=$((tally * BURST * cpu_count))
	tally "$1"
	[ "$tally" -gt 0 ] && [ $heard -ge "$2" ]
}

# Hold the first load until so many events were heard, each actor has had its turn, each
# source has worked, and each watcher has been round twice, which it needs to compare a total.
stress_hold() {
	for actor in $actors suspends walks_disturbed snapshot.log sysfs.log; do
		until has_had_its_turn "$actor" "$1"; do
			check_actors
			nap 1
		done
	done
	for source in $sources; do
		[ -e "$state/worked.$source" ] || echo "<2>stress: waiting for $source to work" >/dev/kmsg
		until [ -e "$state/worked.$source" ]; do
			check_actors
			# The seed may have left its switch off.
			for parameter in activity cgroups devices wakeups; do
				echo 1 >/sys/module/socstat/parameters/$parameter
			done
			nap 1
		done
	done
	unload socstat
	first_memory=$(memory_in_use)
}

# In KiB, without the stack traces that KASAN and kmemleak keep, in pools of 16 KiB.
memory_in_use() {
	cat /proc/meminfo /sys/kernel/debug/stackdepot/stats 2>/dev/null | awk '
		/^MemTotal:/ { kib += $2 }
		/^MemAvailable:/ { kib -= $2 }
		/^pools:/ { kib -= 16 * $2 }
		END { print kib }'
}

stress_loads() {
	for load in $(seq "$1"); do
		# A hang shows the end of the console, and so how far it got.
		echo "<2>stress: load $load" >/dev/kmsg
		load_and_unload
		count loads
		check_actors
	done
}

stress_report() {
	has_had_its_turn loads 0
	printf '%s events heard' $heard
	for name in loads suspends walks_disturbed $actors; do
		tally "$name"
		printf ', %s %s' "$tally" "$name"
	done
	echo
	echo "memory in use: $first_memory KiB after the first load, and $(memory_in_use) at the end"
}

stress_stop() {
	touch $state/stop
	for name in $actors working_sources snapshot sysfs; do
		until [ -e "$state/done.$name" ]; do
			nap 1
		done
	done
	check_actors
	echo "totals compared: $(tail -n 1 $state/snapshot.log) in snapshots," \
		"$(tail -n 1 $state/sysfs.log) in sysfs"
}

# The allocator prints a stack for a failure, which the host would take for a
# splat. So only errors reach the console, and the taint tells of any warning.
with_faults() {
	local start end

	# Spare the kernel's sysfs_slab_add(), which leaks a cache's name when it fails.
	grep -A 1 -m 1 ' sysfs_slab_add$' /proc/kallsyms | cut -d' ' -f1 | xargs >/tmp/spared
	read -r start end </tmp/spared
	for allocator in failslab fail_page_alloc; do
		echo "0x$start" >/sys/kernel/debug/$allocator/reject-start
		echo "0x$end" >/sys/kernel/debug/$allocator/reject-end
		echo N >/sys/kernel/debug/$allocator/ignore-gfp-wait
		echo 0 >/sys/kernel/debug/$allocator/verbose
	done
	echo 0 >/sys/kernel/debug/fail_page_alloc/min-order
	dmesg -n 4
	"$@"
	dmesg -n 5
	if has_warned || ! grep -q 'debug_locks: *1' /proc/lockdep_stats; then
		dmesg | grep -A 40 -m 1 'WARNING:' >&2
		return 1
	fi
}

load_with_junk() {
	local list stars long

	list=$(seq -s , 40)
	stars=$(printf '%1000s' x | tr ' ' '*')
	long=$(printf '%5000s' r | tr ' ' r)
	for parameter in $(modinfo -F parm socstat | cut -d: -f1); do
		pick '' -1 99999999999999999999 '[,[!,\,*[' '%n%s' "$list" "$stars" "$long" 'é"'
		if insmod /lib/modules/*/socstat.ko "$parameter=$picked" 2>/dev/null; then
			echo "rate dial $((SEED + 1))" >/sys/kernel/debug/board_script
			expect "$(tail -n 1 /dev/socstat)" end
			rmmod socstat
		fi
		[ ! -e $socstat ]
	done
	[ -n "$parameter" ]
}
