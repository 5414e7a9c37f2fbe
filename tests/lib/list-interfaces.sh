# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Inside the guest: put the module in several states, and list its sysfs files and
# snapshot records in each. Values are masked, so that any run gives the same text.

# shellcheck source=tests/board/rootfs/etc/cpu.sh
. /etc/cpu.sh

# The path, mode and owner of each file, and its first line or its error.
list_files() {
	find "$@" -exec stat -c '%n %a %u:%g' {} + | sort | while read -r path mode owner; do
		if [ -d "$path" ]; then
			line=folder
		else
			read -r line <"$path" 2>/dev/null || line=$(cat "$path" 2>&1) || true
		fi
		case $path in */session | */status) line=text ;; esac
		echo "file ${path#"$socstat"/} $mode $owner =$line"
	done | sed -E ':again; s/(=| =.* )[0-9]+( |$)/\1N\2/; t again'
}

# list_records USER
list_records() {
	su "$1" -c 'cat /dev/socstat' | awk '
		$1 ~ /^(session|module|boot_id|kernel|board)$/ { $2 = "text" }
		$1 == "status" { $0 = $1 " " $2 }
		{
			for (i = 2; i <= NF; i++)
				sub(/^[0-9]+$/, "N", $i)
		}
		# How many rates a clock has visited depends on the governor.
		$0 != previous || $1 !~ /residency$/
		{ previous = $0 }'
}

# A clk appears at its first change of rate, which the governor may never make.
change_cluster_clk() {
	script 'rate cluster0 408000000' 'rate cluster0 1416000000'
	await clk/cluster0
}

modprobe -a board_clocks board_script board_vendor governor_simpleondemand cpufreq-dt
modprobe -a board_devfreq board_mali panfrost
echo 1 >/sys/module/panfrost/parameters/unstable_ioctls

echo '# Every source at work'
# No core has event r1234, and CPU 2 has never been online.
modprobe socstat gid=900 activity=1 cpu_events=cycles,migrations,r1234
mali-profiler enable dump=2 >/dev/null
# A T720 that has sent no dump, and whose bus width is not known.
expect "$(mali-feed kind=1 bytes=0 product=0x720 l2=0 'device=odd gpu')" ok
script 'rate dial 1' 'rate dial 2' 'rate pll_a 1000' 'enable quarter'
echo 'set vendor/clock 5' >/sys/kernel/debug/board_vendor
change_cluster_clk
await vendor/vendor%2Fclock
await_counting 1 migrations
list_files $socstat
list_records root

echo '# The same, for a user who may not read counters'
list_records user

echo '# The bus width has become known'
expect "$(mali-feed kind=1 bytes=0 product=0x720 'device=odd gpu')" ok
list_files $socstat/gpu/mali1/*_bytes
list_records root | grep 'mali1 \(Mali\|[a-z_]*_bytes\)'

echo '# The drivers have left, and a CPU is offline'
without panfrost board_devfreq cpufreq_dt
online 1 0
list_files $clock/cpufreq/policy0 $clock/devfreq/board-memory $socstat/gpu/mali0/via $cpu/cpu1
list_records root | grep -v '^gpu_\|^status'

echo '# Default parameters'
modprobe -a cpufreq-dt board_devfreq
reload
change_cluster_clk
list_files $socstat
list_records root

echo '# Cgroups, GPU jobs and the energy model'
# shellcheck source=tests/board/rootfs/etc/cgroups.sh
. /etc/cgroups.sh
mkdir $cgroups/game.service
online 1 1
modprobe -a panfrost board_mali_jobs
reload activity=1 cgroups=1
in_cgroup /game.service taskset 1 mali-jobs game fragment=40 wait >/dev/null
list_files $socstat/gpu/mali0/busy*
# Which CPU ran the other cgroups' tasks is up to the scheduler.
list_records root | grep -E '^(cgroups_|gpu_busy|gpu_client|power|cgroup.* /game.service (N|policy0))'

echo '# Parameters'
stat -c 'file %n %a' /sys/module/socstat/parameters/*
