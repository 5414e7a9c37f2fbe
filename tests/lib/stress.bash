# SPDX-License-Identifier: GPL-2.0-only
# The stress test's sizes and board. make stress sets STRESS=full.

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

SEED=${SEED:-1}
# shellcheck disable=SC2034 # some are for the tests
if [[ ${STRESS-} == full ]]; then
	BURST=20000 PAUSE=1 EVENTS=500000 LOADS=${LOADS:-250} FAULT_STEP=${FAULT_STEP:-1} JUNK_ROUNDS=10
	export BOARD_TIMEOUT=14400
else
	BURST=2000 PAUSE=3 EVENTS=4000 LOADS=2 FAULT_STEP=397 JUNK_ROUNDS=1
fi

STRESS_BOARD=(--append rcupdate.rcu_expedited=1
	--dts "$TOP/tests/board/dts/mali.dts" --dts "$TOP/tests/board/dts/follow.dts"
	--dts "$TOP/tests/board/dts/causes.dts" --dts "$TOP/tests/board/dts/energy.dts"
	--dts "$TOP/tests/board/dts/island.dts" --dts "$TOP/tests/board/dts/firmware.dts")
# KASAN never frees a stack trace, and each load of a module has new addresses. Its store is
# full after about 160 loads. It and kmemleak then go on checking, but report fewer traces.
[[ ${STRESS-} != full ]] ||
	STRESS_BOARD+=(--append mem=768M --expect-splat 'Stack depot reached limit capacity')
# Unless PARALLEL is set the CPUs take turns, so a busy host can't starve the guest.
[[ ${PARALLEL-} ]] || STRESS_BOARD+=(--icount)

# Run standard input with the words of /etc/stress.sh, and show what it says.
stress() {
	local said status=0

	said=$(guest "SEED=$SEED BURST=$BURST PAUSE=$PAUSE; . /etc/stress.sh
		$(cat)") || status=$?
	[[ -z $said ]] || echo "# ${said//$'\n'/$'\n# '}" >&3
	return "$status"
}

everything_at_once() {
	stress <<-EOF
		stress_start
		stress_hold $EVENTS
		stress_loads $LOADS
		stress_stop
		stress_report
	EOF
}
