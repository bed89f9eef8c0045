/*
 * Effects. Each is a map whose leading key, such as `damage` or `stun`, says what it is. Those that
 * last are shorthand for applying a status of their own.
 */
#include "models/combat/sim/rules/fields.h"

#include <string.h>

typedef enum {
    DAMAGE,
    HEAL,
    SHIELD,
    STUN,
    SLEEP,
    SLOW,
    BUFF,
    AURA,
    TAUNT,
    VANISH,
    KNOCK_BACK,
    TELEPORT,
    APPLY,
    REMOVE,
    USE,
    SUMMON,
    REVIVE,
    KILL,
    EXTRA_ACTIONS,
    ROLL,
    REDIRECT,
    CANCEL,
    GROUP,
    GAIN,
} Form;

/* The last form is led by the name of a resource. */
static const char *const form_names[] = {
    "damage", "heal",   "shield",        "stun",     "sleep",    "slow",   "buff", "aura",
    "taunt",  "vanish", "knock_back",    "teleport", "apply",    "remove", "use",  "summon",
    "revive", "kill",   "extra_actions", "roll",     "redirect", "cancel", "then", NULL};

static const PfCombatEffectType types[] = {
    PF_EFFECT_DAMAGE,   PF_EFFECT_HEAL,   PF_EFFECT_APPLY,         PF_EFFECT_APPLY,
    PF_EFFECT_APPLY,    PF_EFFECT_APPLY,  PF_EFFECT_APPLY,         PF_EFFECT_APPLY,
    PF_EFFECT_TAUNT,    PF_EFFECT_VANISH, PF_EFFECT_KNOCK_BACK,    PF_EFFECT_TELEPORT,
    PF_EFFECT_APPLY,    PF_EFFECT_REMOVE, PF_EFFECT_USE,           PF_EFFECT_SUMMON,
    PF_EFFECT_REVIVE,   PF_EFFECT_KILL,   PF_EFFECT_EXTRA_ACTIONS, PF_EFFECT_ROLL,
    PF_EFFECT_REDIRECT, PF_EFFECT_CANCEL, PF_EFFECT_GROUP,         PF_EFFECT_GAIN};

#define OF(form) (1U << (form))
#define ANY UINT32_MAX

enum {
    OVER_TIME = OF(DAMAGE) | OF(HEAL),
    MODIFYING = OF(SLOW) | OF(BUFF),
    LED_BY_TIME = MODIFYING | OF(STUN) | OF(SLEEP) | OF(AURA) | OF(TAUNT) | OF(VANISH),
    LED_BY_RECEIVER = OF(KILL) | OF(REDIRECT),
    WITH_AMOUNT = OVER_TIME | OF(SHIELD) | OF(REVIVE) | OF(GAIN),
    ON_USER = OF(VANISH) | OF(TELEPORT) | OF(SUMMON) | OF(EXTRA_ACTIONS) | OF(CANCEL),
    FOR_GOOD_OR_ILL = OF(HEAL) | OF(SHIELD) | OF(BUFF) | OF(AURA) | OF(APPLY) | OF(REMOVE) |
                      OF(REVIVE) | OF(GAIN),
    /* The plain path of blows can do these. */
    PLAIN = OVER_TIME | LED_BY_TIME | OF(KNOCK_BACK) | OF(TELEPORT),
};

static const struct {
    uint32_t forms;
    PfParameterField field;
} numbers[] = {
    {ANY, PF_LENGTH(PfCombatEffect, radius, 0, PF_MAX_TILES, PF_MAX_TILES, "Radius")},
    {ANY, PF_TIME(PfCombatEffect, after, 0, PF_COMBAT_MAX_SECONDS, 0, "Delay")},
    {ANY, PF_REAL(PfCombatEffect, chance, 0, 1, 1, "Chance, for each receiver")},
    {ANY, PF_WHOLE(PfCombatEffect, times, 0, PF_COMBAT_MAX_REPEATS, 1, "How often it happens")},
    {ANY, PF_WHOLE(PfCombatEffect, at_most, 0, PF_COMBAT_MAX_UNITS, PF_COMBAT_MAX_UNITS,
                   "The most receivers")},
    {WITH_AMOUNT, PF_REAL(PfCombatEffect, saved, 0, 1, 0, "Share that a saving throw leaves")},
    {OVER_TIME | OF(SHIELD),
     PF_TIME(PfCombatEffect, lasts, 0, PF_COMBAT_MAX_SECONDS, PF_COMBAT_MAX_SECONDS, "Duration")},
    {OF(APPLY), PF_TIME(PfCombatEffect, lasts, 0, PF_COMBAT_MAX_SECONDS, -1, "Duration")},
    {OF(APPLY), PF_WHOLE(PfCombatEffect, stacks, 0, 1000, 1, "Stacks added")},
    {OF(REMOVE), PF_WHOLE(PfCombatEffect, stacks, 0, 1000, 1000, "Stacks taken off")},
    {OF(TELEPORT), PF_ROW("offset", PfCombatEffect, length, pf_store_length, NUMBER, "cells", -0.5,
                          0.49, 0, "From the cell's centre")},
};

