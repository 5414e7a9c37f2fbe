// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/utsname.h>

#include "pmu/core_type.h"

#if defined(CONFIG_ARM64) || defined(CONFIG_ARM)
#include <asm/cputype.h>

#define IMPLEMENTER_ARM 0x41

static const struct {
	u16 part;
	const char *name;
} arm_cores[] = {
	{ 0xc05, "cortex-a5" }, { 0xc07, "cortex-a7" }, { 0xc08, "cortex-a8" },
	{ 0xc09, "cortex-a9" }, { 0xc0d, "cortex-a12" }, { 0xc0e, "cortex-a17" },
	{ 0xc0f, "cortex-a15" }, { 0xd03, "cortex-a53" }, { 0xd04, "cortex-a35" },
	{ 0xd05, "cortex-a55" }, { 0xd07, "cortex-a57" }, { 0xd08, "cortex-a72" },
	{ 0xd09, "cortex-a73" }, { 0xd0a, "cortex-a75" }, { 0xd0b, "cortex-a76" },
	{ 0xd0c, "neoverse-n1" }, { 0xd0d, "cortex-a77" }, { 0xd0e, "cortex-a76ae" },
	{ 0xd40, "neoverse-v1" }, { 0xd41, "cortex-a78" }, { 0xd42, "cortex-a78ae" },
	{ 0xd44, "cortex-x1" }, { 0xd46, "cortex-a510" }, { 0xd47, "cortex-a710" },
	{ 0xd48, "cortex-x2" }, { 0xd49, "neoverse-n2" }, { 0xd4b, "cortex-a78c" },
	{ 0xd4c, "cortex-x1c" }, { 0xd4d, "cortex-a715" }, { 0xd4e, "cortex-x3" },
	{ 0xd4f, "neoverse-v2" }, { 0xd80, "cortex-a520" }, { 0xd81, "cortex-a720" },
	{ 0xd82, "cortex-x4" }, { 0xd83, "neoverse-v3ae" }, { 0xd84, "neoverse-v3" },
	{ 0xd85, "cortex-x925" }, { 0xd87, "cortex-a725" }, { 0xd89, "cortex-a720ae" },
	{ 0xd8b, "c1-pro" }, { 0xd8c, "c1-ultra" }, { 0xd8e, "neoverse-n3" },
	{ 0xd90, "c1-premium" },
};

/* From the ID register: many device trees call big and little cores alike. */
void socstat_pmu_core_type(char *name, size_t size)
{
	u32 midr = read_cpuid_id();
	u32 implementer = midr >> 24, part = (midr >> 4) & 0xfff;
	size_t i;

	for (i = 0; implementer == IMPLEMENTER_ARM && i < ARRAY_SIZE(arm_cores); i++) {
		if (arm_cores[i].part == part) {
			snprintf(name, size, "%s", arm_cores[i].name);
			return;
		}
	}
	snprintf(name, size, "part-%02x-%03x", implementer, part);
}
#else
void socstat_pmu_core_type(char *name, size_t size)
{
	snprintf(name, size, "%s", init_utsname()->machine);
}
#endif
