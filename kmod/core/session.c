// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dmi.h>
#include <linux/fs.h>
#include <linux/of.h>
#include <linux/random.h>
#include <linux/timekeeping.h>
#include <linux/utsname.h>
#include <linux/uuid.h>

#include "compat/module.h"
#include "core/session.h"
#include "core/source.h"
#include "core/writer.h"
#include "socstat/escape.h"
#include "socstat/system_fields.h"
#include "socstat/version.h"

struct header {
	SOCSTAT_HEADER_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(header, struct header, SOCSTAT_HEADER_FIELDS)

/* These are set at load. An empty text is not known. */
static char session_id[sizeof("0123456789abcdef")];
static u64 loaded_ns;
static char boot_id[UUID_STRING_LEN + 1];
static char board[SOCSTAT_ESCAPED_SIZE(128)];
static char release[SOCSTAT_ESCAPED_SIZE(__NEW_UTS_LEN)];

#ifdef SOCSTAT_GKI

static struct socstat_source boot_id_source;

static int boot_id_start(void)
{
	socstat_set_status(&boot_id_source, SOCSTAT_ABSENT,
			   "GKI lets no module read /proc/sys/kernel/random/boot_id");
	return -ECANCELED;
}

static struct socstat_source boot_id_source = { .name = "boot-id", .start = boot_id_start };

static void read_boot_id(void)
{
	struct socstat_source *source = &boot_id_source;

	socstat_sources_start(&source, 1);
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
 * Only procfs has the boot id. Read it at load, in root's mount namespace. A
 * process that opens a snapshot may have mounted something else at this path.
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
	u64 id;

	/* 63 bits and never zero, for consumers that store a signed number. */
	do {
		id = get_random_u64() >> 1;
	} while (!id);
	snprintf(session_id, sizeof(session_id), "%016llx", id);
	loaded_ns = ktime_get_boottime_ns();
	socstat_escape(release, sizeof(release), init_utsname()->release);
	read_boot_id();
	read_board();
}

const char *socstat_session_id(void)
{
	return session_id;
}

u64 socstat_session_loaded_ns(void)
{
	return loaded_ns;
}

void socstat_session_snapshot(struct socstat_writer *writer)
{
	struct header header = {
		.session = session_id,
		.module = SOCSTAT_VERSION,
		.boot_id = *boot_id ? boot_id : NULL,
		.kernel = release,
		.board = *board ? board : NULL,
		.loaded_ns = socstat_known(loaded_ns),
	};

	header.monotonic_ns = socstat_known(ktime_get_ns());
	header.boottime_ns = socstat_known(ktime_get_boottime_ns());
	write_header(writer, &header);
}