static const struct {
    uint32_t forms;
    const char *key;
} other_keys[] = {
    {~(uint32_t)LED_BY_RECEIVER, "to"},
    {ANY, "around"},
    {ANY, "if"},
    {ANY, "save"},
    {ANY, "else"},
    {OF(DAMAGE), "type"},
    {OVER_TIME, "direct"},
    {OF(TAUNT), "onto"},
    {OF(AURA), "effects"},
    {OVER_TIME | OF(AURA), "every"},
    {OF(SLEEP), "waking"},
    {MODIFYING, "changes"},
    {MODIFYING, "attack_speed"},
    {MODIFYING, "walk_speed"},
    {MODIFYING, "damage_dealt"},
    {MODIFYING, "damage_taken"},
    {MODIFYING, "armour"},
};

/** One effect while it is being read. */
typedef struct {
    PfCombatLoader *loader;
    const PfNode *node, *lead;
    Form form;
    PfCombatEffectOwner owner;
    PfCombatEffect *effect;
} Reading;

static const PfNode *key_of(const Reading *reading, const char *key)
{
    return pf_node_get(reading->node, key);
}

static bool find_lead(Reading *reading)
{
    PfCombatLoader *loader = reading->loader;
    const PfNode *node = reading->node;
    if (node->kind != PF_NODE_MAP || node->n_children == 0)
        return pf_refuse(loader->error, node->place,
                         "expected an effect, such as {damage: 12} or {stun: 1}");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < GAIN; i++)
        g_ptr_array_add(names, (char *)form_names[i]);
    g_ptr_array_extend(names, loader->resources, NULL, NULL);
    for (size_t i = 0; i < node->n_children; i++) {
        const int index = pf_name_index(node->children[i]->key, pf_name_list(names));
        if (index < 0)
            continue;
        reading->lead = node->children[i];
        reading->form = (Form)MIN(index, GAIN);
        reading->effect->type = types[reading->form];
        reading->effect->subject = MAX(index - GAIN, 0);
        return true;
    }
    return pf_refuse_unknown(loader->error, node->place, "effect", node->children[0]->key,
                             pf_name_list(names));
}

static bool read_numbers(const Reading *reading)
{
    PfParameterField fields[G_N_ELEMENTS(numbers) + 1] = {0};
    const char *keys[G_N_ELEMENTS(other_keys) + 2] = {reading->lead->key};
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(numbers); i++)
        if (numbers[i].forms & OF(reading->form))
            fields[count++] = numbers[i].field;
    for (size_t i = 0, count = 1; i < G_N_ELEMENTS(other_keys); i++)
        if (other_keys[i].forms & OF(reading->form))
            keys[count++] = other_keys[i].key;
    return pf_read_fields(reading->loader, reading->node, fields, keys, reading->effect);
}

static bool read_conditions(const Reading *reading)
{
    PfCombatLoader *loader = reading->loader;
    PfCombatEffect *effect = reading->effect;
    const PfNode *saved = key_of(reading, "saved"), *otherwise = key_of(reading, "else");
    const bool may_fail = (key_of(reading, "if") ?: key_of(reading, "chance") ?: key_of(reading, "save")) != NULL;
    effect->is_certain =
        !may_fail && (key_of(reading, "times") ?: key_of(reading, "at_most")) == NULL;
    if (saved != NULL && key_of(reading, "save") == NULL)
        return pf_refuse(loader->error, saved->place,
                         "'saved' needs 'save', a formula for the saving throw");
    if (otherwise != NULL && !may_fail)
        return pf_refuse(loader->error, otherwise->place, "'else' needs 'if', 'chance' or 'save'");
    return pf_read_formula(loader, key_of(reading, "if"), "Whether it happens", PF_FORM_ACTION,
                           &effect->condition) &&
           pf_read_formula(loader, key_of(reading, "save"), "Chance that the receiver saves",
                           PF_FORM_ACTION, &effect->save);
}

