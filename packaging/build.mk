# SPDX-License-Identifier: GPL-2.0-only
# The targets that package the product: docs/packaging.md.

# Where systemd and udev look, which some systems keep apart from PREFIX.
SYSTEM_LIBDIR ?= $(PREFIX)/lib

.PHONY: install-service deb android-symbols generate

# Install only from regular files: under Yocto's pseudo, /dev/stdin can't be opened.
install-service:
	install -D -m 644 -t $(DESTDIR)$(SYSTEM_LIBDIR)/systemd/system packaging/system/socstat.service
	sed -i 's|/usr/bin/|$(PREFIX)/bin/|' $(DESTDIR)$(SYSTEM_LIBDIR)/systemd/system/socstat.service
	install -D -m 644 -t $(DESTDIR)$(SYSTEM_LIBDIR)/udev/rules.d packaging/system/60-socstat.rules

deb:
	@scripts/install-packages tests/packages/bpf.list tests/packages/deb/build.list
	@scripts/make-deb $(ARCHES)

android-symbols:
	@scripts/install-packages tests/packages/cross.list tests/packages/board.list
	@scripts/android-symbols $(GKI_LISTS)

# The recording rules and the dashboard, from the PromQL beside each figure's formula.
GENERATED ?= packaging
generate: $(OUT)/promql.txt
	python3 -B packaging/generate/rules.py <$< >$(GENERATED)/prometheus/socstat.rules.yml
	python3 -B packaging/generate/dashboard.py <$< >$(GENERATED)/grafana/socstat.json

$(OUT)/promql.txt: $(OUT)/list-promql
	$< >$@

promql_sources := packaging/generate/list_promql.c \
	$(wildcard $(patsubst %,userspace/%/*.c,base schema model context figures findings metrics \
		output recording subjects subjects/*))
$(OUT)/list-promql: $(promql_sources) $(wildcard include/*/*.h userspace/*/*.h userspace/*/*/*.h)
	@mkdir -p $(@D)
	$(CC) $(USERSPACE_CPPFLAGS) $(USERSPACE_CFLAGS) -DSOCSTAT_WITH_PROMQL -o $@ $(promql_sources) -lz -lm
