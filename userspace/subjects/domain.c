// SPDX-License-Identifier: GPL-2.0-only
/* The kernel totals each power domain's time in debugfs, and has no event for it. */
#include "subjects/domain.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "context/context.h"
#include "metrics/metrics.h"
#include "output/tables.h"
#include "subjects/device.h"

#define FOLDER "/sys/kernel/debug/pm_genpd"
#define SOURCE "domains"
#define SHOWN_SHARE 0.0005 /* any less would be shown as 0.0% */

/* clang-format off */
#define DOMAIN_FIELDS(X)						\
	X(name, NAME, "domain", 0, "domain", NULL)			\
	SINCE_BOOT_FIELD(X, "domain")					\
	X(on_ns, TOTAL, "domain", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_domain_on_seconds", "Time since boot that the power domain was on.") \
	X(off_ns, TOTAL, "domain", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_domain_off_seconds", "Time since boot that the power domain was off.") \
	X(inode, GAUGE, "domain_id", SOCSTAT_FIELD_IDENTITY, NULL, NULL)

#define MEMBER_FIELDS(X) X(name, NAME, "domain_member", 0, "device", NULL)
#define SUBDOMAIN_FIELDS(X) X(name, NAME, "domain_subdomain", 0, NULL, NULL)
/* clang-format on */

struct domain {
	DOMAIN_FIELDS(FIELD_MEMBER)
	SET_OF(struct member) members, subdomains;
};

struct member {
	MEMBER_FIELDS(FIELD_MEMBER)
};

extern const struct kind member_kind, subdomain_kind;

static struct number read_milliseconds(int folder, const char *file)
{
	char text[SYSFS_TEXT_SIZE];
	uint64_t ms;

	if (!sysfs_read(folder, file, text))
		return (struct number){ 0 };
	text[strcspn(text, " ")] = '\0';
	return parse_u64(text, &ms) ? known(ms * MILLION) : (struct number){ 0 };
}

/* Older kernels list a device by its path. */
static void read_names(struct model *model, struct domain *domain, int folder, const char *file,
		       const struct kind *kind)
{
	const int fd = openat(folder, file, O_RDONLY | O_CLOEXEC);
	struct text text = { 0 };
	char *rest;

	if (fd < 0)
		return;
	while (file_read_some(fd, &text) > 0)
		;
	close(fd);
	for (char *line = strtok_r(text_string(&text), "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		const char *name = *line == '/' ? strrchr(line, '/') + 1 : line;

		model_add(model, kind, domain,
			  &(struct member){ sysfs_escape(&model->pool, name) });
	}
	text_free(&text);
}

static void add_domain(struct model *model, int top, const struct sysfs_device *entry)
{
	const int folder = sysfs_open(top, "%s", entry->folder);
	const struct number on_ns = read_milliseconds(folder, "active_time");
	struct domain *domain =
		on_ns.known ? add_object(domain, model, model, .name = entry->name) : NULL;

	if (domain) {
		domain->since_ns = known(0);
		domain->on_ns = on_ns;
		domain->off_ns = read_milliseconds(folder, "total_idle_time");
		domain->inode = sysfs_identity(folder);
		read_names(model, domain, folder, "devices", &member_kind);
		read_names(model, domain, folder, "sub_domains", &subdomain_kind);
	}
	sysfs_close(folder);
}

static void collect(struct model *model, bool watching)
{
	const int top = sysfs_open(AT_FDCWD, FOLDER);
	const bool is_refused = top < 0 && (errno == EACCES || errno == EPERM);
	const struct sysfs_devices entries = sysfs_devices(&model->pool, top, "", NULL);

	(void)watching;
	foreach(const struct sysfs_device *, entry, &entries)
		add_domain(model, top, entry);
	sysfs_close(top);
	if (objects_of(domain, model)->count)
		model_add_status(model, SOURCE, "working", FOLDER);
	else if (find_object(status, model, .source = "devices"))
		model_add_status(model, SOURCE, "absent",
				 is_refused ? "only root can read " FOLDER :
					      "none can be read in " FOLDER);
}

#define DOMAIN_ROW(...) FIELD_ROW(struct domain, __VA_ARGS__)
#define MEMBER_ROW(...) FIELD_ROW(struct member, __VA_ARGS__)

static const struct field domain_fields[] = { DOMAIN_FIELDS(DOMAIN_ROW) };
static const struct field member_fields[] = { MEMBER_FIELDS(MEMBER_ROW) };
static const struct field subdomain_fields[] = { SUBDOMAIN_FIELDS(MEMBER_ROW) };

const struct kind domain_kind = {
	KIND_FIELDS(struct domain, domain_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&member_kind, &subdomain_kind),
	.limit = 256,
	.transient = true,
	.collect = collect,
};

const struct kind member_kind = {
	KIND_FIELDS(struct member, member_fields),
	KIND_PARENT(&domain_kind, struct domain, members),
	.limit = 512,
	.transient = true,
};

const struct kind subdomain_kind = {
	KIND_FIELDS(struct member, subdomain_fields),
	KIND_PARENT(&domain_kind, struct domain, subdomains),
	.limit = 256,
	.transient = true,
};

static void collect_member(struct walk *walk, const void *member)
{
	(void)member;
	walk_emit(walk, known(1));
}

/* clang-format off */
const struct family domain_families[] = {
	INFO(member, "socstat_domain_member", "A device in the power domain.", collect_member),
	{ 0 },
};
/* clang-format on */

static double share_on(const struct domain *domain)
{
	return ratio(as_double(domain->on_ns),
		     as_double(domain->on_ns) + as_double(domain->off_ns));
}

static double on(struct result *result)
{
	return share_on(result->subject->object);
}

/* A domain is on for as long as any of its members is active. */
static double kept_on_by(struct result *result)
{
	const struct member *member =
		object_find(&member_kind, result->subject->object, result->item);

	return member ? device_active_share(result->subject->model, member->name) : NAN;
}

static const struct items members = { .kind = &member_kind };

/* clang-format off */
static const struct {
	struct figure on, kept_on_by_device;
} domain_figures = {
	.on = {
		"on", on,
		PROMQL(RATIO(RATE("domain_on_seconds"),
			     "(" RATE("domain_on_seconds") " + " RATE("domain_off_seconds") ")")),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_POWER | FIGURE_TIME_ON },
	.kept_on_by_device = {
		"kept on by DEVICE", kept_on_by,
		PROMQL("socstat_domain_member_info * ignoring (domain) group_left ()\n  (" DEVICE_ACTIVE ")"),
		FOR_EACH(members, "kept on by "), .unit = UNIT_SHARE, .flags = FIGURE_NOT_IN_DIFF },
};
/* clang-format on */

/* From Linux 6.12 a folder may have "_" and a number after the name that its parent lists. */
static bool is_called(const char *folder, const char *name)
{
	const char *rest = folder + strlen(name);

	return !strncmp(folder, name, strlen(name)) &&
	       (!*rest || (*rest == '_' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]));
}