static bool read_receiver(const Reading *reading, const PfNode *to)
{
    static const char *const scopes[] = {
        "target",   "self",   "enemies", "allies", "other_allies", "fallen_allies", "downed_allies",
        "everyone", "source", "victim",  NULL};
    PfCombatLoader *loader = reading->loader;
    PfCombatEffect *effect = reading->effect;
    if (to == NULL && reading->owner.has_two_parties && (FOR_GOOD_OR_ILL & OF(reading->form)))
        return pf_refuse(loader->error, reading->node->place,
                         "say whom this is for: 'to: self', or 'to: target' for the other unit");
    const bool is_choice =
        to != NULL &&
        (to->kind == PF_NODE_MAP ||
         (to->text != NULL && strchr(to->text, ' ') != NULL && pf_find_name(to->text, scopes) < 0));
    int32_t scope = is_choice                     ? PF_SCOPE_SELECTED
                    : ON_USER & OF(reading->form) ? PF_SCOPE_SELF
                                                  : PF_SCOPE_TARGET;
    if (is_choice ? !pf_read_selector(loader, to, &effect->selector)
                  : !pf_read_word(loader, to, "receiver", scopes, &scope))
        return false;
    effect->to = (PfCombatScope)scope;
    return true;
}

static bool read_reach(const Reading *reading)
{
    static const char *const whom[] = {"target", "self", NULL};
    PfCombatLoader *loader = reading->loader;
    PfCombatEffect *effect = reading->effect;
    int32_t around = 0, onto = 1;
    if (!read_receiver(reading, LED_BY_RECEIVER & OF(reading->form) ? reading->lead
                                                                    : key_of(reading, "to")) ||
        !pf_read_word(loader, key_of(reading, "around"), "centre", whom, &around) ||
        !pf_read_word(loader, key_of(reading, "onto"), "unit", whom, &onto))
        return false;
    effect->around_self = around == 1;
    effect->onto_target = onto == 0;
    if ((effect->to <= PF_SCOPE_SELF || effect->to > PF_SCOPE_EVERYONE) &&
        (key_of(reading, "radius") ?: key_of(reading, "around") ?: key_of(reading, "at_most")) != NULL)
        return pf_refuse(loader->error, reading->node->place,
                         "an area needs to say whom it reaches; add 'to: enemies' or 'to: allies'");
    return true;
}

static bool read_points(const Reading *reading)
{
    PfCombatLoader *loader = reading->loader;
    PfCombatEffect *effect = reading->effect;
    const bool is_points = reading->form <= SHIELD || reading->form == REVIVE;
    const PfParameterSpec spec = {
        .help = "Points", .min = is_points ? 0 : -PF_MAX_POINTS, .max = PF_MAX_POINTS};
    const PfNode *type = key_of(reading, "type");
    effect->is_direct = reading->owner.is_direct;
    loader->tables->has_healing |= reading->form == HEAL || reading->form == REVIVE;
    if (!is_points && reading->lead->text != NULL && g_str_has_suffix(reading->lead->text, "%") &&
        pf_is_plain_number(reading->lead->text, &(double){0}))
        return pf_refuse(loader->error, reading->lead->place,
                         "say what the percentage is of, as in 10%% * b.max_mana");
    return pf_read_amount(loader, reading->lead, &spec, is_points ? PF_FORM_POINTS : PF_FORM_ACTION,
                          NULL, &effect->amount) &&
           pf_node_flag(key_of(reading, "direct"), &effect->is_direct, loader->error) &&
           (type == NULL ||
            pf_find_damage_type(loader, type->text, type->place, &effect->subject) ||
            pf_blame(loader, type));
}

static bool read_subject(const Reading *reading)
{
    static const char *const places[] = {"beside_target", NULL};
    static const PfParameterField length = PF_LENGTH(PfCombatEffect, length, 0, 64, 0, "Distance");
    PfCombatLoader *loader = reading->loader;
    const PfNode *lead = reading->lead;
    PfCombatEffect *effect = reading->effect;
    bool is_wanted = false;
    switch (reading->form) {
    case KNOCK_BACK:
        return pf_read_field(loader, lead, &length, NULL, effect);
    case TELEPORT:
        return pf_read_word(loader, lead, "place", places, &effect->subject);
    case APPLY:
        return pf_find_status(loader, lead, &effect->subject);
    case REMOVE:
        return pf_find_word(loader, lead->text, lead->place, "status or tag", &effect->subject);
    case USE:
        return pf_find_skill(loader, lead, &effect->subject);
    case SUMMON:
        if (pf_find_entry(loader, "monsters", "monster", lead, &effect->subject) == NULL)
            return false;
        return loader->tables->has_summons = loader->game->types[effect->subject].is_summoned =
                   true;
    case CANCEL:
        return pf_node_flag(lead, &is_wanted, loader->error) &&
               (is_wanted ||
                pf_refuse(loader->error, lead->place, "write 'cancel: true', or remove it"));
    default:
        return true;
    }
}

