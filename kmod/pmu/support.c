// SPDX-License-Identifier: GPL-2.0-only
/*
 * A driver takes any raw number. It checks perf's generic events, but only against
 * the core that it was probed on, and one device-tree node may cover several kinds.
 */
#include <linux/perf_event.h>
#include <linux/smp.h>
#include <linux/string.h>

#include "pmu/cpu.h"
#include "pmu/support.h"

#ifdef CONFIG_ARM_PMU
#include <linux/perf/arm_pmu.h>

/* A PMUv3 lists which of the event numbers below this it has. */
#define COMMON_EVENTS 0x40
#define EVENT_NUMBER_MASK 0xffff

/* NULL for another driver's event. */
static struct arm_pmu *arm_pmu_of(const struct perf_event *event)
{
	const char *driver = event->pmu->name;

	return driver && strstarts(driver, "armv") ? to_arm_pmu(event->pmu) : NULL;
}

static bool is_pmuv3(const struct arm_pmu *pmu)
{
	return strstarts(pmu->pmu.name, "armv8_") || strstarts(pmu->pmu.name, "armv9_");
}

static bool covers_other_cores(const struct arm_pmu *pmu, unsigned int cpu)
{
	unsigned int other;

	for_each_cpu_and(other, &pmu->supported_cpus, cpu_possible_mask) {
		const char *type = socstat_pmu_cpu(other)->core_type;

		if (*type && strcmp(type, socstat_pmu_cpu(cpu)->core_type))
			return true;
	}
	return false;
}

#ifdef CONFIG_ARM64
static void read_common_events(void *result)
{
	*(u64 *)result = read_sysreg(pmceid1_el0) << 32 | lower_32_bits(read_sysreg(pmceid0_el0));
}

/* The driver has accepted an event on @cpu, so these registers exist there. */
static enum socstat_pmu_support common_support(const struct arm_pmu *pmu, unsigned int cpu,
					       unsigned int number)
{
	u64 events;

	if (smp_call_function_single(cpu, read_common_events, &events, true))
		return SOCSTAT_PMU_MAY_HAVE;
	return events & BIT_ULL(number) ? SOCSTAT_PMU_HAS : SOCSTAT_PMU_LACKS;
}
#else
/* A 32-bit kernel offers only the driver's copy of the list. */
static enum socstat_pmu_support common_support(const struct arm_pmu *pmu, unsigned int cpu,
					       unsigned int number)
{
	if (covers_other_cores(pmu, cpu))
		return SOCSTAT_PMU_MAY_HAVE;
	return test_bit(number, pmu->pmceid_bitmap) ? SOCSTAT_PMU_HAS : SOCSTAT_PMU_LACKS;
}
#endif

/* Returns false if Arm's driver can add nothing to what is true of any driver. */
static bool ask_arm_pmu(const struct perf_event *event, bool named,
			enum socstat_pmu_support *support)
{
	unsigned int number = event->hw.config_base & EVENT_NUMBER_MASK;
	const struct arm_pmu *pmu = arm_pmu_of(event);
	bool raw = event->attr.type == PERF_TYPE_RAW;

	if (!pmu)
		return false;
	if (is_pmuv3(pmu) && number < COMMON_EVENTS) {
		*support = common_support(pmu, event->cpu, number);
		/* A user who gives a number may know better than the list. */
		return named || *support == SOCSTAT_PMU_HAS;
	}
	*support = SOCSTAT_PMU_MAY_HAVE;
	return raw ? is_pmuv3(pmu) : covers_other_cores(pmu, event->cpu);
}
#else
static bool ask_arm_pmu(const struct perf_event *event, bool named,
			enum socstat_pmu_support *support)
{
	return false;
}
#endif

enum socstat_pmu_support socstat_pmu_support_of(const struct perf_event *event, bool named)
{
	enum socstat_pmu_support support;

	lockdep_assert_held(&socstat_pmu_lock);

	/* Every PMU has a cycle counter, which the list of events need not include. */
	if (event->attr.type == PERF_TYPE_HARDWARE &&
	    event->attr.config == PERF_COUNT_HW_CPU_CYCLES)
		return SOCSTAT_PMU_HAS;
	if (ask_arm_pmu(event, named, &support))
		return support;
	if (event->attr.type != PERF_TYPE_RAW)
		return SOCSTAT_PMU_HAS;
	/* The numbers of the named raw events mean something on a PMUv3 alone. */
	return named ? SOCSTAT_PMU_LACKS : SOCSTAT_PMU_MAY_HAVE;
}
