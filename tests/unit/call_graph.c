/* Inclusive cost from caller-callee pairs, against the stacks that the pairs were taken from. */
#include "model/builder.h"
#include "model/inclusive.h"

/* Each letter of a stack is a function, outermost first. A capital is the deeper level of its small letter.
 */
typedef struct {
    const char *letters;
    double cost;
} Stack;

constexpr int LETTER_COUNT = 26;

static guint32 function_of(Builder *builder, char letter)
{
    char name[] = {g_ascii_tolower(letter), g_ascii_isupper(letter) ? '\'' : '\0', '2', '\0'};
    return builder_function(builder, builder_module(builder, nullptr), name, nullptr);
}

/* `items` has a digit for each letter from 'a', or is nullptr for an item a letter. */
static double *inclusive_from_pairs(const Stack *stacks, const char *items)
{
    Builder *builder = builder_new();
    guint32 event = builder_event(builder, (EventKind){.name = "Ir"});
    for (const Stack *stack = stacks; stack->letters; stack++) {
        const char *at = stack->letters;
        for (; at[1]; at++)
            builder_add_call(
                builder, event,
                (Call){function_of(builder, at[0]), function_of(builder, at[1]), stack->cost, 1});
        builder_add_cost(builder, event, NONE, function_of(builder, *at), stack->cost);
    }
    g_autoptr(Profile) profile = builder_finish(builder);
    guint32 map[2 * LETTER_COUNT];
    for (guint function = 0; function < profile->functions->len; function++) {
        int letter = *profile_function(profile, function)->name - 'a';
        map[function] = !items                 ? (guint32)letter
                        : items[letter] == '-' ? NONE
                                               : (guint32)(items[letter] - '0');
    }
    return inclusive_of_items(profile, profile_event(profile, event), (FunctionMap){map, LETTER_COUNT});
}

static void test_direct_recursion_counts_once(void)
{
    g_autofree double *costs =
        inclusive_from_pairs((Stack[]){{"a", 1}, {"abbb", 2}, {"abbc", 4}, {"ac", 8}, {}}, nullptr);
    g_assert_cmpfloat(costs[0], ==, 15);
    g_assert_cmpfloat(costs[1], ==, 6);
    g_assert_cmpfloat(costs[2], ==, 12);
}

static void test_cycle_is_known_only_at_its_entry(void)
{
    g_autofree double *costs =
        inclusive_from_pairs((Stack[]){{"ab", 1}, {"abcb", 2}, {"abcbcd", 4}, {}}, nullptr);
    g_assert_cmpfloat(costs[1], ==, 7);
    g_assert_true(is_absent(costs[2]));
    g_assert_cmpfloat(costs[3], ==, 4);
}

static void test_named_levels_settle_a_cycle(void)
{
    g_autofree double *costs =
        inclusive_from_pairs((Stack[]){{"abc", 1}, {"acb", 2}, {"abcBC", 4}, {}}, nullptr);
    g_assert_cmpfloat(costs[1], ==, 7);
    g_assert_cmpfloat(costs[2], ==, 7);
}

/* The program a calls the library's b, which calls back c. Function d is left out. */
static void test_group_that_is_called_back(void)
{
    g_autofree double *costs =
        inclusive_from_pairs((Stack[]){{"a", 1}, {"ab", 2}, {"abc", 4}, {"adc", 8}, {}}, "010-");
    g_assert_cmpfloat(costs[0], ==, 15);
    g_assert_cmpfloat(costs[1], ==, 6);
}

static void test_random_stacks_are_right_or_absent(void)
{
    constexpr int STACK_COUNT = 5;
    constexpr int DEPTH = 5;
    constexpr int FUNCTION_COUNT = 9;
    constexpr int ITEM_COUNT = 5;
    constexpr int ROUNDS = 3000;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint known = 0;
    for (int round = 0; round < ROUNDS; round++) {
        char letters[STACK_COUNT][DEPTH + 1] = {}, items[FUNCTION_COUNT + 1] = {};
        Stack stacks[STACK_COUNT + 1] = {};
        double wanted[ITEM_COUNT] = {};
        for (int i = 0; i < FUNCTION_COUNT; i++)
            items[i] = (char)('0' + g_rand_int_range(random, 0, ITEM_COUNT));
        for (int i = 0; i < STACK_COUNT; i++) {
            stacks[i] = (Stack){letters[i], g_rand_int_range(random, 1, 10)};
            guint held = 0;
            for (int depth = g_rand_int_range(random, 0, DEPTH); depth >= 0; depth--) {
                letters[i][depth] = (char)('a' + g_rand_int_range(random, 0, FUNCTION_COUNT));
                held |= 1U << (items[letters[i][depth] - 'a'] - '0');
            }
            for (int item = 0; item < ITEM_COUNT; item++)
                wanted[item] += held >> item & 1 ? stacks[i].cost : 0;
        }
        g_autofree double *costs = inclusive_from_pairs(stacks, items);
        for (int item = 0; costs && item < ITEM_COUNT; item++) {
            g_assert_true(is_absent(costs[item]) || costs[item] == wanted[item]);
            known += wanted[item] > 0 && !is_absent(costs[item]);
        }
    }
    g_assert_cmpuint(known, >, ROUNDS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/call_graph/direct_recursion_counts_once", test_direct_recursion_counts_once);
    g_test_add_func("/call_graph/cycle_is_known_only_at_its_entry", test_cycle_is_known_only_at_its_entry);
    g_test_add_func("/call_graph/named_levels_settle_a_cycle", test_named_levels_settle_a_cycle);
    g_test_add_func("/call_graph/group_that_is_called_back", test_group_that_is_called_back);
    g_test_add_func("/call_graph/random_stacks_are_right_or_absent", test_random_stacks_are_right_or_absent);
    return g_test_run();
}
