// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/cgroup.h"

#include "findings/findings.h"
#include "subjects/energy/energy.h"

#define ROWS_MAX 65536

#define CGROUP_ROW(...) FIELD_ROW(struct cgroup, __VA_ARGS__)
#define CPU_ROW(...) FIELD_ROW(struct cgroup_cpu, __VA_ARGS__)
#define RATE_ROW(...) FIELD_ROW(struct cgroup_rate, __VA_ARGS__)

static const struct field cgroup_fields[] = { SOCSTAT_CGROUP_FIELDS(CGROUP_ROW) };
static const struct field cpu_fields[] = { SOCSTAT_CGROUP_CPU_FIELDS(CPU_ROW) };
static const struct field rate_fields[] = { SOCSTAT_CGROUP_RATE_FIELDS(RATE_ROW) };

static bool rates_selected(const struct selection *selection, const void *object)
{
	const struct clock_filter *filter = &selection->cgroups;
	const struct cgroup *cgroup = object;

	return (selection->cgroup_rates || filter->include.count || filter->exclude.count) &&
	       clock_filter_passes(filter, NULL, cgroup->path, NULL);
}

const struct kind cgroup_kind = {
	KIND_FIELDS(struct cgroup, cgroup_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&cgroup_cpu_kind, &cgroup_rate_kind),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind cgroup_cpu_kind = {
	KIND_FIELDS(struct cgroup_cpu, cpu_fields),
	KIND_PARENT(&cgroup_kind, struct cgroup, policies),
	.limit = ROWS_MAX,
};

const struct kind cgroup_rate_kind = {
	KIND_FIELDS(struct cgroup_rate, rate_fields),
	KIND_PARENT(&cgroup_kind, struct cgroup, rates),
	.limit = ROWS_MAX,
	.selected = rates_selected,
};

void cgroups_note_unused(const struct selection *selection, const struct model *model)
{
	struct used_globs used = { 0 };

	foreach(const struct cgroup *, cgroup, objects_of(cgroup, model))
		clock_filter_passes(&selection->cgroups, NULL, cgroup->path, &used);
	clock_filter_note_unused(&selection->cgroups, &used, "cgroup");
}

double cgroup_joules(const struct model *model, const struct cgroup *cgroup, const char *policy)
{
	const struct clock *clock = model_clock(model, "cpufreq", policy);
	double sum = 0;
	size_t at;

	if (!clock || !clock->powers.count)
		return NAN;
	set_locate(as_set(&cgroup->rates), object_compare, &cgroup_rate_kind,
		   &(struct cgroup_rate){ .clock = policy }, &at);
	for (; at < cgroup->rates.count; at++) {
		const struct cgroup_rate *rate = cgroup->rates.items[at];
		const struct power *power = power_at(clock, rate->rate);

		if (strcmp(rate->clock, policy) != 0)
			break;
		if (!rate->residency_ns.known || (!power && rate->residency_ns.value))
			return NAN;
		sum += power ? (double)power->busy_uw.value * (double)rate->residency_ns.value : 0;
	}
	return sum * JOULES_IN_UW_NS;
}

static double cgroup_cpu_ns(const struct cgroup *cgroup)
{
	double sum = cgroup->policies.count ? 0 : NAN;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies)
		sum += as_double(policy->cpu_ns);
	return sum;
}

static double known_ns(const struct cgroup_cpu *policy)
{
	return as_double(policy->cpu_ns) - (double)policy->unknown_ns.value;
}

/* Time at an unknown rate has no cycles, which must not look like none having run. */
static double cgroup_cycles(const struct cgroup *cgroup)
{
	double sum = cgroup->policies.count ? 0 : NAN, ns = 0;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies) {
		sum += as_double(policy->cycles);
		ns += known_ns(policy);
	}
	return ns == 0 && cgroup_cpu_ns(cgroup) > 0 ? NAN : sum;
}

static double per_observed_ns(const struct result *result, double total)
{
	return ratio(total, as_double(result->subject->model->cgroups_observed_ns));
}

static double cpu_time(struct result *result)
{
	return cgroup_cpu_ns(result->subject->object) / 1e9;
}

static double load(struct result *result)
{
	return per_observed_ns(result, cgroup_cpu_ns(result->subject->object));
}

static double cycles(struct result *result)
{
	return per_observed_ns(result, cgroup_cycles(result->subject->object)) * 1e9;
}

static double mean(struct result *result)
{
	const struct cgroup *cgroup = result->subject->object;
	double ns = 0;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies)
		ns += known_ns(policy);
	return ratio(cgroup_cycles(cgroup) * 1e9, ns);
}

static const struct cgroup_cpu *policy_of(const struct result *result)
{
	return object_find(&cgroup_cpu_kind, result->subject->object, result->item);
}

static double load_on(struct result *result)
{
	const struct cgroup_cpu *policy = policy_of(result);

	return policy ? per_observed_ns(result, as_double(policy->cpu_ns)) : NAN;
}

static double mean_on(struct result *result)
{
	const struct cgroup_cpu *policy = policy_of(result);

	return policy ? ratio(as_double(policy->cycles) * 1e9, known_ns(policy)) : NAN;
}

