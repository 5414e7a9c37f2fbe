// SPDX-License-Identifier: GPL-2.0-only
#include "http/page.h"

#define PART(name) ".incbin \"userspace/http/page/" name "\"\n"

/* clang-format off */
__asm__(".pushsection .rodata\n"
	".globl page_html\n"
	".hidden page_html\n"
	"page_html:\n"
	PART("page.html")
	".ascii \"<script>\\n\"\n"
	PART("readings.js")
	PART("format.js")
	PART("chart.js")
	PART("sections.js")
	PART("view.js")
	PART("main.js")
	".asciz \"</script>\\n</html>\\n\"\n"
	".popsection\n");
/* clang-format on */
