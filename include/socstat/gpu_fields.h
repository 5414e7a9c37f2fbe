/* SPDX-License-Identifier: GPL-2.0-only */
/* The fields of a GPU, and of each of its counters. fields.h explains a row. */
#ifndef SOCSTAT_GPU_FIELDS_H
#define SOCSTAT_GPU_FIELDS_H

#include "socstat/engine_fields.h"

#define SOCSTAT_GPU_FIELDS(X) \
	X(name, NAME, "gpu", 0, "gpu", NULL) \
	X(model, TEXT, "gpu", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(cores, GAUGE, "gpu", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_gpu_cores", "Shader cores.") \
	X(l2_slices, GAUGE, "gpu", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_gpu_l2_slices", "Slices of the L2 cache.") \
	X(bus_bytes, GAUGE, "gpu", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_gpu_bus_width_bytes", "Bytes in one beat of the memory bus.") \
	X(via, TEXT, "gpu", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_DASH, NULL, NULL) \
	X(device_name, TEXT, "gpu", 0, NULL, NULL) \
	\
	X(samples, TOTAL, "gpu_samples", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED | SOCSTAT_FIELD_ALWAYS, \
	  "socstat_gpu_samples", "Counter dumps added to the totals.") \
	X(sampled_ns, TOTAL, "gpu_samples", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED, \
	  "socstat_gpu_sampled_seconds", "Time that those dumps cover.") \
	X(last_sample_ns, GAUGE, "gpu_samples", \
	  SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED | SOCSTAT_FIELD_DASH, NULL, NULL) \
	X(errors, TOTAL, "gpu_samples", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED, \
	  "socstat_gpu_sample_errors", "Dumps that failed or were refused.") \
	X(saturated, TOTAL, "gpu_samples", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED, \
	  "socstat_gpu_saturated_values", \
	  "Values that had stuck at their maximum, so that a total is too low.") \
	\
	X(busy_definition, TEXT, "gpu_busy", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(busy_observed_ns, TOTAL, "gpu_busy", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_gpu_busy_observed_seconds", \
	  "Time for which it is known whether the GPU was busy.") \
	X(busy_ns, TOTAL, "gpu_busy", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_gpu_busy_seconds", "Time with work on the GPU.") \
	\
	X(full_load_ns, TOTAL, "gpu_full_load", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_gpu_full_load_seconds", \
	  "Busy time within spells of 2 s or more in which the GPU was at least 90% busy.")

/* In sysfs, this is a file of the GPU with a "RATE VALUE" line for each rate of its clock. */
#define SOCSTAT_GPU_RATE_FIELDS(X) \
	X(rate, ID, "gpu_busy_residency", 0, "rate", NULL) \
	X(busy_residency_ns, TOTAL, "gpu_busy_residency", SOCSTAT_FIELD_REQUIRED, \
	  "socstat_gpu_busy_residency_seconds", "Time with work on the GPU, at the rate.")

#define SOCSTAT_GPU_CLIENT_FIELDS(X) \
	SOCSTAT_CLIENT_FIELDS(X, "gpu_client", "socstat_gpu_client_busy_seconds", \
	  "Time that the program had work on the GPU, waiting behind others included.")

/* One of mali_counters.h. Its sysfs file and its metric take the counter's name. */
#define SOCSTAT_GPU_COUNTER_FIELDS(X) \
	X(name, NAME, "gpu_counter", 0, "counter", NULL) \
	X(count, TOTAL, "gpu_counter", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED, \
	  NULL, NULL)

/* A counter under Arm's name. Its sysfs file is raw/NAME. */
#define SOCSTAT_GPU_RAW_FIELDS(X) \
	X(name, NAME, "gpu_raw", 0, "counter", NULL) \
	X(count, TOTAL, "gpu_raw", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_RESTRICTED, \
	  "socstat_gpu_raw", "A counter under Arm's name, summed over cores or slices.")

#endif
