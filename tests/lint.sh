#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Run every linter, on the files given or on all.
set -euo pipefail
# shellcheck source=tests/board/lib/guest.sh
. "$(dirname "$0")/board/lib/guest.sh"
cd "$TOP"

files=("$@")
(($#)) || mapfile -t files < <(git ls-files --cached --others --exclude-standard)
((${#files[@]})) || die "git lists no files here: name the files to check"

kernel=() user=() shell=() python=() page=()
for file in "${files[@]}"; do
	[[ -f $file ]] || continue
	case $file in
	include/*.h | kmod/*.[ch] | tests/kunit/*.[ch] | tests/board/modules/*.[ch]) kernel+=("$file") ;;
	*.[ch]) user+=("$file") ;;
	*.sh | *.bash | *.bats) shell+=("$file") ;;
	*.py) python+=("$file") ;;
	*.js | tests/eslint.json) page=(userspace/page/web/*.js) ;;
	*) ! sed -n '1{/^#!.*sh$/p};q' "$file" | grep -q . || shell+=("$file") ;;
	esac
done

fetch_checkpatch() {
	debian_unpack "$1/deb" bookworm "$HOST_ARCH" linux-source-6.12
	tar -xf "$1/deb/usr/src/linux-source-6.12.tar.xz" -C "$1" --strip-components=2 \
		linux-source-6.12/scripts/{checkpatch.pl,spelling.txt,const_structs.checkpatch}
	rm -r "$1/deb"
}

# It takes a macro that is a table for an expression, and one that declares a member
# for a statement. It objects even to testing for the ENOSYS that panfrost returns.
checkpatch() {
	cached "$CACHE/checkpatch" fetch_checkpatch
	printf '%s\n' "$@" | xargs -P "$(nproc)" -n 8 \
		"$CACHE/checkpatch/checkpatch.pl" --no-tree --strict --terse --quiet \
		--show-types --ignore LINUX_VERSION_CODE,CONSTANT_COMPARISON \
		--ignore COMPLEX_MACRO,MACRO_ARG_REUSE,ENOSYS \
		--ignore MULTISTATEMENT_MACRO_USE_DO_WHILE,TRAILING_SEMICOLON --file
}

# An object that fails is deleted, so checking the stale ones misses nothing.
# KUnit suites compile against the stock headers, though they can't link.
sparse() {
	local out=$TOP/build/lint folder

	kernel_select 6.12
	kernel_prepare
	image_link_sources "$out"
	for folder in "$out" "$out/tests"; do
		MAKEFLAGS='' "${KERNEL_MAKE[@]}" -k -j"$(nproc)" M="$folder" W=1 C=1 \
			KCFLAGS=-Werror CF=-Wsparse-error LINT=1 ./ || return
	done
}

tidy() {
	local flags

	make -s userspace-generated
	read -ra flags < <(make -s print-USERSPACE_CPPFLAGS)
	printf '%s\n' "$@" | { grep '\.c$' || true; } |
		xargs -r -P "$(nproc)" -I{} clang-tidy --quiet --warnings-as-errors='*' {} -- \
			"${flags[@]}" -fno-caret-diagnostics
}

# The build joins the scripts, so only their whole says which names are undefined or unused.
# A Node that is not Debian's doesn't look in Debian's folder of modules.
lint_page() {
	awk 1 "$@" | NODE_PATH=/usr/share/nodejs /usr/bin/eslint --no-eslintrc \
		--config tests/eslint.json --format unix --stdin |
		awk -F: -v OFS=: '
			FILENAME != "-" { place[NR] = FILENAME ":" FNR; next }
			$2 in place { sub(/^[^:]*:[0-9]+/, place[$2]) }
			{ print }' "$@" -
}

failed=()
check() {
	local name=$1
	shift

	say "$name"
	"$@" || failed+=("$name")
}

((${#shell[@]} == 0)) || check shellcheck shellcheck -x "${shell[@]}"
((${#python[@]} == 0)) || check mypy /usr/bin/mypy --strict --ignore-missing-imports \
	--cache-dir build/mypy "${python[@]}"
((${#python[@]} == 0)) || check flake8 /usr/bin/flake8 --max-line-length 100 "${python[@]}"
((${#page[@]} == 0)) || check eslint lint_page "${page[@]}"
((${#kernel[@]} + ${#user[@]} == 0)) || check includes tests/check-includes.sh
((${#kernel[@]} == 0)) || check checkpatch checkpatch "${kernel[@]}"
((${#kernel[@]} == 0)) || check "sparse, and the compiler at W=1" sparse
((${#user[@]} == 0)) || check clang-format clang-format --dry-run --Werror "${user[@]}"
((${#user[@]} == 0)) || check clang-tidy tidy "${user[@]}"

((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
