################################################################################
#
# socstat
#
################################################################################

# It builds the checkout that this tree is in.
SOCSTAT_VERSION = 0.2.0
SOCSTAT_SITE = $(BR2_EXTERNAL_SOCSTAT_PATH)/../..
SOCSTAT_SITE_METHOD = local
SOCSTAT_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = --exclude /build
SOCSTAT_LICENSE = GPL-2.0
SOCSTAT_LICENSE_FILES = LICENSE
SOCSTAT_DEPENDENCIES = libevent zlib

SOCSTAT_MAKE_OPTS = $(TARGET_CONFIGURE_OPTS) BPF=0 PREFIX=/usr DESTDIR=$(TARGET_DIR)

define SOCSTAT_USERS
	socstat -1 socstat $(BR2_PACKAGE_SOCSTAT_GID) * - - - socstat server
endef

# The default tracers are the cheapest way to get tracepoints.
define SOCSTAT_LINUX_CONFIG_FIXUPS
	$(call KCONFIG_ENABLE_OPT,CONFIG_FTRACE)
	$(call KCONFIG_ENABLE_OPT,CONFIG_ENABLE_DEFAULT_TRACERS)
	$(call KCONFIG_ENABLE_OPT,CONFIG_KPROBES)
	$(call KCONFIG_ENABLE_OPT,CONFIG_PERF_EVENTS)
endef

define SOCSTAT_BUILD_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(SOCSTAT_MAKE_OPTS) userspace
endef

define SOCSTAT_INSTALL_TARGET_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(SOCSTAT_MAKE_OPTS) install-userspace
	mkdir -p $(TARGET_DIR)/etc/modprobe.d $(TARGET_DIR)/etc/modules-load.d
	echo 'options socstat gid=$(BR2_PACKAGE_SOCSTAT_GID)' > $(TARGET_DIR)/etc/modprobe.d/socstat.conf
	echo socstat > $(TARGET_DIR)/etc/modules-load.d/socstat.conf
endef

define SOCSTAT_INSTALL_INIT_SYSTEMD
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(SOCSTAT_MAKE_OPTS) install-service
endef

$(eval $(kernel-module))
$(eval $(generic-package))
