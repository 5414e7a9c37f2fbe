// SPDX-License-Identifier: GPL-2.0-only
#include "model/model.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "socstat/escape.h"

/* These two order any struct by its first member. */
static int by_name(const void *left, const void *right)
{
	return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static int by_number(const void *left, const void *right)
{
	uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;

	return (a > b) - (a < b);
}

static int by_source_and_name(const void *left, const void *right)
{
	const struct clock *a = left, *b = right;
	int order = strcmp(a->source, b->source);

	return order ? order : strcmp(a->name, b->name);
}

static const struct kind status_kind = { sizeof(struct status), MODEL_ITEMS_MAX,
					 by_name };
static const struct kind clock_kind = { sizeof(struct clock), MODEL_CLOCKS_MAX,
					by_source_and_name };
static const struct kind rate_kind = { sizeof(struct rate), MODEL_ITEMS_MAX,
				       by_number };
static const struct kind gpu_kind = { sizeof(struct gpu), MODEL_ITEMS_MAX,
				      by_name };
static const struct kind cpu_kind = { sizeof(struct cpu), MODEL_ITEMS_MAX,
				      by_number };
static const struct kind counter_kind = { sizeof(struct counter),
					  MODEL_ITEMS_MAX, by_name };

const char *model_name(struct model *model, const char *escaped)
{
	char *name =
		pool_take(&model->pool, SOCSTAT_ESCAPED_SIZE(strlen(escaped)));
	char *out = name;

	for (; *escaped; escaped++) {
		if (*escaped == '%' || socstat_is_plain(*escaped, out == name))
			*out++ = *escaped;
		else
			out += sprintf(out, "%%%02X", (unsigned char)*escaped);
	}
	return name;
}

struct status *model_add_status(struct model *model, const char *source,
				const char *state, const char *why)
{
	char *printable = pool_take(&model->pool, strlen(why) + 1);
	const struct status status = { model_name(model, source),
				       model_name(model, state), printable };

	for (; *why; why++)
		*printable++ = isprint((unsigned char)*why) ? *why : (char)'?';
	return set_add(&model->pool, &model->statuses, &status_kind, &status);
}

struct clock *model_add_clock(struct model *model, const char *source,
			      const char *name)
{
	const struct clock clock = { .source = model_name(model, source),
				     .name = model_name(model, name) };

	return set_add(&model->pool, &model->clocks, &clock_kind, &clock);
}

struct rate *model_add_rate(struct model *model, struct clock *clock,
			    uint64_t rate)
{
	return set_add(&model->pool, &clock->rates, &rate_kind,
		       &(struct rate){ .rate = rate });
}

struct gpu *model_add_gpu(struct model *model, const char *name)
{
	return set_add(&model->pool, &model->gpus, &gpu_kind,
		       &(struct gpu){ .name = model_name(model, name) });
}

struct cpu *model_add_cpu(struct model *model, uint64_t id)
{
	return set_add(&model->pool, &model->cpus, &cpu_kind,
		       &(struct cpu){ .id = id });
}

struct counter *model_add_counter(struct model *model, struct set *counters,
				  const char *name)
{
	return set_add(&model->pool, counters, &counter_kind,
		       &(struct counter){ .name = model_name(model, name) });
}

struct clock *model_clock(const struct model *model, const char *source,
			  const char *name)
{
	return set_find(&model->clocks, &clock_kind,
			&(struct clock){ .source = source, .name = name });
}

struct rate *model_rate(const struct clock *clock, uint64_t rate)
{
	return set_find(&clock->rates, &rate_kind, &rate);
}

struct gpu *model_gpu(const struct model *model, const char *name)
{
	return set_find(&model->gpus, &gpu_kind, &name);
}

struct cpu *model_cpu(const struct model *model, uint64_t id)
{
	return set_find(&model->cpus, &cpu_kind, &id);
}

struct counter *model_counter(const struct set *counters, const char *name)
{
	return set_find(counters, &counter_kind, &name);
}

const struct clock *model_gpu_clock(const struct model *model,
				    const struct gpu *gpu)
{
	const struct clock *found = NULL;

	if (gpu->device)
		return model_clock(model, "devfreq", gpu->device);

	/* Unnamed, it is beyond doubt only with one GPU and one such clock. */
	if (model->gpus.count != 1)
		return NULL;
	foreach(const struct clock *, clock, &model->clocks) {
		if (strcmp(clock->source, "devfreq") != 0 ||
		    !(strstr(clock->name, "gpu") ||
		      strstr(clock->name, "mali")))
			continue;
		if (found)
			return NULL;
		found = clock;
	}
	return found;
}

bool model_clock_drives(const struct clock *clock, const struct cpu *cpu)
{
	/* A list such as 0-3,6. */
	for (const char *range = clock->cpus; range;) {
		char *end;
		uint64_t first = strtoull(range, &end, 10), last = first;

		if (end == range)
			break;
		if (*end == '-')
			last = strtoull(end + 1, &end, 10);
		if (first <= cpu->id && cpu->id <= last)
			return true;
		range = *end == ',' ? end + 1 : NULL;
	}
	return false;
}

struct number model_delivered_cycles(const struct model *model,
				     const struct clock *clock)
{
	struct number sum = { 0 };

	if (!clock->cpus)
		return sum;
	foreach(const struct cpu *, cpu, &model->cpus) {
		const struct counter *cycles =
			model_counter(&cpu->counters, "cycles");

		if (!model_clock_drives(clock, cpu))
			continue;
		if (cycles && cycles->values[COUNTER_ESTIMATE].known)
			sum = known(sum.value +
				    cycles->values[COUNTER_ESTIMATE].value);
		else if (cycles || cpu->online.value)
			return (struct number){ 0 };
	}
	return sum;
}

struct number model_elapsed_ns(const struct model *model)
{
	struct number start = model->values[MODEL_LOADED_NS];
	struct number end = model->values[MODEL_BOOTTIME_NS];

	if (!start.known || !end.known || end.value < start.value)
		return (struct number){ 0 };
	return known(end.value - start.value);
}

/* The printable character that an escape at @text stands for, or 0. */
static char printable_escape(const char *text)
{
	long code;

	if (text[0] != '%' || !isxdigit((unsigned char)text[1]) ||
	    !isxdigit((unsigned char)text[2]))
		return '\0';
	code = strtol((const char[]){ text[1], text[2], '\0' }, NULL, 16);
	return (char)(isprint((int)code) ? code : 0);
}

char *model_unescape(char *out, size_t size, const char *escaped)
{
	size_t length = 0;

	for (; *escaped && length + 1 < size; length++) {
		out[length] = printable_escape(escaped);
		if (out[length])
			escaped += strlen("%20");
		else
			out[length] = *escaped++;
	}
	out[length] = '\0';
	return out;
}

void model_free(struct model *model)
{
	pool_free(&model->pool);
	*model = (struct model){ 0 };
}