static bool read_lead(const Reading *reading)
{
    static const PfParameterField lasts =
        PF_TIME(PfCombatEffect, lasts, 0, PF_COMBAT_MAX_SECONDS, 0, "Duration");
    PfCombatLoader *loader = reading->loader;
    const Form form = reading->form;
    if ((form == REDIRECT || form == CANCEL) &&
        (!reading->owner.may_turn_aside || key_of(reading, "after") != NULL))
        return pf_refuse(loader->error, reading->lead->place,
                         "'%s' happens at once, under 'on_targeted' or 'on_ally_targeted'",
                         reading->lead->key);
    if (form == EXTRA_ACTIONS && !loader->tables->takes_turns)
        return pf_refuse(loader->error, reading->lead->place,
                         "'extra_actions' needs 'time: turns'");
    if (LED_BY_TIME & OF(form))
        return pf_read_field(loader, reading->lead, &lasts, NULL, reading->effect);
    return (WITH_AMOUNT | OF(EXTRA_ACTIONS) | OF(ROLL)) & OF(form) ? read_points(reading)
                                                                   : read_subject(reading);
}

static bool read_modifiers(const Reading *reading, PfCombatFeature *feature)
{
    static const PfCombatStat stats[] = {PF_STAT_ATTACK_SPEED, PF_STAT_WALK_SPEED,
                                         PF_STAT_DAMAGE_DEALT, PF_STAT_DAMAGE_TAKEN,
                                         PF_STAT_ARMOUR};
    PfCombatLoader *loader = reading->loader;
    for (size_t i = 0; i < G_N_ELEMENTS(stats); i++) {
        PfParameterField field = {offsetof(PfCombatChange, by), pf_store_number,
                                  pf_stat_rule(loader, stats[i])->spec};
        const PfNode *node = key_of(reading, field.spec.path);
        const bool adds = stats[i] == PF_STAT_ARMOUR;
        if (node == NULL && !(reading->form == SLOW && stats[i] <= PF_STAT_WALK_SPEED && !adds))
            continue;
        field.spec.number = 0.5;
        field.spec.min = adds ? -PF_MAX_POINTS : field.spec.min;
        PfCombatChange *change =
            pf_add_change(loader, feature, stats[i],
                          adds ? PF_OPERATION__ADD : PF_OPERATION__MULTIPLY, reading->node->place);
        if (change == NULL || !pf_read_field(loader, node, &field, NULL, change))
            return false;
    }
    const uint64_t of_others_turns =
        1 << PF_STAT_DAMAGE_TAKEN | 1 << PF_STAT_ARMOUR | 1 << PF_STAT_ATTACK_SPEED;
    const bool is_read = pf_read_changes(loader, key_of(reading, "changes"), feature);
    feature->shapes_turns = (feature->changed & ~of_others_turns) != 0;
    return is_read;
}

static bool read_pulses(const Reading *reading, PfCombatFeature *feature)
{
    static const PfParameterField every =
        PF_TIME(PfCombatFeature, every, 0.001, PF_COMBAT_MAX_SECONDS, 1, "Time between pulses");
    PfCombatLoader *loader = reading->loader;
    if (!pf_read_field(loader, key_of(reading, "every"), &every, NULL, feature))
        return false;
    if (reading->form != AURA)
        return true;
    if (reading->owner.is_in_aura)
        return pf_refuse(loader->error, reading->node->place, "an aura cannot start another aura");
    feature->is_aura = true;
    const PfNode *pulse = pf_node_require(reading->node, "effects", loader->error);
    return pulse != NULL &&
           pf_read_effects(loader, pulse,
                           (PfCombatEffectOwner){reading->owner.name, true, .is_in_aura = true},
                           &feature->each);
}

/** Where the order changes from round to round, the clock cannot tell how many turns have passed.
 */
