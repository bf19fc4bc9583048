/* Themes, the guard on a template's files, and fitting text. */
#include "doc/theme.h"
#include "base/data_folder.h"
#include "doc/colour.h"
#include "doc/template_file.h"
#include "doc/text.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* The tests run in a scratch folder, which holds a file and a template called "mine". */
static const char *const scratch_files[] = {"mine/theme.xml", "mine/link.ttf", "mine/cut.ttf",
                                            "mine/up",        "mine",          "mine2.ttf"};

static Theme *load(const char *body, GError **error)
{
    g_autofree char *xml = g_strconcat("<theme>\n", body, "\n</theme>", nullptr);
    g_assert_true(g_file_set_contents("mine/theme.xml", xml, -1, nullptr));
    return theme_load("mine", error);
}

static void test_lays_over_the_default(void)
{
    g_autoptr(Theme) theme = load("<page size='Letter' orientation='landscape' margin='2.54 cm'/>"
                                  "<colour name='mpi' light='#f00, #0000ff'/>",
                                  nullptr);
    PageStyle page = theme_page(theme);
    g_assert_true(page.width == 792 && page.height == 612 && fabs(page.margin - 72) < 1e-9 &&
                  page.font_size == 9.5);
    g_assert_cmphex(theme_colour(theme, (Paint){INK_MPI, 0}, false), ==, 0xff0000);
    g_assert_cmphex(theme_colour(theme, (Paint){INK_MPI, 1}, false), ==, 0x0000ff);
    g_assert_cmphex(theme_colour(theme, (Paint){INK_MPI, 2}, false), ==, 0xff7373); /* 45 % towards white */
    g_assert_cmphex(theme_colour(theme, (Paint){INK_MPI, 0}, true), ==, 0xe0a422);
    g_autoptr(GString) css = g_string_new(nullptr);
    theme_append_css(theme, css);
    g_assert_nonnull(strstr(css->str, "--mpi:#ff0000;"));
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"<color name='text' light='#000'/>", "did you mean 'colour'"},
        {"<colour name='mip' light='#000'/>", "application, mpi, openmp"},
        {"<colour light='#000'/>", "needs a name"},
        {"<colour name='text'/>", "sets nothing"},
        {"<colour name='text' light=''/>", "is empty"},
        {"<colour name='text' light='red;}'/>", "is not a colour"},
        {"<colour name='text' light='#12345'/>", "is not a colour"},
        {"<page size='a5'/>", "a4, letter"},
        {"<page margin='12'/>", "in pt, mm, cm or in"},
        {"<page font-size='3pt'/>", "from 8pt to 14pt"},
        {"<font role='code'/>", "needs a file"},
        {"<font role='code' file='none.ttf'/>", "there is no file"},
        {"<font role='code' file='theme.xml'/>", "is not a font"},
        {"<font role='code' file='cut.ttf'/>", "is damaged"},
        {"<font role='code' file='../mine2.ttf'/>", "outside the template's folder"},
        {"<font role='code' file='/mine2.ttf'/>", "outside the template's folder"},
        {"<font role='code' file='https://example.invalid/a.ttf'/>", "outside the template's folder"},
        {"<font role='code' file='link.ttf'/>", "a link leads outside"},
        {"<font role='code' file='up/mine2.ttf'/>", "a link leads outside"},
    };
    g_assert_true(g_file_set_contents("mine2.ttf", "true, but not a font", -1, nullptr));
    g_assert_true(g_file_set_contents("mine/cut.ttf", "true, but not a font", -1, nullptr));
    g_assert_true(symlink("../mine2.ttf", "mine/link.ttf") == 0 && symlink("..", "mine/up") == 0);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = nullptr;
        g_assert_null(load(cases[i][0], &error));
        if (!g_str_has_prefix(error->message, "mine/theme.xml:2: ") || !strstr(error->message, cases[i][1]))
            g_error("%s gave: %s", cases[i][0], error->message);
    }
}

static void test_bundled_text_is_legible(void)
{
    static const char *const names[] = {"templates/default", "templates/paper", "templates/brief"};
    static const Ink inks[] = {INK_TEXT, INK_MUTED, INK_FASTER, INK_SLOWER};
    g_assert_cmpfloat(fabs(colour_contrast(0x777777, COLOUR_WHITE) - 4.478), <, 0.001);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *folder = data_folder_path(names[i]);
        g_autoptr(Theme) theme = theme_load(folder, nullptr);
        for (size_t j = 0; j < 2 * G_N_ELEMENTS(inks); j++) {
            guint32 paper = theme_colour(theme, (Paint){INK_PAPER, 0}, j % 2);
            g_assert_cmpfloat(colour_contrast(theme_colour(theme, (Paint){inks[j / 2], 0}, j % 2), paper), >=,
                              4.5);
        }
    }
}

static void test_wrapping(void)
{
    static const struct {
        const char *text;
        guint columns, line_limit;
        const char *lines;
    } cases[] = {
        {"abcdefghij", 10, 1, "abcdefghij"},
        {"abcdefghijkl", 9, 1, "abcd…ijkl"},
        {"solver::sweep_cells", 12, 9, "solver::|sweep_cells"},
        {"gcc_14.2.0_sve", 8, 9, "gcc_|14.2.0_|sve"},
        {"one two three", 9, 9, "one two|three"},
        {"it took 12 s", 11, 9, "it took|12 s"},
        {"step_cells [parallel at 47]", 24, 9, "step_cells|[parallel at 47]"},
        {"abcdefghijklmnop", 5, 2, "abcde|fg…op"},
        {"ééééé", 2, 9, "éé|éé|é"},
        {"", 5, 9, ""},
    };
    g_autoptr(Theme) theme = load("", nullptr);
    /* Every character of this face is 0.6 em wide. */
    TextStyle style = {theme_fonts(theme), FACE_CODE, 10};
    g_assert_cmpfloat(fabs(text_width(style, "aΩé") - 18), <, 0.02);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) lines =
            text_wrap(style, cases[i].text, 6 * cases[i].columns + 0.5, cases[i].line_limit);
        g_ptr_array_add(lines, nullptr);
        g_autofree char *joined = g_strjoinv("|", (char **)lines->pdata);
        g_assert_cmpstr(joined, ==, cases[i].lines);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_autofree char *scratch = g_dir_make_tmp(nullptr, nullptr);
    g_assert_true(g_chdir(scratch) == 0 && g_mkdir("mine", 0700) == 0);
    g_test_add_func("/theme/lays-over-the-default", test_lays_over_the_default);
    g_test_add_func("/theme/mistakes", test_mistakes);
    g_test_add_func("/theme/bundled-text-is-legible", test_bundled_text_is_legible);
    g_test_add_func("/text/wrapping", test_wrapping);
    int status = g_test_run();
    for (size_t i = 0; i < G_N_ELEMENTS(scratch_files); i++)
        g_remove(scratch_files[i]);
    g_rmdir(scratch);
    return status;
}
