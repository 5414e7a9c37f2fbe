#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The manual against the tree.

setup() { cd "$BATS_TEST_DIRNAME/../.." || return; }

@test "each link, and each path that a page quotes, leads somewhere" {
	run python3 tests/lib/doc_links.py . README.md CHANGELOG.md docs/*.md
	echo "$output"
	[[ $status = 0 && -z $output ]]
}

@test "the README leads to every page" {
	for page in CHANGELOG.md docs/*.md; do
		grep -qF "($page)" README.md || { echo "$page" && false; }
	done
}
