#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The reader without its optional back end. Nothing here loads a BPF program.

load ../lib/reader

@test "built without clang, the reader says that the BPF back end is missing" {
	MAKEFLAGS='' BPF='' make -s -C "$TOP" userspace OUT=build/without-bpf CLANG=no-such-clang CFLAGS=-O0
	PATH=$TOP/build/without-bpf:$PATH
	run ! grep -q libbpf.so "$TOP/build/without-bpf/socstat"
	refuses 1 'the BPF back end is missing*clang*' socstat stat --backend bpf -- true
	run socstat doctor
	[[ $output == *'missing from this socstat'* ]]
}