static PfCombatFeature *add_shorthand(const Reading *reading)
{
    PfCombatLoader *loader = reading->loader;
    const Form form = reading->form;
    PfCombatFeature *feature = pf_add_feature(loader, reading->owner.name, reading->node->place);
    if (feature == NULL || !pf_list_own_words(loader, form_names[form], NULL, &feature->words))
        return NULL;
    g_autofree char *label = g_strdup_printf("%s (%s)", feature->name, form_names[form]);
    pf_label_status(loader, feature, label);
    feature->is_shorthand = true;
    feature->is_shield = form == SHIELD;
    feature->shapes_turns = form == STUN || form == SLEEP;
    feature->flags = form == STUN    ? PF_FORBIDS_ACTING
                     : form == SLEEP ? PF_FORBIDS_ACTING | PF_ENDS_WHEN_HURT | PF_ENDS_WHEN_HEALED
                                     : 0;
    if (loader->tables->order != PF_ORDER_ONCE && !((OVER_TIME | OF(AURA)) & OF(form)))
        feature->counts = feature->ends = PF_AT_TURN_END;
    reading->effect->type = PF_EFFECT_APPLY;
    reading->effect->subject = (int32_t)(feature - loader->tables->features);
    return feature;
}

/** The amount goes to an effect of the status, which is dealt at each pulse. */
static bool read_over_time(const Reading *reading)
{
    PfCombatLoader *loader = reading->loader;
    PfCombatFeature *feature = add_shorthand(reading);
    if (feature == NULL ||
        !PF_RESERVE(loader, effects, 1, "effects", reading->node->place, &feature->each))
        return false;
    Reading pulse = *reading;
    pulse.owner.is_direct = false;
    pulse.effect = &loader->tables->effects[feature->each.first];
    *pulse.effect = (PfCombatEffect){.type = types[reading->form], .is_certain = true};
    if (key_of(reading, "saved") != NULL)
        return pf_refuse(loader->error, reading->node->place,
                         "what lasts is saved against wholly; remove 'saved'");
    return read_points(&pulse) && read_pulses(reading, feature);
}

static bool read_status(const Reading *reading)
{
    static const PfParameterField waking =
        PF_TIME(PfCombatFeature, waking, 0, PF_COMBAT_MAX_ACTION, 0, "From waking to a swing");
    PfCombatLoader *loader = reading->loader;
    if (reading->form == APPLY) {
        PfCombatFeature *named = &loader->tables->features[reading->effect->subject];
        pf_label_status(loader, named, named->name);
        return true;
    }
    PfCombatFeature *feature = add_shorthand(reading);
    if (feature == NULL)
        return false;
    if (reading->form == AURA)
        return read_pulses(reading, feature);
    return MODIFYING & OF(reading->form)
               ? read_modifiers(reading, feature)
               : pf_read_field(loader, key_of(reading, "waking"), &waking, NULL, feature);
}

static bool read_branches(const Reading *reading)
{
    PfCombatEffectOwner inner = reading->owner;
    inner.has_two_parties &= key_of(reading, "to") == NULL;
    inner.may_turn_aside &= key_of(reading, "after") == NULL;
    return pf_read_effects(reading->loader, key_of(reading, "then"), inner,
                           &reading->effect->then) &&
           pf_read_effects(reading->loader, key_of(reading, "else"), inner,
                           &reading->effect->otherwise);
}

static bool read_effect(Reading *reading)
{
    if (!find_lead(reading) || !read_numbers(reading) || !read_conditions(reading) ||
        !read_reach(reading) || !read_branches(reading))
        return false;
    reading->loader->tables->rich_damage |= !(PLAIN & OF(reading->form));
    if ((OVER_TIME & OF(reading->form)) && key_of(reading, "lasts") != NULL)
        return read_over_time(reading);
    if ((OVER_TIME & OF(reading->form)) && key_of(reading, "every") != NULL)
        return pf_refuse(reading->loader->error, reading->node->place,
                         "'every' needs 'lasts', to say for how long");
    return read_lead(reading) && (reading->effect->type != PF_EFFECT_APPLY || read_status(reading));
}

bool pf_read_effects(PfCombatLoader *loader, const PfNode *list, PfCombatEffectOwner owner,
                     PfCombatSpan *effects)
{
    if (list == NULL)
        return true;
    const bool lone = list->kind != PF_NODE_LIST;
    if (!PF_RESERVE(loader, effects, lone ? 1 : list->n_children, "effects", list->place, effects))
        return false;
    for (int32_t i = 0; i < effects->count; i++) {
        Reading reading = {loader, lone ? list : list->children[i], .owner = owner,
                           .effect = &loader->tables->effects[effects->first + i]};
        if (!read_effect(&reading))
            return false;
    }
    return true;
}
