#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Parts of the BPF back end that need no kernel. Nothing here loads a BPF program.

load ../lib/reader

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# A later -mcpu overrides an earlier one, so the one in CLANG acts as the default.
@test "the programs have the same instructions whatever clang's default -mcpu is" {
	for cpu in v1 v3; do
		MAKEFLAGS='' make -s -C "$TOP" BPF=1 OUT="$PWD/$cpu" CLANG="clang -mcpu=$cpu" \
			"$PWD/$cpu/bpf/residency.bpf.o"
	done
	cmp {v1,v3}/bpf/residency.bpf.o
}
