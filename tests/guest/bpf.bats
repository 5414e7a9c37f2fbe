#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What is particular to the BPF back end. The residency tests cover it too.

load ../lib/clocks
load ../lib/btf
export BACKEND=bpf

setup_file() {
	# It is there for the module, and nearly doubles the time that the verifier takes.
	unset BOARD_POISON
	ring_btf "$BATS_FILE_TMPDIR/real-time.btf" spinlock_t 'struct rt_mutex_base lock;'
	board_start --icount --cpus 4 --add "$BATS_FILE_TMPDIR/real-time.btf"
	guest 'modprobe -a board_clocks board_script cpufreq-dt cpufreq_userspace board_devfreq; random-load park'
}
teardown_file() { board_stop; }
setup() { on_board <<<'without socstat'; }
all_need bpf

@test "through one random load, BPF and the module agree to 0.1%" {
	local options='--format tsv'

	needs sysfs-rate
	cd "$BATS_TEST_TMPDIR"
	[[ ${BOARD_KERNEL-} != 5.10 ]] || options+=' --residency.exclude "devfreq/*"'
	on_board <<<'reload; modprobe socstat; random-load 2 400'
	guest "socstat residency $options" >module
	on_board <<<"snapshot | socstat residency $options --source -" >bpf
	awk -v rows=40 -f "$TOP/tests/lib/agree.awk" module bpf
	# The same names and labels, and the same count of changes.
	on_board <<-'EOF'
		describe() { awk '$1 == "clock" { NF = 6 } $1 ~ /^clock(_info)?$/ && $2 != "devfreq"' | sort; }
		describe </dev/socstat >/tmp/module
		snapshot | describe >/tmp/bpf
		# Only the module knows a clk's rate before its first event, which may be a change.
		awk 'NR == FNR { seen[$0] = 1; next } $2 == "clk" && !($0 in seen) { $6 += 1 } { print }' /tmp/module /tmp/bpf | diff /tmp/module -
		snapshot | grep -xF "$(grep -E '^(boot_id|kernel|board) ' /dev/socstat)" | wc -l | grep -x 3
	EOF
}

@test "with no choice, a command that keeps watch prefers the module, and says which" {
	on_board <<-'EOF'
		socstat show 0.01 2 2>&1 | tee /tmp/out | grep 'through BPF'
		grep '^cpufreq/policy2' /tmp/out
		serve
		grep 'through BPF' /tmp/server.log
		wget -qO- 127.0.0.1:9998/metrics | grep '^socstat_build_info.*backend="bpf"'
		stop_serving

		modprobe socstat
		serve
		grep "reading the module's totals" /tmp/server.log
		wget -qO- 127.0.0.1:9998/metrics | grep '^socstat_build_info.*backend="module"'
	EOF
}

@test "stat measures a command, which is still root, and reports in clean JSON" {
	on_board <<-'EOF' >"$BATS_TEST_TMPDIR/report"
		mkdir -p /tmp/home && chown user /tmp/home
		socstat stat --format json --save /tmp/home/run -- sh -ec '
			grep CapEff /proc/self/status >/tmp/capabilities
			echo "rate gpu 123000000" >/sys/kernel/debug/board_script
			sleep 2' 2>&1
		expect "$(cat /tmp/capabilities)" "$(grep CapEff /proc/self/status)"
		grep -q '^residency clk gpu 123000000' /tmp/home/run
	EOF
	json_holds '.deltas[] | select(.labels.rate == "123000000") | .value | . >= 2 and . < 2.02' \
		"$BATS_TEST_TMPDIR/report"
	json_holds '.backend == "bpf" and (.warnings[0] | test("through BPF.*capped"))' "$BATS_TEST_TMPDIR/report"
}

@test "a one-shot command says that it can't look back" {
	for command in metrics 'metrics --backend bpf' 'residency --backend bpf' show \
		'delta --state /tmp/state --backend bpf'; do
		run guest "socstat $command"
		echo "$command: $output"
		[[ $status == 1 && $output == *"can't look back in time"* ]]
	done
}

