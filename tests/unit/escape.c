#include "render/escape.h"

typedef struct {
    void (*escape)(GString *out, const char *text);
    const char *text, *wanted;
} Case;

static const Case cases[] = {
    {escape_markup, "a<b>&\"c'", "a&lt;b&gt;&amp;&quot;c&#39;"},
    {escape_markup, "é\x01\xff\xe4\xb8", "é\uFFFD\uFFFD\uFFFD\uFFFD"},
    {escape_markup, "\xef\xbf\xbf\xed\xa0\x80", "\uFFFD\uFFFD\uFFFD\uFFFD"},
    {escape_json, "</script>\"\\\n中", "\"\\u003c/script>\\\"\\\\\\n中\""},
    {escape_json, nullptr, "null"},
    {escape_csv, "main", "main"},
    {escape_csv, "", ""},
    {escape_csv, "f(a, \"b\")", "\"f(a, \"\"b\"\")\""},
    {escape_csv, "@plt_start@", "'@plt_start@"},
    {escape_csv, "=A1,B1", "\"'=A1,B1\""},
    {escape_csv, "'-x", "''-x"},
    {escape_csv, "'tis", "'tis"},
    {escape_csv, "a;=1", "\"a;=1\""},
    {escape_markdown, "[a](b)|*c*\n<i>", "\\[a\\](b)\\|\\*c\\* &lt;i&gt;"},
    {escape_markdown_code, "vector<int>", "`vector<int>`"},
    {escape_markdown_code, "operator|`", "operator\\|\\`"},
    {escape_latex, "a_b%&#$", "a\\_b\\%\\&\\#\\symbol{36}"},
    {escape_latex, "\\input{x}", "\\textbackslash{}input\\{x\\}"},
    {escape_latex, "[1]--", "{[}1]-{}-{}"},
    {escape_latex, "éßΔλ中", "\\'{e}\\ss{}$\\Delta$$\\lambda${[}U+4E2D]"},
    {escape_latex_code, "~f_{", "\\texttt{\\symbol{126}f\\symbol{95}\\symbol{123}}"},
    {escape_terminal, "a\x1b[2J\xc2\x9b\nb", "a\uFFFD[2J\uFFFD b"},
};

static void test_cases(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new(nullptr);
        cases[i].escape(out, cases[i].text);
        g_assert_cmpstr(out->str, ==, cases[i].wanted);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/escape/cases", test_cases);
    return g_test_run();
}
