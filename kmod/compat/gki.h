/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Android's Generic Kernel Image (GKI) exports only the symbols on its lists.
 * Each function here calls the kernel's function of the same name; with
 * SOCSTAT_GKI it does the same work with symbols that the lists have.
 * docs/bsp.md has the other differences of that build.
 */
#ifndef SOCSTAT_COMPAT_GKI_H
#define SOCSTAT_COMPAT_GKI_H

#include <linux/cred.h>
#include <linux/devfreq.h>
#include <linux/pm_runtime.h>
#include <linux/rcupdate.h>
#include <linux/seq_file.h>
#include <linux/uaccess.h>
#include <linux/version.h>

#define SOCSTAT_IS_GKI __is_defined(SOCSTAT_GKI)

/* Whether cpufreq_boost_enabled() may be called. The lists for 5.10 and 6.1 lack it. */
#define SOCSTAT_KNOWS_BOOST (!SOCSTAT_IS_GKI || LINUX_VERSION_CODE >= KERNEL_VERSION(6, 6, 0))

static inline long socstat_copy_from_user_nofault(void *to, const void __user *from, size_t size)
{
#ifdef SOCSTAT_GKI
	unsigned long left;

	if (!access_ok(from, size))
		return -EFAULT;
	pagefault_disable();
	left = __copy_from_user_inatomic(to, from, size);
	pagefault_enable();
	return left ? -EFAULT : 0;
#else
	return copy_from_user_nofault(to, from, size);
#endif
}

static inline void socstat_seq_put_decimal_ull(struct seq_file *m, const char *delimiter, u64 value)
{
#ifdef SOCSTAT_GKI
	seq_printf(m, "%s%llu", delimiter, value);
#else
	seq_put_decimal_ull(m, delimiter, value);
#endif
}

static inline void socstat_synchronize_rcu_expedited(void)
{
#ifdef SOCSTAT_GKI
	synchronize_rcu();
#else
	synchronize_rcu_expedited();
#endif
}

static inline bool socstat_in_group_p(kgid_t group)
{
#ifdef SOCSTAT_GKI
	const struct cred *cred = current_cred();
	int i;

	for (i = 0; i < cred->group_info->ngroups; i++)
		if (gid_eq(group, cred->group_info->gid[i]))
			return true;
	return gid_eq(group, cred->fsgid);
#else
	return in_group_p(group);
#endif
}

/* NULL where it can't be told. */
static inline struct work_struct *socstat_current_work(void)
{
#ifdef SOCSTAT_GKI
	return NULL;
#else
	return current_work();
#endif
}

/* Without CONFIG_PM, pm_runtime.h has no stub for it. */
static inline u64 socstat_pm_runtime_suspended_time(struct device *dev)
{
#ifndef CONFIG_PM
	return 0;
#elif defined(SOCSTAT_GKI)
	struct dev_pm_info *power = &dev->power;
	unsigned long flags;
	u64 ns, now;

	/* The PM core adds to its total at each change of state. Add the time since. */
	spin_lock_irqsave(&power->lock, flags);
	ns = power->suspended_time;
	now = ktime_get_mono_fast_ns();
	if (pm_runtime_suspended(dev) && now > power->accounting_timestamp)
		ns += now - power->accounting_timestamp;
	spin_unlock_irqrestore(&power->lock, flags);
	return ns;
#else
	return pm_runtime_suspended_time(dev);
#endif
}

#ifdef CONFIG_PM_DEVFREQ

/* These two are for DEVFREQ_TRANSITION_NOTIFIER, the only list that devfreq has. */
static inline void socstat_devfreq_register_notifier(struct devfreq *devfreq,
						     struct notifier_block *notifier)
{
#ifdef SOCSTAT_GKI
	srcu_notifier_chain_register(&devfreq->transition_notifier_list, notifier);
#else
	devfreq_register_notifier(devfreq, notifier, DEVFREQ_TRANSITION_NOTIFIER);
#endif
}

static inline void socstat_devfreq_unregister_notifier(struct devfreq *devfreq,
						       struct notifier_block *notifier)
{
#ifdef SOCSTAT_GKI
	srcu_notifier_chain_unregister(&devfreq->transition_notifier_list, notifier);
#else
	devfreq_unregister_notifier(devfreq, notifier, DEVFREQ_TRANSITION_NOTIFIER);
#endif
}

#endif

#endif
