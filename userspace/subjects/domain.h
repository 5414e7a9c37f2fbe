/* SPDX-License-Identifier: GPL-2.0-only */
/* Power domains. */
#ifndef SOCSTAT_SUBJECTS_DOMAIN_H
#define SOCSTAT_SUBJECTS_DOMAIN_H

#include "figures/figures.h"

extern const struct kind domain_kind;

/* The domains that hold one of @devices, or a domain that does, and were on for @share or more. */
struct strings domains_on_for(const struct model *model, const struct strings *devices,
			      double share, struct pool *pool);

#endif