static double energy_of_cgroup(struct result *result)
{
	const struct model *model = result->subject->model;
	const struct cgroup *cgroup = result->subject->object;
	double sum = NAN;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies) {
		const double joules = cgroup_joules(model, cgroup, policy->clock);

		/* It leaves out the time on a policy that has no table. */
		if (isnan(joules)) {
			result->estimated |= policy->cpu_ns.value > 0;
			continue;
		}
		result->relative |= power_is_relative(model_clock(model, "cpufreq", policy->clock));
		sum = isnan(sum) ? joules : sum + joules;
	}
	return sum;
}

static double power_of_cgroup(struct result *result)
{
	return ratio(energy_of_cgroup(result) * 1e9,
		     as_double(result->subject->model->cgroups_observed_ns));
}

static const struct items policies = { .kind = &cgroup_cpu_kind };

/* clang-format off */
#define CPU RATE("cgroup_cpu_seconds")
#define CYCLES RATE("cgroup_cycles")
#define KNOWN "(" CPU " - " RATE("cgroup_unknown_seconds") " or " CPU ")"
#define SUM(term) "sum without (clock) (" term ")"
#define PER_OBSERVED(term) \
	term " / ignoring (cgroup, clock) group_left ()\n  (" RATE("cgroups_observed_seconds") " > 0)"

const struct cgroup_figures cgroup_figures = {
	.time = {
		"CPU time", cpu_time, PROMQL(SUM(INCREASE("cgroup_cpu_seconds"))),
		.unit = UNIT_SECONDS, .flags = FIGURE_OF_RUN },
	.load = {
		"CPU load", load, PROMQL(PER_OBSERVED(SUM(CPU))),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_POWER | FIGURE_TIME_ON },
	.cycles = {
		"CPU cycles", cycles,
		PROMQL(PER_OBSERVED("(" SUM(CYCLES) "\n  unless (" SUM(KNOWN) " == 0 and " SUM(CPU) " > 0))")),
		.unit = UNIT_PER_SECOND, .flags = FIGURE_OF_WORK },
	.mean = {
		"mean rate", mean, PROMQL(RATIO(SUM(CYCLES), SUM(KNOWN))),
		.unit = UNIT_HERTZ, .flags = FIGURE_OF_WORK },
	.load_on_clock = {
		"load on CLOCK", load_on, PROMQL(PER_OBSERVED(CPU)),
		FOR_EACH(policies, "load on "), .unit = UNIT_SHARE, .flags = FIGURE_TIME_ON },
	.mean_on_clock = {
		"mean on CLOCK", mean_on, PROMQL(RATIO(CYCLES, KNOWN)),
		FOR_EACH(policies, "mean on "), .unit = UNIT_HERTZ, .flags = FIGURE_NOT_IN_DIFF },
	.energy = {
		"energy", energy_of_cgroup,
		PROMQL("sum without (clock) (" INCREASE("cgroup_energy_joules") ")"),
		.unit = UNIT_JOULES, .flags = FIGURE_OF_WORK },
	.power = {
		"power", power_of_cgroup,
		PROMQL("sum without (clock) (" RATE("cgroup_energy_joules") ") / ignoring (cgroup) group_left ()\n"
		       "  (" RATE("cgroups_observed_seconds") " > 0)"),
		.unit = UNIT_WATTS, .flags = FIGURE_TIME_ON | FIGURE_OF_WORK },
};
/* clang-format on */

static void list_cgroups(struct subjects *subjects, const struct model *model)
{
	foreach(const struct cgroup *, cgroup, objects_of(cgroup, model)) {
		const struct subject subject = { .type = &cgroup_subjects,
						 .model = model,
						 .object = cgroup,
						 .absent_while_off = true };

		/* The row "other" must not be taken for a cgroup /other. */
		subjects_add(subjects, &subject,
			     pool_join(&subjects->pool, "cgroup", *cgroup->path == '/' ? "" : ":",
				       cgroup->path),
			     NULL);
	}
}

struct top_user cgroup_top_user(const struct model *model, const char *policy)
{
	struct top_user user = { 0 };
	double all_ns = 0, most_ns = 0;

	foreach(const struct cgroup *, cgroup, objects_of(cgroup, model)) {
		const struct cgroup_cpu *cpu = find_object(cgroup_cpu, cgroup, .clock = policy);
		const double ns = cpu ? (double)cpu->cpu_ns.value : 0;

		all_ns += ns;
		if (ns > most_ns) {
			most_ns = ns;
			user.cgroup = cgroup;
		}
	}
	user.part = user.cgroup ? most_ns / all_ns : 0;
	return user;
}

struct cgroup_title cgroup_title(const struct cgroup *cgroup)
{
	const char *path = cgroup->path, *last = strrchr(path, '/');
	struct cgroup_title title;

	if (!strcmp(path, "/"))
		return (struct cgroup_title){ "The root cgroup" };
	/* A unit's name is enough, and is what systemctl takes. */
	if (last && (strstr(last, ".service") || strstr(last, ".scope")))
		path = last + 1;
	model_unescape(title.text, sizeof(title.text), path);
	return title;
}

