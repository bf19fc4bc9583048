LIBRARY_CPPFLAGS = $(DEPS_CFLAGS) -D_GNU_SOURCE \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_56 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_56
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests $(LIBRARY_CPPFLAGS)
# Without contraction the same input gives the same digits on x86 and Arm.
AM_CFLAGS = -std=c23 -Wall -Wextra -Wshadow -Wmissing-prototypes -Wstrict-prototypes -ffp-contract=off \
	$(WERROR_CFLAGS) $(SANITIZER_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr
LDADD = libprofsheet.a $(DEPS_LIBS)

bin_PROGRAMS = profsheet
noinst_LIBRARIES = libprofsheet.a
dist_man_MANS = docs/profsheet.1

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

tests_fuzz_replay_SOURCES = tests/fuzz/replay.c tests/fuzz/targets.c tests/fuzz/targets.h
# Only tests/fuzz/run builds this one.
EXTRA_PROGRAMS = tests/fuzz/harness
tests_fuzz_harness_SOURCES = tests/fuzz/harness.c tests/fuzz/targets.c tests/fuzz/targets.h
tests_fuzz_harness_LDFLAGS = -fsanitize=fuzzer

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
	@printf '%s\n' -I'$(abs_builddir)' -Isrc -Itests $(DEFS) $(LIBRARY_CPPFLAGS)

.PHONY: bench print-cppflags

profsheet_SOURCES = \
	src/cli/cli.c src/cli/cli.h src/cli/figure.c src/cli/gate.c src/cli/init.c src/cli/main.c src/cli/outputs.c \
	src/cli/outputs.h src/cli/publish.c src/cli/record.c src/cli/record_process.c src/cli/record_process.h \
	src/cli/report.c src/cli/snapshot.c src/cli/table.c src/cli/terminal.c src/cli/terminal.h

libprofsheet_a_SOURCES = \
	src/analysis/activity.c src/analysis/analysis.c src/analysis/analysis.h src/analysis/analysis_private.h \
	src/analysis/balance.c src/analysis/balance.h src/analysis/breakdown.c src/analysis/calls.c \
	src/analysis/calls.h src/analysis/compare.c src/analysis/compare.h src/analysis/events.c \
	src/analysis/figures.c src/analysis/figures.h src/analysis/items.h src/analysis/lines.c src/analysis/members.c \
	src/analysis/notices.c src/analysis/places.h src/analysis/probable_inlining.c src/analysis/run_summary.c \
	src/analysis/scaling.c src/analysis/scaling.h src/analysis/significance.c src/analysis/significance.h \
	src/analysis/statistics.c src/analysis/statistics.h src/analysis/stored_figures.c src/analysis/threads.c \
	src/analysis/history/changes.c src/analysis/history/changes.h src/analysis/history/evidence.h \
	src/analysis/history/gate.c src/analysis/history/gate.h src/analysis/history/gate_baseline.c \
	src/analysis/history/gate_history.c src/analysis/history/history.c src/analysis/history/history.h \
	src/analysis/history/limits.c src/analysis/history/limits.h src/analysis/history/measure.c \
	src/analysis/history/noise.c src/analysis/history/steps.c src/analysis/history/steps.h \
	src/analysis/history/trend.c src/analysis/history/trend.h \
	src/analysis/match/families.c src/analysis/match/files.c src/analysis/match/groups.c \
	src/analysis/match/inlining.c src/analysis/match/items.c src/analysis/match/lasting_keys.c \
	src/analysis/match/matching.c src/analysis/match/matching.h src/analysis/match/modules.c \
	src/analysis/match/pairing.c src/analysis/match/private.h src/analysis/match/rules.c \
	src/analysis/match/symbols.c src/analysis/match/tables.c src/analysis/match/tables.h \
	src/analysis/match/units.c src/analysis/match/units.h \
	src/base/cursor.h src/base/data_folder.c src/base/data_folder.h src/base/decoder.c src/base/decoder.h \
	src/base/error.c src/base/error.h src/base/files.c src/base/files.h src/base/index.c src/base/index.h \
	src/base/input.c src/base/input.h src/base/lists.c src/base/lists.h src/base/number.c src/base/number.h \
	src/base/parallel.c src/base/parallel.h src/base/xml.c src/base/xml.h \
	src/doc/chart.c src/doc/chart.h src/doc/colour.c src/doc/colour.h src/doc/document.c src/doc/document.h \
	src/doc/drawing.c src/doc/drawing.h src/doc/fonts.c src/doc/fonts.h src/doc/matrix.h src/doc/picture.c \
	src/doc/picture.h src/doc/template_file.c src/doc/template_file.h src/doc/text.c src/doc/text.h \
	src/doc/theme.c src/doc/theme.h src/doc/value.c src/doc/value.h \
	src/doc/plot/bars.c src/doc/plot/columns.c src/doc/plot/fills.c src/doc/plot/flame.c src/doc/plot/labels.c \
	src/doc/plot/legend.c src/doc/plot/lines.c src/doc/plot/marks.c src/doc/plot/parts.h src/doc/plot/plot.c \
	src/doc/plot/plot.h src/doc/plot/rows.c src/doc/plot/scale.c src/doc/plot/threads.c \
	src/model/builder.c src/model/builder.h src/model/builder_finish.c src/model/builder_merge.c \
	src/model/builder_private.h src/model/call_graph.c src/model/call_graph.h src/model/cells.c src/model/cells.h \
	src/model/inclusive.c src/model/inclusive.h src/model/measure.c src/model/measure.h src/model/profile.c \
	src/model/profile.h src/model/scrub.c src/model/scrub.h src/model/study.c src/model/study.h \
	src/readers/delimited.c src/readers/delimited.h src/readers/folded.c src/readers/foreign.c \
	src/readers/inputs.c src/readers/inputs.h src/readers/namesakes.c src/readers/namesakes.h \
	src/readers/producer.c src/readers/producer.h src/readers/psheet.c src/readers/reader.h src/readers/registry.c \
	src/readers/registry.h src/readers/typed_number.c src/readers/typed_number.h src/readers/units.c \
	src/readers/units.h src/readers/vtune.c \
	src/readers/caliper/cali.c src/readers/caliper/costs.c src/readers/caliper/dataset.c \
	src/readers/caliper/dataset.h src/readers/caliper/json.c src/readers/caliper/metrics.c \
	src/readers/callgrind/body.c src/readers/callgrind/callgrind.h src/readers/callgrind/header.c \
	src/readers/cubex/anchor.c src/readers/cubex/anchor.h src/readers/cubex/cubex.c \
	src/readers/gprof/gprof.c src/readers/gprof/listing.c src/readers/gprof/listing.h \
	src/readers/hpctoolkit/hpctoolkit.c src/readers/hpctoolkit/meta.c src/readers/hpctoolkit/meta.h \
	src/readers/manifest/element.c src/readers/manifest/element.h src/readers/manifest/manifest.c \
	src/readers/manifest/manifest.h src/readers/manifest/rules.c src/readers/manifest/rules.h \
	src/readers/maqao/description.c src/readers/maqao/experiment.h src/readers/maqao/functions.c \
	src/readers/maqao/reader.c src/readers/maqao/source_info.c src/readers/maqao/table.c \
	src/readers/oneview/reader.c src/readers/oneview/rows.c src/readers/oneview/rows.h \
	src/readers/perf/backlog.c src/readers/perf/backlog.h src/readers/perf/callers.c src/readers/perf/callers.h \
	src/readers/perf/chains.c src/readers/perf/chains.h src/readers/perf/code.c src/readers/perf/code.h \
	src/readers/perf/event_names.c src/readers/perf/event_names.h src/readers/perf/header.c \
	src/readers/perf/header.h src/readers/perf/identity.c src/readers/perf/identity.h src/readers/perf/order.c \
	src/readers/perf/order.h src/readers/perf/perf_data.c src/readers/perf/perf_script.c \
	src/readers/perf/processes.c src/readers/perf/processes.h src/readers/perf/records.c \
	src/readers/perf/records.h src/readers/perf/sample.c src/readers/perf/sample.h src/readers/perf/samples.c \
	src/readers/perf/samples.h src/readers/perf/script_line.c src/readers/perf/script_line.h \
	src/readers/perf/tally.c src/readers/perf/tally.h src/readers/perf/time_heap.h src/readers/perf/wall.c \
	src/readers/perf/wall.h \
	src/readers/plan/batch.c src/readers/plan/batch.h src/readers/plan/listing.c src/readers/plan/plan.c \
	src/readers/plan/plan.h src/readers/plan/reading.c src/readers/plan/run_names.c src/readers/plan/run_names.h \
	src/readers/plan/runs.c src/readers/plan/runs.h \
	src/readers/pprof/pprof.h src/readers/pprof/protobuf.h src/readers/pprof/samples.c src/readers/pprof/tables.c \
	src/readers/tau/row.c src/readers/tau/row.h src/readers/tau/tau.c \
	src/readers/tidy_csv/columns.c src/readers/tidy_csv/columns.h src/readers/tidy_csv/reader.c \
	src/readers/tidy_csv/row_units.c src/readers/tidy_csv/row_units.h \
	src/render/canvas.c src/render/canvas.h src/render/escape.c src/render/escape.h src/render/figure.c \
	src/render/figure.h src/render/html.c src/render/html.h src/render/inline_chart.c src/render/latex.c \
	src/render/latex.h src/render/pdf.c src/render/pdf.h src/render/sheet.c src/render/sheet.h src/render/tables.c \
	src/render/tables.h src/render/tidy.c src/render/tidy.h \
	src/render/html/markup.c src/render/html/markup.h src/render/html/matrix_data.c src/render/html/matrix_data.h \
	src/render/html/matrix_view.c src/render/html/matrix_view.h src/render/html/sections.c \
	src/render/html/sections.h src/render/html/template.c src/render/html/template.h \
	src/render/pdf/grid.c src/render/pdf/grid.h src/render/pdf/grid_columns.c src/render/pdf/pager.c \
	src/render/pdf/pager.h src/render/pdf/paragraph.c \
	src/report/columns.c src/report/columns.h src/report/details.c src/report/details.h src/report/elements.c \
	src/report/elements.h src/report/fill_chart.c src/report/fill_notes.c src/report/fill_parallel.c \
	src/report/fill_runs.c src/report/fill_table.c src/report/filling.c src/report/filling.h \
	src/report/item_matrix.c src/report/item_matrix.h src/report/layout_check.c src/report/layout_check.h \
	src/report/layout_text.c src/report/layout_text.h src/report/outcome.c src/report/outcome.h src/report/prose.c \
	src/report/prose.h src/report/report.c src/report/report.h src/report/scale.c src/report/scale.h \
	src/report/template.c src/report/values.c src/report/values.h src/report/view.c src/report/view.h \
	src/report/view_labels.c src/report/view_text.c \
	src/report/charts/changes.c src/report/charts/charts.c src/report/charts/charts.h src/report/charts/figure.c \
	src/report/charts/flame.c src/report/charts/grouped.c src/report/charts/parallel.c src/report/charts/parts.c \
	src/report/charts/parts.h src/report/charts/stacked.c \
	src/report/findings/answer.c src/report/findings/explanation.c src/report/findings/finding.h \
	src/report/findings/findings.c src/report/findings/findings.h src/report/findings/inlining.c \
	src/report/findings/inlining.h src/report/findings/parallel.c \
	src/site/archive.c src/site/archive.h src/site/folder.c src/site/folder.h src/site/front_page.c \
	src/site/gate_formats.c src/site/gate_formats.h src/site/index_file.c src/site/index_file.h \
	src/site/list_page.c src/site/night_page.c src/site/night_page.h src/site/overview.c src/site/overview.h \
	src/site/pages.h src/site/side_files.c src/site/side_files.h src/site/site.c src/site/site.h src/site/store.c \
	src/site/store.h src/site/trend_charts.c src/site/trend_charts.h src/site/wording.c src/site/wording.h \
	src/snapshot/fields.c src/snapshot/fields.h src/snapshot/read.c src/snapshot/records.c src/snapshot/records.h \
	src/snapshot/snapshot.h src/snapshot/write.c \
	src/symbols/binary.c src/symbols/binary.h src/symbols/debug_info.c src/symbols/debug_info.h \
	src/symbols/demangle.c src/symbols/demangle.h src/symbols/elf_file.c src/symbols/elf_file.h \
	src/symbols/elf_stubs.c src/symbols/locate.c src/symbols/locate.h src/symbols/outlined.c \
	src/symbols/outlined.h src/symbols/source_function.c src/symbols/source_function.h src/symbols/symbol_lists.c \
	src/symbols/symbol_lists.h src/symbols/symbol_table.c src/symbols/symbol_table.h src/symbols/symbolizer.c \
	src/symbols/symbolizer.h src/symbols/unwind.c src/symbols/unwind.h \
	src/symbols/names/canonical.c src/symbols/names/canonical.h src/symbols/names/category.c \
	src/symbols/names/category.h src/symbols/names/libc_aliases.c src/symbols/names/libc_aliases.h \
	src/symbols/names/module_names.c src/symbols/names/module_names.h src/symbols/names/name_key.c \
	src/symbols/names/name_key.h src/symbols/names/outlined.c src/symbols/names/outlined.h \
	src/symbols/names/short_names.c src/symbols/names/short_names.h src/symbols/names/signature.c \
	src/symbols/names/signature.h src/symbols/names/word_list.c src/symbols/names/word_list.h

nobase_dist_pkgdata_DATA = \
	fonts/SourceCodePro-LICENSE.md fonts/SourceCodePro-Regular.ttf fonts/SourceCodePro-Regular.woff2 \
	fonts/SourceSans3-LICENSE.md fonts/SourceSans3-Regular.ttf fonts/SourceSans3-Regular.woff2 \
	fonts/SourceSans3-Semibold.ttf fonts/SourceSans3-Semibold.woff2 \
	templates/brief/layout.xml templates/brief/theme.xml \
	templates/default/layout.xml templates/default/page.css templates/default/page.html \
	templates/default/theme.xml \
	templates/default/script/bars.js templates/default/script/choice.js templates/default/script/controls.js \
	templates/default/script/csv.js templates/default/script/data.js templates/default/script/detail.js \
	templates/default/script/dom.js templates/default/script/explorer.js templates/default/script/format.js \
	templates/default/script/main.js templates/default/script/navigation.js templates/default/script/print.js \
	templates/default/script/prose.js templates/default/script/table.js templates/default/script/view.js \
	templates/paper/layout.xml templates/paper/theme.xml

scriptsdir = $(docdir)
nobase_dist_scripts_SCRIPTS = examples/nightly/publish.sh examples/openmp/record
nobase_dist_doc_DATA = \
	NEWS.md README.md \
	docs/architecture.md docs/commands.md docs/figures.md docs/inputs.md docs/manifest.md docs/matching.md \
	docs/nightly.md docs/numbers.md docs/page.md docs/perf.md docs/performance.md docs/profilers.md \
	docs/recording.md docs/report.png docs/snapshots.md docs/statistics.md docs/templates.md docs/themes.md \
	examples/cloverleaf/profile.csv examples/cloverleaf/report.xml \
	examples/haccmk/profile.csv examples/haccmk/report.xml \
	examples/ipic3d/profile.csv examples/ipic3d/report.xml \
	examples/kripke/profile.csv examples/kripke/report.xml \
	examples/lattice/profile.csv examples/lattice/report.xml \
	examples/nightly/simulate.awk \
	examples/openmp/md.c examples/openmp/report.xml \
	examples/openmp/clang/repeat-1.psheet examples/openmp/clang/repeat-2.psheet \
	examples/openmp/clang/repeat-3.psheet examples/openmp/clang/repeat-4.psheet \
	examples/openmp/clang/repeat-5.psheet \
	examples/openmp/gcc/repeat-1.psheet examples/openmp/gcc/repeat-2.psheet examples/openmp/gcc/repeat-3.psheet \
	examples/openmp/gcc/repeat-4.psheet examples/openmp/gcc/repeat-5.psheet \
	examples/openmp/gcc-fast/repeat-1.psheet examples/openmp/gcc-fast/repeat-2.psheet \
	examples/openmp/gcc-fast/repeat-3.psheet examples/openmp/gcc-fast/repeat-4.psheet \
	examples/openmp/gcc-fast/repeat-5.psheet

check_PROGRAMS = \
	tests/fuzz/replay \
	tests/unit/analysis tests/unit/base tests/unit/call_graph tests/unit/demangle tests/unit/escape \
	tests/unit/matching tests/unit/model tests/unit/names tests/unit/nights tests/unit/noise tests/unit/perf_order \
	tests/unit/plot tests/unit/run_names tests/unit/scale tests/unit/snapshot tests/unit/steps \
	tests/unit/symbol_table tests/unit/theme tests/unit/typed_number

dist_check_SCRIPTS = \
	tests/browser/page.sh tests/browser/site.sh \
	tests/cli/caliper.sh tests/cli/callgrind.sh tests/cli/callgrind_fresh.sh tests/cli/cases.sh tests/cli/csv.sh \
	tests/cli/cubex.sh tests/cli/environment.sh tests/cli/examples.sh tests/cli/figure-command.sh \
	tests/cli/findings.sh tests/cli/folded.sh tests/cli/foreign.sh tests/cli/gate.sh tests/cli/gate_history.sh \
	tests/cli/gate_recorded.sh tests/cli/gprof.sh tests/cli/gprof_fresh.sh tests/cli/hpctoolkit.sh \
	tests/cli/inputs.sh tests/cli/install.sh tests/cli/latex-paper.sh tests/cli/layers.sh tests/cli/manifest.sh \
	tests/cli/maqao.sh tests/cli/matching-cases.sh tests/cli/matching-compilers.sh \
	tests/cli/matching-constraints.sh tests/cli/mixed_profilers.sh \
	tests/cli/oneview.sh tests/cli/page-template.sh tests/cli/pdf.sh tests/cli/perf_fixtures.sh \
	tests/cli/perf_recorded.sh tests/cli/perf_records.sh tests/cli/perf_script.sh tests/cli/perf_source.sh \
	tests/cli/perf_symbols.sh tests/cli/pprof.sh tests/cli/pprof_fresh.sh tests/cli/progress.sh tests/cli/publish.sh \
	tests/cli/publish_kill.sh tests/cli/record.sh tests/cli/record_mpi.sh tests/cli/report-cases.sh \
	tests/cli/report-command.sh tests/cli/site_v1.sh tests/cli/snapshot.sh tests/cli/snapshot_cases.sh \
	tests/cli/table-command.sh tests/cli/table-formats.sh tests/cli/tau.sh tests/cli/templates.sh \
	tests/cli/vtune.sh \
	tests/properties/properties.sh

EXTRA_DIST = \
	LICENSE bootstrap docs/completion.bash \
	tests/bench tests/data tests/fuzz/inputs tests/fuzz/run tests/perf tests/properties/properties.py \
	tests/lib.sh tests/lsan.supp tests/nights.sh tests/readers.sh tests/unit/studies.h \
	tests/browser/.npmrc tests/browser/browser.js tests/browser/eslint.config.js tests/browser/lib.sh \
	tests/browser/package-lock.json tests/browser/package.json tests/browser/page.test.js \
	tests/browser/site.test.js tests/browser/tsconfig.json
