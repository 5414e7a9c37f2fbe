#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The reader's parsers, on replies recorded from Arm's own kbase.

setup_file() {
	local top=$BATS_TEST_DIRNAME/../..

	cc -D_GNU_SOURCE -fsanitize=address,undefined -fno-sanitize-recover=all \
		-I"$top/userspace" -I"$top/include" -o "$BATS_FILE_TMPDIR/kbase-replies" \
		"$BATS_TEST_DIRNAME/kbase-replies.c" "$top"/userspace/{base/util,sampler/driver,sampler/kbase_replies}.c
}

setup() {
	PATH=$BATS_FILE_TMPDIR:$PATH
	cd "${SHARED:?}/data/mali/kbase-replies" || return
}

# injected PRODUCT CORES VALUES: counter I of the Nth block was given 1000 x N + I.
injected() {
	local product=$1 cores=$2 values=$3 core

	block() { echo "$1: $(seq -s ' ' $((1000 * $2 + 4)) $((1000 * $2 + values - 1)))"; }
	printf '%s %#x 1 0x6100206\n' "$product" $(((1 << cores) - 1))
	block 0 1
	block 1 2
	block 2 3
	for ((core = 0; core < cores; core++)); do
		block 3 $((11 + core))
	done
}

# kinstr FOLDER SLOT: the sample, in its place in the mapping.
kinstr() {
	local sample=$1/kinstr_sample$2.bin offset

	offset=$(($2 * $(stat -c %s "$sample")))
	kbase-replies "$1/gpuprops.bin" <(head -c "$offset" /dev/zero && cat "$sample") \
		"$1/kinstr_enum.bin" "$offset"
}

@test "r43, job manager: kinstr_prfcnt's samples hold every injected value" {
	diff <(injected 0x7402 4 64) <(kinstr r43-jm-g52 0)
	diff <(injected 0x7402 4 64) <(kinstr r43-jm-g52 2)
}

@test "r43, job manager: so does vinstr's" {
	diff <(injected 0x7402 4 64) <(kbase-replies r43-jm-g52/{gpuprops,vinstr_sample}.bin)
}

@test "r49, CSF: so do kinstr_prfcnt's" {
	diff <(injected 0xa802 10 69) <(kinstr r49-csf-g710 0)
	diff <(injected 0xa802 10 69) <(kinstr r49-csf-g710 2)
}

@test "a reply that is cut short is refused" {
	cd r43-jm-g52
	run kbase-replies <(head -c -1 gpuprops.bin) vinstr_sample.bin
	[[ $status == 1 && $output == *'describe no GPU' ]]
	run kbase-replies gpuprops.bin <(head -c -256 vinstr_sample.bin)
	[[ $status == 1 && $output == *"doesn't fit the GPU's cores"* ]]
	run kbase-replies gpuprops.bin kinstr_sample0.bin <(head -c 192 kinstr_enum.bin) 0
	[[ $status == 1 && $output == *'lacks a block'* ]]
	run kbase-replies gpuprops.bin <(head -c 3000 kinstr_sample0.bin) kinstr_enum.bin 0
	[[ $status == 1 && $output == *'outside its buffer'* ]]
}
