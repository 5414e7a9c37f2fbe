# SPDX-License-Identifier: GPL-2.0-only

CONFIG_SOCSTAT ?= m
obj-$(CONFIG_SOCSTAT) += socstat.o

# $(src) is relative to the kernel's tree when we are built as part of it.
socstat-src := $(if $(wildcard $(src)/kmod/main.c),$(src),$(srctree)/$(src))

ccflags-y += -I$(socstat-src)/include -I$(socstat-src)/kmod
ccflags-y += -D'pr_fmt(fmt)=KBUILD_MODNAME ": " fmt'

# SOCSTAT_GKI=y does without the symbols that Android's GKI withholds.
ccflags-$(SOCSTAT_GKI) += -DSOCSTAT_GKI

socstat-y += kmod/main.o

include $(wildcard $(socstat-src)/kmod/*/Kbuild)
