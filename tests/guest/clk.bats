#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The common clock framework, by its tracepoints alone: no node names these clocks.

load ../lib/clocks

setup_file() {
	# One test needs a freed address to be reused at once, which poisoning prevents.
	unset BOARD_POISON
	board_start --icount
}
teardown_file() { board_stop; }

# A fresh clock tree.
setup() {
	on_board <<-'EOF'
		without socstat board_script board_clocks
		modprobe -a board_clocks board_script
		reload
	EOF
}

@test "a scripted clock agrees with the board's truth to 0.1%" {
	on_both <<-'EOF'
		fastest=$(fastest_rate)
		script 'rate gpu 111000000' 'sleep 300000' 'rate gpu 222000000' 'sleep 100000' \
			"rate gpu $fastest" 'sleep 200000' 'rate gpu 111000000' 'sleep 50000' 'rate gpu 1'
		await clk/gpu
		expect "$(rates_of clk/gpu)" "1 111000000 222000000 $fastest"
		for rate in 111000000 222000000 $fastest; do
			near "$(ns_at clk/gpu $rate)" "$(truth_at gpu $rate)" 0.1%
		done
		near "$(ns_at clk/gpu 111000000)" 350000000 1%
		expect "$(attribute clk/gpu rate transitions unknown_ns other_ns | xargs)" '1 4 0 0'
	EOF
}

@test "time before a clock's first event is charged to nothing" {
	on_both <<-'EOF'
		sleep 2
		expect "$(snapshot | grep -c '^clock clk gpu')" 0
		script 'rate gpu 300000000' 'sleep 500000'
		near "$(attribute clk/gpu total_ns)" 500000000 5%
	EOF
}

@test "a reparenting stops the old rate at the mux and below it, and nowhere else" {
	on_both <<-'EOF'
		script 'rate pll_a 800000000' 'rate gpu 300000000'
		expect "$(growing clk/quarter)" 200000000
		script 'parent mux pll_b'
		for name in mux half quarter; do
			expect "$(growing clk/$name)" unknown
		done
		attribute clk/mux rate 2>&1 | grep -E '^-$|No data'
		expect "$(growing clk/pll_a) $(growing clk/gpu)" '800000000 300000000'

		script 'rate pll_b 1200000000'
		expect "$(growing clk/mux) $(growing clk/quarter)" '1200000000 300000000'
		script 'parent mux pll_c'
		expect "$(growing clk/quarter) $(growing clk/pll_b)" 'unknown 1200000000'
	EOF
}

@test "a deep clock is stopped by a mux above it, through clocks that have no events, and by no other" {
	on_both <<-'EOF'
		for top in half dial; do
			script "add ${top}1 $top" "$(seq 2 40 | awk -v top=$top '{ print "add " top $1, top ($1 - 1) }')"
			script "rate ${top}40 7000"
		done
		script 'parent mux pll_b'
		expect "$(growing clk/half40) $(growing clk/dial40)" 'unknown 7000'
		script 'rate half40 8000' 'rate half20 9000' 'rate half40 8500'
		expect "$(growing clk/half40)" 8500
		script 'parent mux pll_a'
		expect "$(growing clk/half20) $(growing clk/half40) $(growing clk/dial40)" 'unknown unknown 7000'
	EOF
}

@test "a mux is charged its new parent's rate only where it was seen to pass that on" {
	on_both <<-'EOF'
		script 'parent mux pll_b' 'parent mux pll_c' 'parent mux pll_a' 'rate pll_b 1100000000'
		expect "$(growing clk/mux)" unknown
		script 'parent mux pll_b'
		expect "$(growing clk/mux)" 1100000000
		script 'parent mux pll_c' # which the mux divides by three
		expect "$(growing clk/mux)" unknown
		script 'parent mux pll_a'
		expect "$(growing clk/mux)" 600000000
	EOF
}

@test "an unregistered clock runs on, and the next owner of its address starts afresh" {
	on_both <<-'EOF'
		script 'add early' 'rate early 1000' 'remove early'
		expect "$(growing clk/early)" 1000
		# Only a reuse of the address can tell socstat that "old" is gone.
		for n in $(seq 20); do
			script "add old$n" "rate old$n 7000" 'sleep 100000' "remove old$n" \
				"add new$n" "rate new$n 9000"
			[ "$(growing clk/old$n)" = 7000 ] || break
		done
		expect "$(growing clk/old$n)" unknown
		expect "$(rates_of clk/old$n), $(rates_of clk/new$n)" '7000, 9000'
		expect "$(attribute clk/new$n transitions)" 0
	EOF
}

@test "so it does if the new name only adds to the old one, or ends in another letter" {
	on_both <<-'EOF'
		for names in 'seven__ seven__x' 'eight___ eight___x' 'longer_than_a_word_x longer_than_a_word_y' \
			'more_than_three_words_long_x more_than_three_words_long'; do
			set -- $names
			for n in $(seq 20); do
				script "add $1" "rate $1 7000" "rate $1 9000" "remove $1" "add $2" "rate $2 7000" "remove $2"
				[ "$(growing clk/$1)" = 9000 ] || break
			done
			expect "$(growing clk/$1), $(growing clk/$2)" 'unknown, 7000'
		done
	EOF
}

@test "an unregistered clock stops even if the next owner of its address is excluded" {
	on_both <<-'EOF'
		reload 'exclude=new*'
		for n in $(seq 20); do
			script "add old$n" "rate old$n 7000" 'sleep 100000' "remove old$n" \
				"add new$n" "rate new$n 9000"
			[ "$(growing clk/old$n)" = 7000 ] || break
		done
		expect "$(growing clk/old$n)" unknown
		expect "$(snapshot | grep -c '^clock clk new')" 0
	EOF
}

@test "a clock that is registered again under its name keeps its totals" {
	on_both <<-'EOF'
		script 'add phoenix' 'rate phoenix 1000' 'sleep 100000' 'remove phoenix' \
			'add filler' 'add phoenix' 'rate phoenix 2000'
		expect "$(growing clk/phoenix)" 2000
		near "$(ns_at clk/phoenix 1000)" 100000000 2%
	EOF
}

@test "a hundred clocks get room for more rates, though no worker can run meanwhile" {
	on_board <<-'EOF'
		modprobe board_bench
		echo 'rate 100 8' >/sys/kernel/debug/board_bench
		expect "$(awk '$1 == "clock" && $3 ~ /bench/ && $8 == 0' /dev/socstat | wc -l)" 100
		expect "$(grep -c '^residency clk aclk_bench' /dev/socstat)" 800
		rmmod board_bench
	EOF
}
