/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_IRQ_H
#define SOCSTAT_COMPAT_IRQ_H

#include <linux/irqnr.h>
#include <linux/version.h>

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
#define socstat_nr_irqs() irq_get_nr_irqs()
#else
#define socstat_nr_irqs() nr_irqs
#endif

#endif
