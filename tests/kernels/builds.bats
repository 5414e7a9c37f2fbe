#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The module against kernels that lack something. They are prepared, not built.

load ../lib/board

# An option, and a symbol that the module uses exactly when the kernel has it.
FEATURES='
COMMON_CLK clk_hw_get_parent
CPU_FREQ cpufreq_register_notifier
DEBUG_FS debugfs_create_dir
KPROBES register_kretprobe
OF of_find_node_opts_by_path
PERF_EVENTS perf_event_create_kernel_counter
PM_DEVFREQ devfreq_register_notifier
TRACEPOINTS for_each_kernel_tracepoint'

EVERYTHING='MODULES MODULE_UNLOAD SMP HOTPLUG_CPU SUSPEND PM DEBUG_FS COMMON_CLK OF CPU_FREQ
	PM_DEVFREQ DRM KPROBES FTRACE ENABLE_DEFAULT_TRACERS PERF_EVENTS ARM_PMU 64BIT MMU ARCH_MULTI_V7 ARCH_VIRT'

# prepare_headers DIR OPTION...: allnoconfig, and those that the architecture can have.
prepare_headers() {
	local dir=$1
	shift

	printf 'CONFIG_%s=y\n' "$@" >"$dir/wanted"
	make -s -C "$CACHE/linux-source" O="$dir" "${flags[@]}" KCONFIG_ALLCONFIG="$dir/wanted" allnoconfig
	make -s -C "$dir" "${flags[@]}" modules_prepare
	list_exports "$dir" >"$dir/exports"
}

# What the kernel would export: a dry run names its sources, and the
# preprocessor settles their conditions without reading any header.
list_exports() {
	{
		make -C "$1" "${flags[@]}" --dry-run --keep-going ./ 2>/dev/null
		# Other sources include these.
		echo "$CACHE"/linux-source/kernel/sched/{completion,wait}.c
		! grep -q ^CONFIG_TREE_RCU= "$1/.config" || echo "$CACHE/linux-source/kernel/rcu/tree_exp.h"
	} | grep -oP "$CACHE/linux-source/([^ ';]*\.[cS]\b|kernel/rcu/tree_exp.h)" | sort -u |
		xargs grep -ls EXPORT_ | xargs sed -E '/^\s*#\s*(include|error)/d' |
		cpp -P -w -DNR_CPUS=CONFIG_NR_CPUS -D'BITS_PER_LONG=(32 << IS_ENABLED(CONFIG_64BIT))' -I "$1/include" \
			-include "$CACHE/linux-source/include/linux/kconfig.h" 2>/dev/null |
		grep -oP 'EXPORT_\w*SYMBOL\w*\(\K\w+' | sort -u
}

# builds ARCH COMPILER [OPTION to leave out...]
builds() {
	local arch=$1 compiler=$2 out=$BATS_TEST_TMPDIR/module options dir option symbol
	shift 2

	# shellcheck disable=SC2034 # for kernel_architecture
	KERNEL_ARCH=$arch
	flags=("ARCH=$(kernel_architecture)" "CROSS_COMPILE=$(debian_triplet "$arch")-" CONFIG_OBJTOOL=)
	[[ $compiler == gcc ]] || flags+=(LLVM=-16 HOSTCC=gcc)
	mapfile -t options < <(xargs -n 1 <<<"$EVERYTHING" | grep -vxF "$(printf '%s\n' "$@")")
	dir=$CACHE/headers/$arch-$compiler-$(sha256sum <<<"${options[*]} $(declare -f list_exports)" | head -c 8)
	cached "$CACHE/linux-source" kernel_fetch_source
	cached "$dir" prepare_headers "${options[@]}"
	for option; do
		[[ $(grep -c "^CONFIG_$option=" "$dir/.config") == 0 ]] || die "CONFIG_$option stayed on"
	done

	image_link_sources "$out"
	run make -s -C "$dir" "${flags[@]}" M="$out" W=1 KCFLAGS=-Werror socstat.o
	echo "$output"
	[[ $status == 0 && -z $output ]]
	llvm-nm-16 --undefined-only --just-symbol-name "$out/socstat.o" >"$out/used"

	echo "Used, and not exported:"
	# modpost supplies __this_module.
	(($(grep -vxFf "$dir/exports" "$out/used" | grep -vx __this_module | tee /dev/stderr | wc -l) == 0))
	while read -r option symbol; do
		[[ -z ${SOCSTAT_GKI-} || $option != PM_DEVFREQ ]] || symbol=class_for_each_device
		echo "CONFIG_$option against $symbol"
		[[ $(grep -c "^CONFIG_$option=" "$dir/.config") == $(grep -cx "$symbol" "$out/used") ]]
	done <<<"${FEATURES#?}"
}

@test "arm64, clang: everything" { builds arm64 clang; }
@test "arm64, gcc: no kprobes, no cpufreq" { builds arm64 gcc KPROBES CPU_FREQ; }
@test "arm64, gcc: no devfreq, no debugfs" { builds arm64 gcc PM_DEVFREQ DEBUG_FS; }
@test "arm, gcc: no perf events, no PM" { builds armhf gcc PERF_EVENTS ARM_PMU PM SUSPEND; }
@test "arm, clang: no tracing, uniprocessor" { builds armhf clang FTRACE ENABLE_DEFAULT_TRACERS SMP HOTPLUG_CPU; }
@test "x86-64, gcc: no device tree" { builds amd64 gcc OF; }

@test "x86-64, clang: no common clock, and nothing else that can go" {
	builds amd64 clang COMMON_CLK OF CPU_FREQ PM_DEVFREQ DEBUG_FS KPROBES FTRACE \
		ENABLE_DEFAULT_TRACERS PM SUSPEND SMP HOTPLUG_CPU DRM MODULE_UNLOAD
}

@test "SOCSTAT_GKI=y does without what Android withholds" {
	SOCSTAT_GKI=y builds arm64 clang
	[[ $(grep -c 'filp_open\|kernel_read\|tracepoint_module_notifier' "$BATS_TEST_TMPDIR/module/used") == 0 ]]
}
