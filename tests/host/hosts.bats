#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the build does on each kind of machine. apt and dpkg are the real ones,
# on private state, and nothing is installed or mounted.

bats_require_minimum_version 1.5.0

setup() {
	TOP=$(realpath "$BATS_TEST_DIRNAME/../..")
	cd "$BATS_TEST_TMPDIR" || return
	unset MAKEFLAGS MAKELEVEL
}

# plan ID CODENAME MAKE_ARG...: print what make would run on that system.
plan() {
	printf '%s\n' "NAME=\"Some $1\"" "ID=$1" "VERSION_CODENAME=$2" >os-release
	make -s -n -C "$TOP" OS_RELEASE="$PWD/os-release" "${@:3}"
}

# archive FOLDER LABEL: make an archive, and give apt a deb822 source for it.
archive() {
	local index file
	index=main/binary-$(dpkg --print-architecture)/Packages
	file=$1/dists/stable/$index

	mkdir -p "${file%/*}" apt/{lists/partial,sources}
	printf '%s\n' 'Package: one' 'Version: 1' 'Architecture: all' >"$file"
	printf '%s\n' "Label: $2" 'Suite: stable' "Date: $(date -Ru)" 'SHA256:' \
		" $(sha256sum <"$file" | cut -c-64) $(stat -c %s "$file") $index" >"$1/dists/stable/Release"
	printf '%s\n' 'Types: deb' "URIs: copy:$PWD/$1" 'Suites: stable' 'Components: main' \
		'Trusted: yes' >"apt/sources/$1.sources"
}

# sources SUITE: print the address and suite of each source that we would use.
sources() {
	cat >apt/config <<-EOF
		Dir::Etc::Parts "/dev/null";
		Dir::Etc::SourceList "/dev/null";
		Dir::Etc::SourceParts "$PWD/apt/sources";
		Dir::State::Lists "$PWD/apt/lists";
		Dir::State::status "/dev/null";
		Dir::Cache "$PWD/apt";
		APT::Sandbox::User "$(id -un)";
	EOF
	export APT_CONFIG=$PWD/apt/config
	apt-get -qq update || return
	bash -eo pipefail -c '. "$1/common.sh"; . "$1/debian.sh"; debian_sources "$2" | cut -d" " -f3,4' \
		- "$TOP/scripts/lib" "$1"
}

# has NAME STATUS ARCH [FIELD]: add a package to a private dpkg database.
has() {
	mkdir -p dpkg
	printf '%s\n' "Package: $1" "Status: $2" "Architecture: $3" 'Multi-Arch: same' 'Version: 1' \
		'Maintainer: none' 'Description: none' "${@:4}" '' >>dpkg/status
}

# Run install-packages on that database. What it asks apt to install goes to "asked".
install_packages() {
	mkdir -p bin
	printf '#!/bin/sh\nexec "$@"\n' >bin/sudo
	cat >bin/apt-get <<-'EOF'
		#!/bin/bash
		[[ $2 != update ]] || exit "${UPDATE_STATUS:-0}"
		printf '%s\n' "$@" | grep -Evx -- '-.*|install|.*=.*' | xargs >asked
	EOF
	chmod +x bin/*
	DPKG_ADMINDIR=$PWD/dpkg PATH=$PWD/bin:$PATH "$TOP/scripts/install-packages" "$@"
}

@test "the demo runs directly on Debian 12 and 13, and in a root elsewhere" {
	[[ $(plan debian bookworm demo) == *tests/board/demo ]]
	[[ $(plan debian trixie demo) == *tests/board/demo ]]
	[[ $(plan debian forky demo PORT=9999) == 'scripts/in-debian make demo PORT=9999' ]]
	[[ $(plan ubuntu jammy demo PORT=9999) == 'scripts/in-debian make demo PORT=9999' ]]
	[[ $(make -s -n -C "$TOP" OS_RELEASE=/no/such/file demo) == 'scripts/in-debian make demo'* ]]
}

@test "a list of test files reaches the root as one argument" {
	eval "set -- $(plan ubuntu noble test TESTS='a.bats b.bats')"
	[[ $# == 4 && $3 == test && $4 == 'TESTS=a.bats b.bats' ]]
}

@test "Debian 13 lints with Debian 12's linters" {
	[[ $(plan debian trixie lint) == 'scripts/in-debian make lint'* ]]
}

@test "a machine without apt is given the README's line for a container" {
	mkdir bin
	ln -s "$(command -v dirname)" bin
	run -1 env PATH="$PWD/bin" "$TOP/scripts/in-debian" make demo
	[[ ${lines[0]} == *'neither Debian nor Ubuntu'* ]]
	[[ ${lines[1]} == "  $(grep '^docker run' "$TOP/README.md")" ]]
}

@test "packages come from the machine's own mirrors" {
	archive near Debian
	archive far Debian-Security
	archive other Vendor
	run -0 sources bookworm
	[[ $output == "copy:$PWD/near/ bookworm"$'\n'"copy:$PWD/far/ bookworm-security" ]]
}

@test "a root from debootstrap has no security source, so the one beside its mirror serves" {
	archive debian Debian
	run -0 sources bookworm
	[[ ${lines[1]} == "copy:$PWD/debian-security/ bookworm-security" ]]
}

@test "Ubuntu's archive is not taken for Debian's" {
	archive ubuntu Ubuntu
	run -1 sources bookworm
	[[ $output == *'no Debian archive'*scripts/in-debian* ]]
}

@test "a renamed package counts as installed, and a removed or foreign one does not" {
	local arch
	arch=$(dpkg --print-architecture)

	has libssl3t64 'install ok installed' "$arch" 'Provides: other, libssl3 (= 1)'
	has both 'install ok installed' "$arch"
	has both 'install ok installed' i386
	has foreign 'install ok installed' i386
	has removed 'deinstall ok config-files' "$arch"
	printf '%s\r\n' '# A comment' libssl3 'both # why' '' foreign removed absent >list
	install_packages list
	[[ $(<asked) == 'absent foreign removed' ]]
}

@test "a dead third-party source does not stop the installation" {
	has other 'install ok installed' "$(dpkg --print-architecture)"
	echo absent >list
	UPDATE_STATUS=100 install_packages list
	[[ $(<asked) == absent ]]
}
