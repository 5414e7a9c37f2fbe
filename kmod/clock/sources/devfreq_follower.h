/* SPDX-License-Identifier: GPL-2.0-only */
/* For the devfreq class's add_dev and remove_dev, which hold the class's mutex. */
#ifndef SOCSTAT_CLOCK_DEVFREQ_FOLLOWER_H
#define SOCSTAT_CLOCK_DEVFREQ_FOLLOWER_H

struct devfreq;

int socstat_devfreq_follow(struct devfreq *devfreq);
void socstat_devfreq_unfollow(struct devfreq *devfreq);

struct socstat_clock;

/* Calls @visit, which may sleep, with each followed device's clock and parent. */
void socstat_devfreq_for_each(void (*visit)(struct socstat_clock *clock, struct device *dev));

/* The Hz in one of the numbers that @devfreq counts in. */
unsigned int socstat_devfreq_unit(const struct devfreq *devfreq);

#endif