static bool holds_any(const struct domain *domain, const struct strings *devices,
		      const struct strings *domains)
{
	foreach(const struct member *, member, &domain->members)
		if (strings_have(devices, member->name))
			return true;
	foreach(const struct member *, subdomain, &domain->subdomains)
		foreach(const char *, name, domains)
			if (is_called(name, subdomain->name))
				return true;
	return false;
}

struct strings domains_on_for(const struct model *model, const struct strings *devices,
			      double share, struct pool *pool)
{
	struct strings names = { 0 };
	size_t count;

	do {
		count = names.count;
		foreach(const struct domain *, domain, objects_of(domain, model))
			if (share_on(domain) >= share && !strings_have(&names, domain->name) &&
			    holds_any(domain, devices, &names))
				set_append(pool, &names, domain->name);
	} while (count < names.count);
	return names;
}

extern const struct subject_type domain_subjects;

static void list_domains(struct subjects *subjects, const struct model *model)
{
	foreach(const struct domain *, domain, objects_of(domain, model)) {
		const struct subject subject = { .type = &domain_subjects,
						 .model = model,
						 .object = domain,
						 .is_secondary = true };

		subjects_add(subjects, &subject, "domain", domain->name);
	}
}

static bool add_subdomains(struct screen *screen, const struct subject *subject)
{
	const struct domain *domain = subject->object;
	bool any = false;

	foreach(const struct member *, subdomain, &domain->subdomains) {
		foreach(const struct domain *, other, objects_of(domain, subject->model)) {
			if (!is_called(other->name, subdomain->name) ||
			    !(share_on(other) > SHOWN_SHARE))
				continue;
			screen_add(screen, INK_PLAIN, "%s %s", any ? "," : ", for the domain",
				   other->name);
			any = true;
		}
	}
	return any;
}

static void add_row(struct screen *screen, const struct subject *subject)
{
	const struct domain *domain = subject->object;
	bool is_explained;

	screen_add(screen, INK_PLAIN, "%8s  %s",
		   format_figure(subject, &domain_figures.on, NULL).text, domain->name);
	is_explained = tables_add_shares(screen, subject, &domain_figures.kept_on_by_device,
					 ", kept on by", SHOWN_SHARE);
	is_explained |= add_subdomains(screen, subject);
	if (!is_explained && model_source_is(subject->model, "devices", "working"))
		screen_add(screen, INK_PLAIN, ", which no device explains");
	screen_add(screen, INK_PLAIN, "\n");
}

static const struct drawing drawing = {
	.top_figure = &domain_figures.on,
	.top_heading = "      on  power domain",
	.top_row = add_row,
};

const struct subject_type domain_subjects = {
	.name = "domain",
	TYPE_FIGURES(domain_figures),
	.kind = &domain_kind,
	.group = "domain",
	.list = list_domains,
	.drawing = &drawing,
};