@test "a server has no capabilities once attached, even on a low port" {
	on_board <<-'EOF'
		serve --web.listen-address 127.0.0.1:80
		expect "$(cat /proc/$!/task/*/status | awk '/^Cap(Inh|Prm|Eff|Amb)/ { print $2 }' | uniq -c | xargs)" \
			'8 0000000000000000'
		grep '^NoNewPrivs:.1' /proc/$!/status
		script 'rate gpu 124000000'
		wget -qO- 127.0.0.1/snapshot | grep '^clock clk gpu hz 124000000'
	EOF
}

@test "the reader sleeps through events, and wakes in time to lose none" {
	on_board <<-'EOF'
		reload
		wakeups() { cat /proc/$(cat /tmp/server)/task/*/status | awk '/^voluntary/ { n += $2 } END { print n }'; }
		paced() { seq $1 | awk '{ print "vendor bus " $1 % 2 } $1 % 10 == 0 { print "sleep 1000" }'; }
		usleep 100000
		before=$(wakeups)
		script "$(paced 500)" 'sleep 5000000'
		expect "$(wakeups)" "$before"

		# The ring holds fewer than 9,000 of these.
		paced 2000 >/tmp/paced
		for _ in 1 2 3 4 5 6; do script "$(cat /tmp/paced)"; done
		near "$(wakeups)" $((before + 10)) 9
		expect "$(attribute vendor/bus transitions) $(dropped_events | grep vendor)" '12499 vendor 0'
	EOF
}

@test "lost events are counted, and the time that they leave in doubt is unknown" {
	needs sysfs-rate
	on_board <<-'EOF'
		reload
		script 'rate gpu 125000000' 'vendor bus 7' 'sleep 1000000'
		kill -STOP $(cat /tmp/server)
		for _ in 1 2 3 4 5; do script "$(seq 2000 | sed 's/.*/vendor noise 1/')"; done
		script 'vendor bus 8'
		echo 816000 >/sys/devices/system/cpu/cpufreq/policy0/scaling_setspeed
		sleep 3
		kill -CONT $(cat /tmp/server)

		# A vendor's record is 120 bytes, a clk's 216, and the ring is 1 MiB.
		near "$(dropped_events | awk '$1 == "vendor" { print $2 }')" $((10002 - (1048576 - 216) / 120)) 2
		statuses | grep '^cpufreq working .*events lost: 2 '
		near "$(ns_at vendor/bus 7)" 1200000000 200000000
		near "$(attribute cpufreq/policy0 unknown_ns)" 3100000000 100000000
		expect "$(growing vendor/bus) $(growing clk/gpu)" 'unknown unknown'
		expect "$(growing cpufreq/policy0)" 816000000
		script 'vendor bus 9'
		expect "$(growing vendor/bus)" 9
	EOF
}

@test "on x86 a policy is unknown until its first event, and again after it was offline" {
	[[ ${BOARD_KERNEL-} == amd64 ]] || skip "elsewhere sysfs has a policy's rate"
	on_board <<-'EOF'
		reload
		cd /sys/devices/system/cpu
		expect "$(growing cpufreq/policy2)" unknown
		echo 1608000 >cpufreq/policy2/scaling_setspeed
		expect "$(growing cpufreq/policy2)" 1608000000
		echo 0 | tee cpu[23]/online >/dev/null
		offline=$(growing cpufreq/policy2)
		echo 1 | tee cpu[23]/online >/dev/null
		expect "$offline" unknown
	EOF
}

@test "an event that the kernel skips, for interrupting our program, leaves its source in doubt" {
	[[ ${BOARD_KERNEL-} != 5.10 ]] || skip 'this kernel runs the program again instead'
	on_board <<-'EOF'
		reload
		script 'rate gpu 126000000' 'vendor bus 7' 'sleep 1000000'
		expect "$(dropped_events | grep vendor)" 'vendor 0'
		script 'sleep 2000000' 'nested task'
		near "$(dropped_events | awk '$1 == "vendor" { print $2 }')" 30 20
		near "$(ns_at vendor/bus 7)" 1000000000 5%
		near "$(attribute vendor/bus unknown_ns)" 2000000000 5%
		expect "$(growing vendor/task) $(growing clk/gpu)" 'unknown 126000000'
	EOF
}

@test "no total falls while every CPU sends events" {
	on_board <<-'EOF'
		reload
		policy=/sys/devices/system/cpu/cpufreq/policy0
		for cpu in 0 1 2 3; do
			taskset $((1 << cpu)) sh -c "for _ in \$(seq 50); do
				echo 816000 >$policy/scaling_setspeed
				echo 'rate gpu 1$cpu' >/sys/kernel/debug/board_script
				echo 1200000 >$policy/scaling_setspeed
				usleep 100
			done" &
			writers="${writers-} $!"
		done
		for _ in $(seq 10); do snapshot; done >/tmp/snapshots
		wait $writers
		awk '
			function rises(key, value) { fell += value < last[key]; rose += value > last[key]; last[key] = value }
			$1 == "residency" { rises($2 $3 $4, $5) }
			$1 == "clock" { for (i = 6; i <= 9; i++) rises($2 $3 "#" i, $i) }
			END { print fell " fell and " rose " rose"; exit fell || rose < 70 }' /tmp/snapshots
	EOF
}

@test "doctor says why GPU and CPU counters are absent" {
	run guest 'socstat doctor --backend bpf | tr -s " \n" "  "'
	[[ $output == *'cpufreq working: cpu_frequency tracepoint, through BPF'* ]]
	[[ $output == *'absent: GPU counters need the module'*'absent: CPU counters need the module'* ]]
	guest 'socstat doctor | grep "may load BPF"'
}

@test "no permission, and no BTF, are each named" {
	run guest 'su user -c "socstat stat -- true"'
	[[ $status == 1 && $output == *'modprobe socstat'*'no permission'*CAP_BPF* ]]
	guest 'su user -c "socstat doctor" | grep "may not load BPF"'

	guest 'mount -t tmpfs none /sys/kernel/btf'
	run guest 'socstat doctor | grep BTF; socstat stat --backend bpf -- true'
	guest 'umount /sys/kernel/btf'
	[[ $status == 1 && $output == *'the kernel has none'*'no BTF'*CONFIG_DEBUG_INFO_BTF* ]]
}

@test "nothing attaches, asked or unasked, where the ring buffer's lock may sleep" {
	on_board <<-'EOF'
		mount --bind /real-time.btf /sys/kernel/btf/vmlinux
		trap 'umount /sys/kernel/btf/vmlinux' EXIT
		reason='PREEMPT_RT.*sleeping lock.*use the module'
		for command in 'serve --backend bpf' 'stat -- true' 'doctor --backend bpf'; do
			status=0
			timeout 10 socstat $command >/tmp/out 2>&1 || status=$?
			grep "$reason" /tmp/out
			expect $status 1
		done

		serve
		grep "$reason" /tmp/server.log
		expect "$(ls -l /proc/$!/fd | grep -c bpf)" 0
	EOF
}

# A random 64-bit id would pass once in 1,024 runs.
@test "a session's id fits a signed 64-bit number, as the module's does" {
	on_board <<-'EOF'
		for _ in $(seq 6); do
			reload
			snapshot | grep -E '^session [0-7][0-9a-f]{15}$'
		done
	EOF
}

# Last, since a lockdown can't be undone.
@test "a refusal from the verifier is named, and the other sources carry on" {
	on_board <<-'EOF'
		mount -t securityfs none /sys/kernel/security
		echo confidentiality >/sys/kernel/security/lockdown
		reload
		statuses | grep "^clk failed the kernel's verifier refused .*bpf_probe_read"
		echo 1416000 >/sys/devices/system/cpu/cpufreq/policy0/scaling_setspeed
		expect "$(growing cpufreq/policy0)" 1416000000
	EOF
}
