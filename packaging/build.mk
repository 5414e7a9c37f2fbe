# SPDX-License-Identifier: GPL-2.0-only
# The targets that package the product: docs/packaging.md.

# Where systemd and udev look, which some systems keep apart from PREFIX.
SYSTEM_LIBDIR ?= $(PREFIX)/lib

.PHONY: install-service deb android-symbols

install-service:
	install -d $(DESTDIR)$(SYSTEM_LIBDIR)/systemd/system
	sed 's|/usr/bin/|$(PREFIX)/bin/|' packaging/system/socstat.service | \
		install -m 644 /dev/stdin $(DESTDIR)$(SYSTEM_LIBDIR)/systemd/system/socstat.service
	install -D -m 644 -t $(DESTDIR)$(SYSTEM_LIBDIR)/udev/rules.d packaging/system/60-socstat.rules

deb:
	@scripts/install-packages tests/packages/bpf.list tests/packages/deb/build.list
	@scripts/make-deb

android-symbols:
	@scripts/install-packages tests/packages/cross.list tests/packages/board.list
	@mkdir -p build
	@scripts/android-symbols > build/android-symbols
	@cp build/android-symbols packaging/android/symbols
