# SPDX-License-Identifier: GPL-2.0-only
include $(BR2_EXTERNAL_SOCSTAT_PATH)/package/socstat/socstat.mk
