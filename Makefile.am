AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests $(DEPS_CFLAGS) -D_GNU_SOURCE \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_56 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_56
# Without contraction the same input gives the same digits on x86 and Arm.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wmissing-prototypes -Wstrict-prototypes -ffp-contract=off \
	$(WERROR_CFLAGS) $(SANITIZER_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr
LDADD = libprofsheet.a $(DEPS_LIBS)

bin_PROGRAMS = profsheet
noinst_LIBRARIES = libprofsheet.a
libprofsheet_a_SOURCES =
profsheet_SOURCES =
check_PROGRAMS =
dist_check_SCRIPTS =
EXTRA_DIST = LICENSE tests/lib.sh tests/lsan.supp

nobase_dist_pkgdata_DATA = \
	fonts/SourceCodePro-LICENSE.md \
	fonts/SourceCodePro-Regular.ttf \
	fonts/SourceCodePro-Regular.woff2 \
	fonts/SourceSans3-LICENSE.md \
	fonts/SourceSans3-Regular.ttf \
	fonts/SourceSans3-Regular.woff2 \
	fonts/SourceSans3-Semibold.ttf \
	fonts/SourceSans3-Semibold.woff2

# A header, so that a new prefix rebuilds the one file that needs it.
BUILT_SOURCES = folders.h
CLEANFILES = folders.h
folders.h: Makefile
	$(AM_V_GEN)printf '#define %s "%s"\n' BUILD_FOLDER '$(abs_builddir)' SOURCE_FOLDER '$(abs_srcdir)' \
		DATA_FOLDER '$(pkgdatadir)' >$@

completionsdir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completionsdir)'
	$(INSTALL_DATA) $(srcdir)/docs/completion.bash '$(DESTDIR)$(completionsdir)/profsheet'
uninstall-local:
	rm -f '$(DESTDIR)$(completionsdir)/profsheet'

TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export PROFSHEET='$(abs_builddir)/profsheet' SOURCE_ROOT='$(abs_srcdir)' \
	G_SLICE=always-malloc LSAN_OPTIONS='suppressions=$(abs_srcdir)/tests/lsan.supp:print_suppressions=0';

# `make bench BENCHMARKS=perf` runs one.
BENCHMARKS = perf callgrind pprof pdf ranks nights scale
bench: profsheet
	@for name in $(BENCHMARKS); do \
		echo "== $$name"; \
		PROFSHEET='$(abs_builddir)/profsheet' SOURCE_ROOT='$(abs_srcdir)' \
			bash '$(abs_srcdir)'/tests/bench/$$name.sh || exit; \
	done

# For the linters, which run from the top of the checkout. One flag a line.
print-cppflags:
	@printf '%s\n' -I'$(abs_builddir)' -Isrc -Itests $(DEFS) $(DEPS_CFLAGS) -D_GNU_SOURCE

.PHONY: bench print-cppflags

include .mk/lead.am
include .mk/perf.am
include .mk/formats.am
include .mk/inputs.am
include .mk/store.am
include .mk/matching.am
include .mk/charts.am
include .mk/page.am
include .mk/report.am
