# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Debian's packages for any suite and architecture, unpacked into a folder.
# apt runs on private state, so the machine's own packages are left alone.

HOST_ARCH=$(dpkg --print-architecture)

# The archive with this label (Debian, Debian-Security) that the machine uses.
# An installation disc has the same label, but only one suite.
debian_mirror() {
	# shellcheck disable=SC2016 # apt expands it
	apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed '/^cdrom:/d' | sed -n 1p
}

# debian_sources SUITE: print a sources.list for it, from the machine's mirrors.
debian_sources() {
	local suite=$1 main security
	local key='[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]'

	main=$(debian_mirror Debian)
	[[ $main ]] || die "apt lists no Debian archive. On Debian, run 'apt-get update'." \
		"On Ubuntu, put scripts/in-debian before your command."
	# debootstrap sets up no security archive. Mirrors keep it beside the main one.
	security=$(debian_mirror Debian-Security)
	security=${security:-${main%/}-security/}

	echo "deb $key $main ${suite%-backports} main"
	# Bullseye's security archive lists packages that it no longer has.
	[[ $suite == bullseye ]] || echo "deb $key $security ${suite%-backports}-security main"
	[[ $suite != *-backports ]] || echo "deb $key $main $suite main"
}

# debian_apt SUITE ARCH TOOL ARG...
debian_apt() {
	local state=$CACHE/apt/$1-$2 suite=$1 arch=$2 tool=$3 prefer=()
	shift 3

	[[ $suite != *-backports ]] || prefer=(-t "$suite")
	"$tool" "${prefer[@]}" -o "APT::Architecture=$arch" -o "APT::Architectures=$arch" \
		-o "Dir::State::Lists=$state/lists" \
		-o "Dir::State::status=$state/status" -o "Dir::Cache=$state" \
		-o "Dir::Etc::SourceList=$state/sources.list" \
		-o Dir::Etc::SourceParts=/dev/null \
		-o Dir::Etc::PreferencesParts=/dev/null \
		-o Acquire::Languages=none -o Acquire::Retries=3 \
		-o "APT::Sandbox::User=$(id -un)" "$@"
}

debian_fetch_index() {
	local state=$1 suite=$2 arch=$3

	say "Fetching the package index of Debian $suite for $arch"
	mkdir -p "$state/lists/partial"
	touch "$state/status"
	debian_sources "$suite" >"$state/sources.list"
	quietly debian_apt "$suite" "$arch" apt-get update --error-on=any
}

# Superseded packages leave the archive, so an index serves for a day.
debian_index() {
	local state=$CACHE/apt/$1-$2

	[[ ! -d $state ]] ||
		find "$state" -maxdepth 1 -name .complete -mtime +0 -delete
	cached "$state" debian_fetch_index "$1" "$2"
}

# debian_dependency SUITE ARCH PACKAGE PATTERN: its dependency that matches.
debian_dependency() {
	debian_index "$1" "$2"
	debian_apt "$1" "$2" apt-cache depends "$3" |
		sed -n 's/^ *Depends: <\?\([^>]*\)>\?$/\1/p' | grep -E -- "$4" ||
		die "$3 of Debian $1 depends on nothing like $4"
}

# debian_download DIR SUITE ARCH PACKAGE...: their .deb files, and those of all
# that they depend on.
debian_download() {
	local dir=$1 suite=$2 arch=$3
	shift 3

	debian_index "$suite" "$arch"
	mkdir -p "$dir/partial"
	quietly debian_apt "$suite" "$arch" apt-get -o "Dir::Cache::Archives=$dir" \
		--download-only --no-install-recommends -y install "$@"
}

# The release that this machine runs, such as bookworm.
debian_host_suite() {
	sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# debian_unpack DIR SUITE ARCH PACKAGE...
debian_unpack() {
	local dir=$1 suite=$2 arch=$3 deb
	shift 3

	debian_index "$suite" "$arch"
	say "Downloading $* ($suite, $arch)"
	mkdir -p "$dir/.debs"
	(cd "$dir/.debs" && debian_apt "$suite" "$arch" apt-get -qq download "$@") ||
		die "could not download $*"
	for deb in "$dir"/.debs/*.deb; do
		dpkg -x "$deb" "$dir"
	done
	rm -r "$dir/.debs"
}

# debian_unpack_runnable DIR SUITE PACKAGE...: programs of a newer Debian, with
# all that they depend on. Every program in DIR then loads its libraries from there.
debian_unpack_runnable() {
	local dir=$1 suite=$2 packages libraries file loader
	shift 2

	debian_index "$suite" "$HOST_ARCH"
	mapfile -t packages < <(debian_apt "$suite" "$HOST_ARCH" apt-get --simulate \
		--no-install-recommends install "$@" | awk '$1 == "Inst" { print $2 }')
	debian_unpack "$dir" "$suite" "$HOST_ARCH" "${packages[@]}"

	libraries=$dir/usr/lib/$(debian_triplet "$HOST_ARCH")
	while read -r file; do
		loader=$(patchelf --print-interpreter "$file" 2>/dev/null) || continue
		patchelf --set-interpreter "$libraries/${loader##*/}" "$file"
		patchelf --force-rpath --set-rpath "$libraries" "$file"
	done < <(find "$dir/usr" -type f -executable ! -name '*.so*')
}

# The prefix of the compiler for a Debian architecture.
debian_triplet() {
	case $1 in
	arm64) echo aarch64-linux-gnu ;;
	armhf) echo arm-linux-gnueabihf ;;
	amd64) echo x86_64-linux-gnu ;;
	*) die "no compiler is known for $1" ;;
	esac
}
