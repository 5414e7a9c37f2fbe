// SPDX-License-Identifier: GPL-2.0-only
/*
 * Prints the PromQL of each figure. Each starts with a line that has the type of
 * its subject, a tab and its name, and ends with an empty line.
 */
#include <stdio.h>

#include "figures/figures.h"

int main(void)
{
	for (size_t i = 0; subject_types[i]; i++)
		for_each_figure(figure, subject_types[i])
			printf("%s\t%s\n%s\n\n", subject_types[i]->name, figure->name,
			       figure->promql);
	return 0;
}
