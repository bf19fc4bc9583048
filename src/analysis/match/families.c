/* Gives every function a row: its family's, or, where that is not plainly one function, its unit's. */
#include "analysis/match/units.h"

typedef struct {
    Member first;
    const char *file;
    guint32 last_profile, member_count;
    guint32 next_member; /* in the list of all tangled families' members */
    guint32 row;
    bool is_tangled;
} Survey;

static bool tangles(const Matching *matching, Survey *survey, Member member)
{
    const char *file = member_file(matching, member);
    survey->file = survey->file ? survey->file : file;
    return member.profile == survey->last_profile || (file && file != survey->file) ||
           matching->columns[member.profile].profile->table_key;
}

static Survey *survey_families(Matching *matching, guint32 family_count)
{
    Survey *surveys = g_new0(Survey, family_count + 1);
    for (Member member = {}; member_exists(matching, &member); member.function++) {
        const Symbol *symbol = member_symbol(matching, member);
        Survey *survey = &surveys[symbol->family];
        if (!survey->member_count++) {
            survey->first = member;
            survey->last_profile = NONE;
        }
        if (!survey->is_tangled && symbol->kind != CODE_UNKNOWN)
            survey->is_tangled = symbol->kind != CODE_NAMED || tangles(matching, survey, member);
        survey->last_profile = member.profile;
        *member_row(matching, member) = symbol->family;
    }
    return surveys;
}

static void untangle(Matching *matching, const Member *members, guint32 count)
{
    g_autofree guint32 *unit_of_member = g_new(guint32, count);
    g_autoptr(GArray) units = g_array_new(false, false, sizeof(Unit));
    Family family = {members, count, unit_of_member, units, false};
    family_gather_units(matching, &family);
    family_pair_units(matching, &family);
    for (guint32 i = 0; i < count; i++)
        *member_row(matching, members[i]) = family_unit(&family, unit_of_member[i])->row;
}

void match_families(Matching *matching, guint32 family_count)
{
    g_autofree Survey *surveys = survey_families(matching, family_count);
    guint32 tangled_count = 0;
    for (Survey *survey = surveys; survey != surveys + family_count; survey++) {
        Row row = {.leader = survey->first};
        survey->next_member = tangled_count;
        if (survey->is_tangled)
            tangled_count += survey->member_count;
        else
            survey->row = g_array_append_val(matching->rows, row)->len - 1;
    }

    g_autofree Member *members = g_new(Member, tangled_count + 1);
    for (Member member = {}; member_exists(matching, &member); member.function++) {
        Survey *survey = &surveys[*member_row(matching, member)];
        *member_row(matching, member) = survey->row;
        if (survey->is_tangled)
            members[survey->next_member++] = member;
    }
    for (const Survey *survey = surveys; survey != surveys + family_count; survey++) {
        if (survey->is_tangled)
            untangle(matching, members + survey->next_member - survey->member_count, survey->member_count);
    }
}