static bool counts_cgroups(const struct model *model)
{
	return model->cgroups_observed_ns.value;
}

/* A cgroup with no row may have had the overflow's time, though not in the last @with_row_ns. */
static struct coverage rows_coverage(const struct model *model, double with_row_ns)
{
	const struct cgroup *other = find_object(cgroup, model, .path = "other");
	const double observed_ns = as_double(model->cgroups_observed_ns);
	const double other_ns = other ? or_else(cgroup_cpu_ns(other), 0) : 0;

	return coverage_least(
		coverage_of(model, observed_ns,
			    "cgroups were not counted; that needs cgroups=1, and root"),
		coverage_of(model, fmax(observed_ns - other_ns, with_row_ns),
			    "cgroups that found no room were counted as 'other'"));
}

static struct coverage cgroup_coverage(const struct result *result)
{
	const struct model *model = result->subject->model;
	const struct cgroup *cgroup = result->subject->object;
	const struct figure *figure = result->figure;
	/* A recording's window doesn't keep when a row began. */
	double with_row_ns = model->window_start_ns.known ?
				     0 :
				     as_double(model->boottime_ns) - as_double(cgroup->since_ns) -
					     (double)model->suspended_ns.value;
	double unknown_ns = 0;

	if (!strcmp(cgroup->path, "other"))
		with_row_ns = INFINITY;
	if (figure != &cgroup_figures.time && figure->unit != UNIT_SHARE)
		foreach(const struct cgroup_cpu *, policy, &cgroup->policies)
			unknown_ns += (double)policy->unknown_ns.value;
	return coverage_least(rows_coverage(model, with_row_ns),
			      coverage_of(model, awake_ns(model) - unknown_ns,
					  "it ran at a rate that was not known"));
}

static struct coverage cgroup_listing_coverage(const struct model *model, const char *glob)
{
	return glob_can_match(glob, "cgroup/", true) || glob_can_match(glob, "cgroup:uid:", false) ?
		       rows_coverage(model, 0) :
		       COVERS_ALL;
}

static double significance(const struct subject *subject)
{
	return figure_value(subject, &cgroup_figures.load);
}

#define NAME_WIDTH 38
#define COLUMNS " %10s %8s %8s %12s\n"

static void add_row(struct screen *screen, const struct subject *subject)
{
	const struct cgroup *cgroup = subject->object;

	screen_add(screen, INK_PLAIN, "%s", cgroup->path);
	screen_tab(screen, NAME_WIDTH);
	screen_add(screen, INK_PLAIN, COLUMNS,
		   format_figure(subject, &cgroup_figures.time, NULL).text,
		   format_figure(subject, &cgroup_figures.load, NULL).text,
		   format_count(cgroup_cycles(cgroup)).text,
		   format_figure(subject, &cgroup_figures.mean, NULL).text);
}

static void add_table(struct view *view)
{
	const struct subject_list ranked = subjects_ranked(&view->subjects, &cgroup_figures.time);

	if (!ranked.count)
		return;
	screen_add(view->screen, INK_PLAIN, "\n");
	screen_add(view->screen, INK_BOLD, "%-*s" COLUMNS, NAME_WIDTH, "cgroup", "CPU time", "load",
		   "cycles", "mean rate");
	tables_add_ranked(view->screen, &ranked, add_row);
}

static void add_top_row(struct screen *screen, const struct subject *subject)
{
	const struct cgroup *cgroup = subject->object;

	screen_add(screen, INK_PLAIN, "%8s %10s %9s  %s\n",
		   format_figure(subject, &cgroup_figures.load, NULL).text,
		   format_figure(subject, &cgroup_figures.mean, NULL).text,
		   format_power(figure_get(subject, &cgroup_figures.power, NULL)).text,
		   cgroup->path);
}

static void add_top_hint(struct view *view)
{
	if (!model_source_is(view->model, "cgroups", "off"))
		return;
	screen_add(view->screen, INK_PLAIN, "\n");
	screen_add(view->screen, INK_PLAIN, "To see who is running:\n");
	screen_add(view->screen, INK_PLAIN, SWITCH_ON("cgroups") "\n");
}

static const struct drawing drawing = {
	.table = add_table,
	.top_figure = &cgroup_figures.time,
	.top_heading = "CPU load  mean rate    power   cgroup",
	.top_row = add_top_row,
	.top_hint = add_top_hint,
};

const struct subject_type cgroup_subjects = {
	.name = "cgroup",
	TYPE_FIGURES(cgroup_figures),
	.kind = &cgroup_kind,
	.group = "cgroup",
	.list = list_cgroups,
	.watches = counts_cgroups,
	.coverage = cgroup_coverage,
	.listing_coverage = cgroup_listing_coverage,
	.significance = significance,
	.drawing = &drawing,
};

/* clang-format off */
const struct finding_row cgroup_findings[] = {
	{ &cgroup_subjects, .unseen = "Who was running",
	  .source = "cgroups", .command = SWITCH_ON("cgroups") },
	{ 0 },
};
/* clang-format on */
