#include "models/dungeon/tools/room/text.h"

#include "analysis/table.h"
#include "models/dungeon/tools/room/json.h"

/** Adds the single figures of a score, and the lengths of its lists of patterns. */
static void add_figures(PfTable *table, json_t *figures, const char *prefix)
{
    static const char *const counted[] = {"chambers",          "corridors",   "dead_ends",
                                          "treasure_rooms",    "guard_rooms", "ambushes",
                                          "guarded_treasures", NULL};
    for (void *each = json_object_iter(figures); each != NULL;
         each = json_object_iter_next(figures, each)) {
        const char *key = json_object_iter_key(each);
        const json_t *value = json_object_iter_value(each);
        if (!json_is_number(value) && !g_strv_contains(counted, key))
            continue;
        pf_table_take(table, g_strdelimit(g_strconcat(prefix, key, NULL), "_", ' '));
        pf_table_take(table,
                      g_strdup_printf("%.4g", json_is_array(value) ? (double)json_array_size(value)
                                                                   : json_number_value(value)));
    }
}

void pf_score_print(FILE *out, const PfDungeonScore *score)
{
    json_t *figures = pf_score_json(score);
    if (score->rating.is_feasible)
        pf_say(out, "Feasible, with a fitness of %.3f.", score->rating.fitness);
    for (int i = 0; i < score->n_flaws; i++)
        pf_say(out, "Infeasible: %s.", score->flaws[i].reason);
    fputc('\n', out);
    for (int y = 0; y < score->room.height; y++)
        fprintf(
            out, "  %s   %s\n", pf_room_row(&score->room, y).text,
            json_string_value(json_array_get(json_object_get(figures, "pattern_map"), (size_t)y)));
    fputs("\nLeft: # wall, T treasure, E enemy, D door, B boss.\nRight: A, B ... chambers, - "
          "corridor, / turn, + intersection, . filler.\n\n",
          out);
    g_autoptr(PfTable) table = pf_table_new("lr");
    add_figures(table, figures, "");
    add_figures(table, json_object_get(figures, "dimensions"), "dimension: ");
    pf_table_print(out, table);
    json_decref(figures);
}

void pf_traversal_print(FILE *out, const PfDungeonTraversal *traversal, const PfDungeon *dungeon,
                        const PfRoomOverrides *overrides)
{
    static const char *const headings[] = {
        "room", "size", "steps from the start", "enemies", "treasures", "leniency", "fitness"};
    if (traversal->is_feasible)
        pf_say(out, "Feasible: every tile is within %d steps of the start.",
               traversal->longest_walk);
    if (traversal->reason != NULL)
        pf_say(out, "Infeasible: %s.", traversal->reason);
    g_autoptr(PfTable) table = pf_table_new("llrrrrl");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        pf_table_add(table, headings[i]);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfDungeonRoom *room = pf_dungeon_room(dungeon, i);
        if (room->is_disabled)
            continue;
        if (traversal->rooms[i].has_flaw)
            pf_say(out, "Infeasible: in %s, %s.", room->name, traversal->rooms[i].flaw.reason);
        g_autofree PfDungeonScore *score =
            pf_traversal_score(traversal, dungeon, i, overrides, NULL);
        pf_table_add(table, room->name);
        pf_table_take(table, g_strdup_printf("%d x %d", room->room.width, room->room.height));
        pf_table_take(table, traversal->rooms[i].steps == PF_NOT_REACHED
                                 ? g_strdup("no way")
                                 : g_strdup_printf("%d", traversal->rooms[i].steps));
        pf_table_take(table, g_strdup_printf("%d", score->scorer.structure.enemies));
        pf_table_take(table, g_strdup_printf("%d", score->scorer.structure.treasures));
        pf_table_take(table, g_strdup_printf("%.2f", score->dimensions[PF_ROOM_LENIENCY]));
        pf_table_take(table,
                      score->rating.is_feasible
                          ? g_strdup_printf("%.3f", score->rating.fitness)
                          : g_strdelimit(g_strdup(pf_flaw_names[score->flaws[0].kind]), "_", ' '));
    }
    fputc('\n', out);
    pf_table_print(out, table);
}

void pf_gallery_print(FILE *out, const GArray *panels)
{
    const PfDungeonPanel *all = &g_array_index(panels, PfDungeonPanel, 0);
    const guint per_line = MAX(1, (guint)pf_terminal_width(out) / ((guint)all->room.width + 3));
    for (guint first = 0; first < panels->len; first += per_line) {
        const guint end = MIN(first + per_line, panels->len);
        for (guint i = first; i < end; i++)
            fprintf(out, "%-*u", i + 1 < end ? all->room.width + 3 : 0, i + 1);
        for (int y = 0; y < all->room.height; y++)
            for (guint i = first; i < end; i++)
                fprintf(out, "%s%s", i == first ? "\n" : "   ", pf_room_row(&all[i].room, y).text);
        fputs("\n\n", out);
    }
    for (guint i = 0; i < panels->len; i++)
        fprintf(out, "%u  %s\n", i + 1, all[i].caption);
}
