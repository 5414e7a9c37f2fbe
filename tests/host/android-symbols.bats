#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The check of a module against a KMI list, and the upkeep of our own list.

load ../lib/board

setup_file() {
	gcc -c -fno-pic -fno-stack-protector -x c -o "$BATS_FILE_TMPDIR/module.ko" - <<-'EOF'
		void alpha(void), beta(void), gamma_2(void), optional(void) __attribute__((weak));
		void own(void) { alpha(); beta(); gamma_2(); optional(); }
	EOF
}

setup() {
	bats_require_minimum_version 1.5.0
	cd "$BATS_TEST_TMPDIR" || return
}

check() {
	run --separate-stderr "$TOP/scripts/check-kmi.py" "${MODULE:-$BATS_FILE_TMPDIR/module.ko}" "$@"
}

# The lists have all that the module needs but beta.
only_beta_is_missing() {
	check "$@"
	[[ $status == 1 && $output == beta ]]
}

# refused MESSAGE LIST...
refused() {
	check "${@:2}"
	# shellcheck disable=SC2154 # run sets it
	[[ $status == 2 && -z $output && $stderr == *"$1"* ]]
}

@test "it works with an nm that refuses --, as llvm-nm does" {
	cat >strict-nm <<-'EOF'
		#!/bin/sh
		case " $* " in *' -- '*) exit 1 ;; esac
		exec nm "$@"
	EOF
	chmod +x strict-nm
	cp "$BATS_FILE_TMPDIR/module.ko" ./-g.ko
	printf '%s\n' alpha gamma_2 >list
	NM=./strict-nm MODULE=./-g.ko only_beta_is_missing list
}

@test "symbol lists count together, with headers, comments, a BOM and CRLF" {
	printf '\xef\xbb\xbf[abi_symbol_list]\r\n# beta\r\n  alpha\r\n\r\n  beta_2\r\n' >one
	printf '[abi_symbol_list]\n\tgamma_2  # not beta\n[abi_symbol_list]' >two
	echo '[abi_symbol_list]' >empty
	echo "type 'struct beta' changed" >abi.stg.allowed_breaks
	only_beta_is_missing one two empty abi.stg.allowed_breaks
	echo beta >three
	check one two three
	[[ $status == 0 && -z $output ]]
}

@test "Module.symvers is read by its column of symbols" {
	printf '0x0badf00d\t%s\t%s\tEXPORT_SYMBOL_GPL\t%s\r\n' alpha vmlinux '' gamma_2 beta beta >Module.symvers
	only_beta_is_missing Module.symvers
}

@test "an ABI's .stg or .xml is read by its symbols, and not by its types" {
	printf '%s {\r\n  id: 0x36deacf7\r\n  name: "%s"\r\n}\r\n' \
		elf_symbol alpha member beta elf_symbol gamma_2 >abi.stg
	only_beta_is_missing abi.stg
	printf "    <%s name='%s' is-defined='yes'/>\n" \
		elf-symbol alpha var-decl beta elf-symbol gamma_2 >abi.xml
	only_beta_is_missing abi.xml
}

@test "a file that is not what it should be is named, and is no verdict" {
	printf 'alpha\nCONFIG_MODULES=y\n' >config
	refused 'config:2: not a line' config
	refused "No such file or directory: 'absent'" absent
	: >empty
	refused 'name no symbol' empty
	MODULE=config refused 'config: not a module' empty
}

@test "each symbol of the GKI build is in packaging/android/symbols, and so has been checked" {
	"$TOP/scripts/android-symbols" --check
}

@test "a new symbol enters that file only if two releases have it" {
	local script=$TOP/scripts/android-symbols real=$TOP/packaging/android/symbols

	mkdir folder
	echo kfree | tee folder/list >with
	echo vfree >without
	grep -vx '  kfree' "$real" | tee symbols >before
	export SYMBOLS=$PWD/symbols

	run -1 "$script" --check
	[[ $output == *$'\nkfree\n'*'make android-symbols GKI_LISTS='* ]]
	run -1 "$script" with
	run -1 "$script" with without
	[[ $output == *'without lacks kfree'* ]]
	diff before symbols
	"$script" with folder
	diff "$real" symbols
}

@test "the list has nothing that an older GKI withholds, and all that a preemptible one needs" {
	local list=$TOP/packaging/android/symbols symbol

	# android15-6.6 lacks the first, and android14-6.1 the second.
	run -1 grep -w 'synchronize_rcu_expedited\|in_group_p' "$list"
	for symbol in __rcu_read_lock __rcu_read_unlock _find_next_bit; do
		grep -qx "  $symbol" "$list"
	done
}
