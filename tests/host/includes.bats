#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The check of includes that lint runs, on small trees made for it.

setup() {
	check=$BATS_TEST_DIRNAME/../check-includes.sh
	cd "$BATS_TEST_TMPDIR" || return
	mkdir include kmod userspace bpf
}

# includes FILE FOLDER NAME: FILE includes NAME, which is a header in FOLDER.
includes() {
	mkdir -p "$(dirname "$1")" "$(dirname "$2/$3")"
	touch "$2/$3"
	echo "#include \"$3\"" >>"$1"
}

@test "includes that point to lower layers pass" {
	includes userspace/cmd/a.c userspace sampler/b.h
	includes userspace/output/a.c userspace figures/b.h
	includes userspace/backend/bpf/a.c bpf event.h
	includes userspace/base/a.c include socstat/b.h
	includes kmod/main.c kmod pmu/b.h
	includes kmod/mali/a.c kmod kbase-bridge/b.h
	includes kmod/core/a.c kmod compat/b.h
	"$check"
}

@test "an include that points up or sideways is named, with its line" {
	while read -r file folder name; do
		includes "$file" "$folder" "$name"
		run "$check"
		echo "$file: $output"
		[[ $status == 1 && $output == "$file:1: "*" may not include $folder/$name" ]]
		rm "$file"
	done <<-'EOF'
		userspace/base/a.c userspace schema/b.h
		userspace/model/a.h userspace backend/b.h
		userspace/figures/a.c userspace metrics/b.h
		userspace/output/a.c userspace subjects/b.h
		userspace/findings/a.c userspace subjects/clock/b.h
		userspace/backend/trace/a.c userspace http/b.h
		userspace/sampler/a.c userspace model/b.h
		userspace/http/a.c userspace sampler/b.h
		userspace/cmd/a.c kmod core/b.h
		kmod/compat/a.h kmod core/b.h
		kmod/core/a.c kmod clock/b.h
		kmod/clock/a.c kmod pmu/b.h
		kmod/pmu/a.c kmod kbase-bridge/b.h
		include/socstat/a.h kmod compat/b.h
	EOF
}

@test "a relative path or angle brackets don't hide a wrong include" {
	includes userspace/cmd/a.c userspace/cmd ../../kmod/core/b.h
	echo '# include <core/b.h>' >>userspace/cmd/a.c
	run "$check"
	[[ $status == 1 && $(grep -c 'may not include kmod/core/b.h' <<<"$output") == 2 ]]
}

@test "a circle is refused, also one that passes through a .c file" {
	includes userspace/base/a.h userspace base/b.h
	includes userspace/base/b.c userspace base/b.h
	includes userspace/base/b.h userspace base/c.h
	"$check"
	includes userspace/base/c.c userspace base/a.h
	run "$check"
	[[ $status == 1 && $output == *circle* && $(grep -c 'base/[abc]$' <<<"$output") == 3 ]]
}

@test "a new folder must be given its place" {
	includes userspace/extra/a.c userspace base/b.h
	run "$check"
	[[ $status == 1 && $output == *'userspace/extra is not a known layer'* ]]
}
