#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions that counting adds to one dump of a 16-core GPU, beside the cost
# of panfrost's own ioctl in the same boot.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

tests/board/board --icount --cpus 1 --dts tests/board/dts/mali.dts \
	--add tests/lib/mali-guest.sh -c '
	. /mali-guest.sh
	modprobe -a board_clocks governor_simpleondemand
	start_gpu product=0x9093 cores=0xffff slices=2 load=50
	workers_ran() {
		cat $(grep -l kworker /proc/[0-9]*/comm | sed s/comm/schedstat/) | awk "{ ns += \$1 } END { print ns }"
	}
	cost() {
		before=$(workers_ran)
		echo "$(mali-profiler enable time=100) $((($(workers_ran) - before) / 100))"
	}
	cost
	modprobe socstat
	sleep 1
	cost
	same "$(total samples) $(total errors) $(total cores)" "100 0 16"
' | judge '
	BEGIN { words = (2 + 2 + 16) * 64 }
	NR == 1 { bare = $1; idle_workers = $2 }
	NR == 2 { added = $1 - bare; later = $2 - idle_workers }
	END {
		printf "%-38s %12s %8s\n", "A dump of " words " words", "Instructions", "A word"
		printf "%-38s %12d %8.1f\n", "The ioctl of panfrost alone", bare, bare / words
		printf "%-38s %12s %8.1f\n", "Probing and copying, interrupts off", "+" added, added / words
		printf "%-38s %12s %8.1f\n", "Adding it, later in a worker", "+" later, later / words
		bar(added > 0 && added <= 5 * words, "at most 5 instructions a word with interrupts off")
		guard("a dump", added, 3500)
	}'
