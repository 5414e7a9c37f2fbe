// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dmi.h>
#include <linux/fs.h>
#include <linux/of.h>
#include <linux/random.h>
#include <linux/seq_file.h>
#include <linux/timekeeping.h>
#include <linux/utsname.h>
#include <linux/uuid.h>

#include "compat/module.h"
#include "core/session.h"
#include "core/status.h"
#include "socstat/escape.h"
#include "socstat/version.h"

static u64 session_id;
static u64 loaded_ns;
static char boot_id[UUID_STRING_LEN + 1] = "-";
static char board[SOCSTAT_ESCAPED_SIZE(128)] = "-";
static char release[SOCSTAT_ESCAPED_SIZE(__NEW_UTS_LEN)];

#ifdef SOCSTAT_GKI

static void read_boot_id(void)
{
	static struct socstat_status status = { .source = "boot-id" };

	socstat_status_add(&status);
	socstat_status_set(&status, SOCSTAT_ABSENT,
			   "GKI lets no module read /proc/sys/kernel/random/boot_id");
}

#else

/*
 * Android's common kernel, and BSPs that are based on it such as Rockchip's,
 * export filp_open() and kernel_read() in a namespace. Its name is the first of
 * these where fs/Makefile renames it, and otherwise the second. No version
 * number tells such a kernel, and the others ignore the imports.
 */
SOCSTAT_IMPORT_NS(VFS_internal_I_am_really_a_filesystem_and_am_NOT_a_driver);
SOCSTAT_IMPORT_NS(ANDROID_GKI_VFS_EXPORT_ONLY);

/*
 * The kernel offers its boot id through procfs alone. Read it at load, where
 * the mounts are root's, and never in the name of whoever opens a snapshot.
 */
static void read_boot_id(void)
{
	char text[UUID_STRING_LEN];
	struct file *file;
	loff_t position = 0;

	file = filp_open("/proc/sys/kernel/random/boot_id", O_RDONLY, 0);
	if (IS_ERR(file))
		return;
	if (kernel_read(file, text, sizeof(text), &position) == sizeof(text) &&
	    uuid_is_valid(text))
		memcpy(boot_id, text, sizeof(text));
	filp_close(file, NULL);
}

#endif

static void read_board(void)
{
	const char *model = dmi_get_system_info(DMI_PRODUCT_NAME);
	struct device_node *root = of_find_node_by_path("/");

	of_property_read_string(root, "model", &model);
	if (model && *model)
		socstat_escape(board, sizeof(board), model);
	of_node_put(root);
}

void socstat_session_init(void)
{
	/* 63 bits and never zero, for consumers that store a signed number. */
	do {
		session_id = get_random_u64() >> 1;
	} while (!session_id);
	loaded_ns = ktime_get_boottime_ns();
	socstat_escape(release, sizeof(release), init_utsname()->release);
	read_boot_id();
	read_board();
}

u64 socstat_session_id(void)
{
	return session_id;
}

void socstat_session_snapshot(struct seq_file *m)
{
	seq_printf(m, "session %016llx\n", session_id);
	seq_puts(m, "module " SOCSTAT_VERSION "\n");
	seq_printf(m, "boot_id %s\nkernel %s\nboard %s\n", boot_id, release, board);
	seq_printf(m, "monotonic_ns %llu\n", ktime_get_ns());
	seq_printf(m, "boottime_ns %llu\n", ktime_get_boottime_ns());
	seq_printf(m, "loaded_ns %llu\n", loaded_ns);
}
