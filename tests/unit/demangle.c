#include "symbols/demangle.h"

#include <glib.h>
#include <string.h>

static void test_languages(void)
{
    static const char *const cases[][2] = {
        {"_ZN4grid5relaxEdi", "grid::relax(double, int)"},
        {"_ZdlPv@plt", "operator delete(void*)@plt"},
        {"_Z5sweepv._omp_fn.0", "sweep() [clone ._omp_fn.0]"},
        {"_ZN4core3ptr23drop_in_place$LT$u8$GT$17h0123456789abcdefE", "core::ptr::drop_in_place<u8>"},
        {"_RNvCs1234_7mycrate3foo", "mycrate::foo"},
        {"__physics_MOD_advance._omp_fn.1", "physics::advance._omp_fn.1"},
        {"physics_mp_advance_", "physics::advance"},
        {"_QMphysicsFouterPinner", "physics::outer::inner"},
        {"_QQmain", nullptr},
        {"s_mp_add", nullptr},
        {"damp_", nullptr},
        {"_Z", nullptr},
        {"f", nullptr},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = demangle(cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
    }
}

static void test_long_name(void)
{
    g_autoptr(GString) mangled = g_string_new("_Z6kernelI");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(mangled, "10Policy%04d", i);
    g_autofree char *name = demangle(g_string_append(mangled, "Evv")->str);
    g_assert_true(name && g_str_has_prefix(name, "void kernel<Policy0000, Policy0001, "));
    g_assert_true(name && g_str_has_suffix(name, "Policy0999>()"));
}

/* Each parameter is a pair of the one before, so the whole would have 2^34 parts. */
static void test_explosive_name(void)
{
    g_autoptr(GString) mangled = g_string_new("_Z1f1PIiiE");
    for (const char *digit = "0123456789ABCDEFGHIJKLMNOPQRSTUVWX"; *digit; digit++)
        g_string_append_printf(mangled, "S_IS%c_S%c_E", *digit, *digit);
    g_assert_null(demangle(mangled->str));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/demangle/languages", test_languages);
    g_test_add_func("/demangle/long-name", test_long_name);
    g_test_add_func("/demangle/explosive-name", test_explosive_name);
    return g_test_run();
}
