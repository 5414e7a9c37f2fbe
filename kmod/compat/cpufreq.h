/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_CPUFREQ_H
#define SOCSTAT_COMPAT_CPUFREQ_H

#include <linux/cpufreq.h>
#include <linux/version.h>

/* The policy's own boost switch. Before 6.6 there is only the global one. */
static inline bool socstat_policy_allows_boost(const struct cpufreq_policy *policy)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 6, 0)
	return policy->boost_enabled;
#else
	return true;
#endif
}

/* A policy's max_freq_req or min_freq_req. These are pointers in 6.12, and structs in 7.3. */
#define socstat_policy_request(member) \
	__builtin_choose_expr(__same_type(member, struct freq_qos_request), &(member), (member))

/* Whether they start with the driver's own bounds, as in 7.3. In 6.12 they start with none. */
#define socstat_policy_requests_start_as_drivers(policy) \
	__same_type((policy)->min_freq_req, struct freq_qos_request)

#endif
