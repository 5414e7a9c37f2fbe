# SPDX-License-Identifier: GPL-2.0-only

SUMMARY = "Kernel module that counts clock residency, Mali GPU and CPU events"

require socstat.inc
inherit module

MAKE_TARGETS = "module"

RPROVIDES:${PN} += "kernel-module-socstat"
KERNEL_MODULE_AUTOLOAD += "socstat"
KERNEL_MODULE_PROBECONF += "socstat"
module_conf_socstat = "options socstat gid=${SOCSTAT_GID}"
