#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A reset turns the counters off. Up to Linux 7.3.4 they come back only if their
# owner disables them first, and panfrost itself warns when it does.

load ../lib/mali

setup_file() {
	# The 32-bit kernel inlines the function that warns.
	mali_board_start --expect-splat \
		'panfrost_mmu_as_put|panfrost_mmu.c:[0-9]+ panfrost_perfcnt_disable_locked'
}
teardown_file() { board_stop; }
all_need gpu

# Counting goes on after the script on standard input, and adds nothing twice.
recovers() {
	on_board <<-EOF
		modprobe socstat $1
		start_gpu load=60 $2
		start_server --gpu.sample
		await reaches active_cycles 1
		$(cat)
		grows samples 2
		grows active_cycles
		stop_server
		holds "\$(total active_cycles) <= \$(truth front 6)"
		holds "\$(total samples) <= \$(truth dumps)"
	EOF
}

@test "the sampler recovers from a reset after which dumps time out" {
	recovers '' '' <<-'EOF'
		mali-profiler hang 'run=. /mali-guest.sh; await reaches errors 1'
	EOF
}

@test "a stale dump after a reset is not counted again, by the hook or the feed" {
	local hook

	for hook in 1 0; do
		recovers panfrost_hook=$hook stale_after_reset=1 <<-'EOF'
			mali-profiler hang 'run=. /mali-guest.sh; await reaches errors 1'
		EOF
	done
}

@test "the sampler recovers from a system suspend" {
	recovers '' '' <<-'EOF'
		suspend-for 2 || suspend-for 2
	EOF
}
