/* SPDX-License-Identifier: GPL-2.0-only */
/* The kernel's energy model. Vendors backport its changes, so these test macros, not versions. */
#ifndef SOCSTAT_COMPAT_ENERGY_MODEL_H
#define SOCSTAT_COMPAT_ENERGY_MODEL_H

#include <linux/energy_model.h>
#include <linux/of.h>

/* Call it under RCU. The table became replaceable in the series that removed this macro. */
static inline const struct em_perf_state *socstat_em_states(struct em_perf_domain *domain)
{
#if defined(EM_PERF_DOMAIN_MICROWATTS) && !defined(em_estimate_energy)
	return em_perf_state_from_pd(domain);
#else
	return domain->table;
#endif
}

/* The microwatts in one unit of the table's power, or 0 if its scale may be abstract. */
static inline unsigned int socstat_em_unit(struct device *dev, struct em_perf_domain *domain)
{
#if defined(EM_PERF_DOMAIN_MICROWATTS)
	return (domain->flags & EM_PERF_DOMAIN_MICROWATTS) && !em_is_artificial(domain);
#elif defined(EM_PERF_DOMAIN_MILLIWATTS)
	return domain->flags & EM_PERF_DOMAIN_MILLIWATTS ? 1000 : 0;
#else
	/* No flag tells. A table from the device tree is in mW, but firmware's may be anything. */
	return of_find_property(dev->of_node, "dynamic-power-coefficient", NULL) ? 1000 : 0;
#endif
}

#endif
