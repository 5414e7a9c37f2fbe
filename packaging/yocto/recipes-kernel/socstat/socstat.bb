# SPDX-License-Identifier: GPL-2.0-only

SUMMARY = "Reader and Prometheus exporter for the socstat kernel module"
DEPENDS = "libevent zlib"
RRECOMMENDS:${PN} = "kernel-module-socstat"

require socstat.inc
inherit bash-completion systemd useradd

EXTRA_OEMAKE = "BPF=0 PREFIX=${prefix} SYSTEM_LIBDIR=${nonarch_base_libdir}"

do_compile() {
    oe_runmake userspace
}

do_install() {
    oe_runmake install-userspace install-service DESTDIR=${D}
}

SYSTEMD_SERVICE:${PN} = "socstat.service"

USERADD_PACKAGES = "${PN}"
GROUPADD_PARAM:${PN} = "--system --gid ${SOCSTAT_GID} socstat"
USERADD_PARAM:${PN} = "--system --gid socstat --no-create-home --home-dir / --shell /bin/false socstat"
