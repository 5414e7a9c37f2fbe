#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The life of the Debian packages, in order: each test starts where the last ended.

load ../lib/debian-guest

# debs_at VERSION FOLDER: make deb, in a copy of the tree that has that version.
debs_at() {
	local tree=$BATS_FILE_TMPDIR/tree

	mkdir -p "$tree" "$2"
	tar -C "$TOP" -c --exclude=./build --exclude=./.git . | tar -C "$tree" -x
	sed -i "/SOCSTAT_VERSION \"/s/\".*\"/\"$1\"/" "$tree/include/socstat/version.h"
	sed -i "1s/(.*)/($1)/" "$tree/packaging/debian/changelog"
	make -s -C "$tree" deb ARCHES=amd64
	mv "$tree"/build/socstat*.deb "$2"
}

setup_file() {
	local debs=$BATS_FILE_TMPDIR/debs

	export BOARD_TIMEOUT=${BOARD_TIMEOUT:-3600}
	VERSION=$(dpkg-parsechangelog -l "$TOP/packaging/debian/changelog" -S Version)
	export VERSION
	debs_at "$VERSION" "$debs/old"
	DEB_BUILD_OPTIONS=nocheck debs_at "$VERSION.1" "$debs/new"
	tar -C "$debs" -cf "$debs.tar" .
	debian_guest_start "$debs.tar"
}

teardown_file() { debian_guest_stop; }

in_guest() {
	guest "$(
		cat <<-'EOF'
			export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=/var/cache/ccache LANG=C.UTF-8
			scrape() {
				curl -fsS --retry 60 --retry-delay 1 --retry-connrefused "http://127.0.0.1:${1-9998}/metrics" >/tmp/metrics
			}
			set_option() {
				sed -i "s/^$1=.*/$1=\"$2\"/" /etc/default/socstat
				systemctl restart socstat
			}
			files() {
				find /etc /usr /var/lib/dkms /var/lib/systemd -name '*socstat*'
			}
			set -x
		EOF
		cat
	)"
}

@test "installed, the module is built and loaded, and the service serves what is public" {
	in_guest <<-'EOF'
		dpkg -i /root/old/*.deb
		dkms status socstat | grep ': installed$'
		scrape
		grep -x 'socstat_up 1' /tmp/metrics
		grep -x 'socstat_counters_withheld 1' /tmp/metrics
	EOF
}

@test "once allowed it serves counters, after a reboot, as its own user and with no capability" {
	in_guest <<-'EOF'
		set_option ACCESS ''
		echo options socstat cpu_events=migrations >/etc/modprobe.d/mine.conf
	EOF
	debian_guest_reboot
	in_guest <<-'EOF'
		scrape
		grep '^socstat_cpu_migrations_total{cpu="1",core_type="x86_64"} [1-9]' /tmp/metrics
		pid=$(systemctl show -P MainPID socstat)
		[ "$(stat -c %U:%G "/proc/$pid")" = socstat:socstat ]
		[ "$(grep -cE '^(CapBnd:\s0+|NoNewPrivs:\s1|Seccomp:\s2)$' "/proc/$pid/status")" = 3 ]
		systemd-analyze verify --man=no socstat.service
		systemd-analyze security --threshold=20 socstat.service >/tmp/security
		tail -n 1 /tmp/security
	EOF
}

@test "the module is loaded at boot without the service too" {
	in_guest <<-'EOF'
		systemctl stop socstat
		rmmod socstat
		systemctl restart systemd-modules-load
		[ "$(cat /sys/module/socstat/parameters/gid)" = "$(id -g socstat)" ]
		systemctl start socstat
	EOF
}

@test "the group reads counters, others don't, and only the service feeds the GPU" {
	in_guest <<-'EOF'
		as() { setpriv --reuid=nobody --regid="$1" --clear-groups cat /dev/socstat; }
		as socstat | grep '^cpu_counter'
		as nogroup | grep -x 'withheld counters'
		[ "$(stat -c '%U %a' /dev/socstat-feed)" = 'socstat 600' ]
	EOF
}

@test "options come from /etc/default, and the sandbox lets the GPU sampler run" {
	in_guest <<-'EOF'
		set_option ARGS '--gpu.sample --web.listen-address=127.0.0.1:9997'
		scrape 9997
		pid=$(systemctl show -P MainPID socstat)
		[ "$(ls "/proc/$pid/task" | wc -l)" = 2 ]
		group=/sys/fs/cgroup/system.slice/socstat.service
		opens() { sh -c "echo \$\$ >$group/cgroup.procs; : >$1"; }
		opens /dev/socstat-feed
		if opens /dev/kmsg; then exit 1; fi
	EOF
}

@test "an upgrade keeps the totals and the options, and the new module loads" {
	in_guest <<-EOF
		session=\$(cat /sys/kernel/socstat/session)
		dpkg -i /root/new/*.deb
		scrape 9997
		grep '^socstat_build_info{version="$VERSION.1"' /tmp/metrics
		grep "^socstat_session_info{session=\"\$session\",module_version=\"$VERSION\"" /tmp/metrics
		[ "\$(dkms status socstat | cut -d, -f1)" = socstat/$VERSION.1 ]
		rmmod socstat
		systemctl restart socstat
		scrape 9997
		grep '^socstat_session_info{.*module_version="$VERSION.1"' /tmp/metrics
		grep -x 'socstat_counters_withheld 0' /tmp/metrics
	EOF
}

@test "a purge leaves no process, module or file" {
	in_guest <<-'EOF'
		[ -n "$(files)" ]
		pid=$(systemctl show -P MainPID socstat)
		dpkg --purge socstat socstat-dkms
		[ ! -e "/proc/$pid" ]
		[ ! -e /sys/module/socstat ]
		[ -z "$(files)" ]
	EOF
}

@test "with the reader installed first, the service serves socstat_up 0 and then finds the module" {
	in_guest <<-'EOF'
		dpkg -i /root/new/socstat_*.deb
		set_option ACCESS ''
		scrape
		grep -x 'socstat_up 0' /tmp/metrics
		pid=$(systemctl show -P MainPID socstat)
		dpkg -i /root/new/socstat-dkms_*.deb
		scrape
		[ "$(systemctl show -P MainPID socstat)" = "$pid" ]
		grep -x 'socstat_up 1' /tmp/metrics
		grep -x 'socstat_counters_withheld 0' /tmp/metrics
	EOF
}
