# SPDX-License-Identifier: GPL-2.0-only

LICENSE = "GPL-2.0-only"
LIC_FILES_CHKSUM = "file://LICENSE;md5=b234ee4d69f5fce4486a80fdaf4a4263"
PV = "0.2.0"

FILESEXTRAPATHS:prepend := "${SOCSTAT_TOP}:"
SRC_URI = "\
    file://LICENSE;subdir=socstat \
    file://Makefile;subdir=socstat \
    file://Kbuild;subdir=socstat \
    file://include;subdir=socstat \
    file://kmod;subdir=socstat \
    file://userspace;subdir=socstat \
    file://docs/socstat.1;subdir=socstat \
    file://packaging/build.mk;subdir=socstat \
    file://packaging/system;subdir=socstat \
"

# UNPACKDIR came with Yocto 5.1.
S = "${@d.getVar('UNPACKDIR') or d.getVar('WORKDIR')}/socstat"
