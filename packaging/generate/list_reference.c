// SPDX-License-Identifier: GPL-2.0-only
/* Prints the rows of the reference's tables. A row is its table's name and its cells, with tabs. */
#include <ctype.h>
#include <stdio.h>

#include "findings/findings.h"
#include "metrics/metrics.h"

static void print_keys(const struct kind *kind)
{
	if (kind->parent)
		print_keys(kind->parent);
	for_each_key(key, kind) {
		putchar(' ');
		for (const char *at = key->metric ?: key->name; *at; at++)
			putchar(toupper((unsigned char)*at));
	}
}

static void print_record(const struct kind *kind, const struct field *first,
			 const struct field *end)
{
	while (first < end - 1 && field_is_key(first))
		first++;
	printf("records\t`%s", first->record);
	print_keys(kind);
	for (const struct field *field = first; field < end; field++)
		if (!field_is_key(field) && !(field->flags & SOCSTAT_FIELD_NAMED))
			printf(" %s", strcmp(field->name, field->record) ? field->name : "VALUE");
	printf("%s`%s\t\n", first->flags & SOCSTAT_FIELD_NAMED ? " FIELD VALUE" : "",
	       first->flags & SOCSTAT_FIELD_RESTRICTED ? " *restricted*" : "");
	for (const struct field *field = first; field < end; field++)
		if (field->help)
			printf("records\t`%s`\t`%s%s`\t%s\n", field->name, field->metric,
			       field->type == SOCSTAT_FIELD_TOTAL ? "_total" : "", field->help);
}

static void print_records(const struct kind *kind)
{
	for (const struct field *first = kind->fields, *end; first < kind->fields_end;
	     first = end) {
		end = kind_record_end(kind, first);
		print_record(kind, first, end);
	}
	for_each_child_kind(child, kind)
		print_records(child);
}

static void print_family(const struct family *family)
{
	const struct named_counter *row = family->named ? family->named->list : NULL;
	const char *suffix = family_suffix(family);

	for (; row && row->counter; row++)
		printf("%s counters\t`%s`\t%s%s%s%s\n", family->kind->fields->record, row->counter,
		       row->help, row->sum_name ? " Summed in `" : "", row->sum_name ?: "",
		       row->sum_name ? "_total`." : "");
	if (!family->name)
		return;
	for_each_field(field, family->kind)
		if (family->offset && field->offset == family->offset)
			suffix = field->type == SOCSTAT_FIELD_TOTAL ? "_total" : "";
	printf("metrics\t`%s%s`\t%s\n", family->name, suffix, family->help);
}

int main(void)
{
	print_records(&model_kind);
	for (const struct family *const *list = family_lists; *list; list++)
		for (const struct family *family = *list; family->kind; family++)
			print_family(family);
	for_each_type(type)
		for_each_figure(figure, type)
			printf("figures\t%s `%s`\n", type->name, figure->name);
	for_each_row(row)
		if (row->kind && !(row->flags & FINDING_COSTLIEST))
			printf("findings\t`%s` of %s\t%g s\n", row->kind, row->type->name,
			       row->least_seconds);
	return 0;
}
