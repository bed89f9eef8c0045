/*
 * Whatever can be worked out while a program is written is, by the very steps that would do it
 * later. Nothing is regrouped, so no value differs by even a rounding.
 */
#include "common/formula/program.h"

#include "common/formula/operations.h"

/** Where the steps so far have left a value. Only one in hand has taken any steps. */
typedef struct {
    enum { KNOWN, IN_SLOT, IN_HAND } place;
    int slot;
    double number;
    bool is_test;   /* It is 1 or 0. */
    bool is_finite; /* For certain, although it is no test. */
} Value;

typedef struct {
    PfFormulaStep *next;
    PfFormulaIsFixed *is_fixed; /* Or NULL. */
    PfFormulaRun *run;
    int most_slots;
    bool may_fail;
    Value lets[PF_FORMULA_MAX_LETS];
} Writer;

static double finish(G_GNUC_UNUSED const PfFormulaStep *step, G_GNUC_UNUSED PfFormulaRun *run,
                     G_GNUC_UNUSED double *slots, double x)
{
    return x;
}

static PF_FORMULA_STEP(load_number, step->number);
static PF_FORMULA_STEP(load_slot, slots[step->slot]);
static PF_FORMULA_STEP(store, slots[step->slot] = x);
static PF_FORMULA_STEP(truth, x != 0);

/** The step's index says how many bytes on it lands. */
static double jump(const PfFormulaStep *step, PfFormulaRun *run, double *slots, double x)
{
    step = (const PfFormulaStep *)((const char *)step + step->index);
    return step->evaluate(step, run, slots, x);
}

static double jump_if_false(const PfFormulaStep *step, PfFormulaRun *run, double *slots, double x)
{
    return x == 0 ? jump(step, run, slots, x) : step[1].evaluate(step + 1, run, slots, x);
}

static double jump_if_true(const PfFormulaStep *step, PfFormulaRun *run, double *slots, double x)
{
    return x != 0 ? jump(step, run, slots, x) : step[1].evaluate(step + 1, run, slots, x);
}

static Value write_node(Writer *writer, const PfFormula *node, int slot);

static Value known(double number)
{
    return (Value){KNOWN, .number = number, .is_test = number == 0 || number == 1};
}

static PfFormulaStep *add_step(Writer *writer, PfEvaluate *evaluate, int slot)
{
    if (evaluate == store)
        writer->most_slots = MAX(writer->most_slots, slot + 1);
    *writer->next = (PfFormulaStep){evaluate, .slot = (int16_t)slot};
    return writer->next++;
}

/** Makes @jump_step land on the next step that is written. */
static void land(const Writer *writer, PfFormulaStep *jump_step)
{
    jump_step->index = (int32_t)((char *)writer->next - (char *)jump_step);
}

static Value take_in_hand(Writer *writer, Value value)
{
    if (value.place == KNOWN)
        add_step(writer, load_number, 0)->number = value.number;
    else if (value.place == IN_SLOT)
        add_step(writer, load_slot, value.slot);
    return (Value){IN_HAND, .is_test = value.is_test};
}

static Value put_in_slot(Writer *writer, Value value, int slot)
{
    take_in_hand(writer, value);
    add_step(writer, store, slot);
    return (Value){IN_SLOT, slot, .is_test = value.is_test};
}

/** Takes the node's step now, if it would give the same whenever it was taken. */
static bool work_out(const Writer *writer, const PfFormula *node, const Value *operands, int count,
                     Value *value)
{
    const bool is_name = node->kind == PF_FORMULA_NAME;
    double slots[3] = {0};
    for (int i = 0; i < count; i++) {
        if (operands[i].place != KNOWN)
            return false;
        slots[i] = operands[i].number;
    }
    if (is_name && (writer->is_fixed == NULL || !writer->is_fixed(&node->step, writer->run)))
        return false;
    PfFormulaRun own = {0}, *run = is_name ? writer->run : &own;
    const PfFormulaRun before = *run;
    const PfFormulaStep program[] = {node->step, {.evaluate = finish}};
    *value = known(program->evaluate(program, run, slots, slots[MAX(count, 1) - 1]));
    const bool holds = run->fault == NULL && !own.varies;
    *run = before;
    return holds;
}

static Value write_binary(Writer *writer, const PfFormula *node, int slot)
{
    const PfFormulaOperation *operation = node->operation;
    Value both[2] = {write_node(writer, node->operands[0], slot)}, value;
    const Value left = both[0];
    const int most_slots = writer->most_slots;
    const Value kept = left.place == IN_HAND ? put_in_slot(writer, left, slot) : left;
    const Value right = both[1] = write_node(writer, node->operands[1], slot + 1);
    if (work_out(writer, node, both, 2, &value))
        return value;
    if (left.place == IN_HAND && right.place != IN_HAND) { /* It need not have been put down. */
        writer->next--;
        writer->most_slots = most_slots;
    }
    if (right.place == KNOWN && operation->has_neutral && right.number == operation->neutral)
        return take_in_hand(writer, left);
    writer->may_fail |= operation->may_fail;
    if (right.place != IN_HAND)
        take_in_hand(writer, left);
    if (right.place == KNOWN)
        add_step(writer, operation->before_number, 0)->number = right.number;
    else if (right.place == IN_SLOT)
        add_step(writer, operation->before_slot, right.slot);
    else if (left.place == KNOWN)
        add_step(writer, operation->after_number, 0)->number = left.number;
    else
        add_step(writer, operation->evaluate, kept.slot);
    return (Value){IN_HAND, .is_test = operation->is_test};
}

static Value write_call(Writer *writer, const PfFormula *node, int slot)
{
    PfFormulaStep *start = writer->next;
    Value operands[3], value;
    int count = 0;
    for (; count < 3 && node->operands[count] != NULL; count++) {
        if (count > 0)
            add_step(writer, store, slot + count - 1);
        operands[count] = write_node(writer, node->operands[count], slot + count);
        take_in_hand(writer, operands[count]);
    }
    if (work_out(writer, node, operands, count, &value)) {
        writer->next = start;
        return value;
    }
    writer->may_fail |= node->operation != NULL ? node->operation->may_fail : count > 0;
    *writer->next = node->step;
    writer->next++->slot = (int16_t)slot;
    return (Value){IN_HAND, .is_test = node->operation == &pf_formula_not,
                   .is_finite = node->operation == &pf_formula_die ||
                                node->operation == &pf_formula_plain_dice};
}

/** Leaves a value that is 0 just when that of @node is. */
static Value write_test(Writer *writer, const PfFormula *node, int slot)
{
    if (node->kind != PF_FORMULA_AND && node->kind != PF_FORMULA_OR)
        return write_node(writer, node, slot);
    const bool is_or = node->kind == PF_FORMULA_OR;
    PfFormulaStep *start = writer->next;
    const Value left = write_test(writer, node->operands[0], slot);
    if (left.place == KNOWN)
        return (left.number != 0) == is_or ? left : write_test(writer, node->operands[1], slot);
    take_in_hand(writer, left);
    PfFormulaStep *skip = add_step(writer, is_or ? jump_if_true : jump_if_false, 0);
    const Value right = write_test(writer, node->operands[1], slot);
    if (right.place == KNOWN && (right.number != 0) != is_or) {
        writer->next = skip;
        return (Value){IN_HAND, .is_test = left.is_test};
    }
    if (right.place == KNOWN && node->operands[0]->only_reads) {
        writer->next = start;
        return right;
    }
    take_in_hand(writer, right);
    land(writer, skip);
    return (Value){IN_HAND, .is_test = left.is_test && right.is_test};
}

static Value write_truth(Writer *writer, const PfFormula *node, int slot)
{
    const Value value = write_test(writer, node, slot);
    if (value.place == KNOWN)
        return known(value.number != 0);
    take_in_hand(writer, value);
    if (!value.is_test)
        add_step(writer, truth, 0);
    return (Value){IN_HAND, .is_test = true};
}

static Value write_if(Writer *writer, const PfFormula *node, int slot)
{
    const Value test = write_test(writer, node->operands[0], slot);
    if (test.place == KNOWN)
        return write_node(writer, node->operands[test.number != 0 ? 1 : 2], slot);
    take_in_hand(writer, test);
    PfFormulaStep *to_second = add_step(writer, jump_if_false, 0);
    take_in_hand(writer, write_node(writer, node->operands[1], slot));
    PfFormulaStep *to_end = add_step(writer, jump, 0);
    land(writer, to_second);
    take_in_hand(writer, write_node(writer, node->operands[2], slot));
    land(writer, to_end);
    return (Value){.place = IN_HAND};
}

/** The variable is put back, as a formula that names this one may be using it too. */
static Value write_let(Writer *writer, const PfFormula *node, int slot)
{
    const Value value = write_node(writer, node->operands[0], slot);
    Value *variable = &writer->lets[node->step.index];
    const Value outer = *variable;
    *variable = value.place == IN_HAND ? put_in_slot(writer, value, slot) : value;
    const Value body = write_node(writer, node->operands[1], slot + 1);
    *variable = outer;
    return value.place == IN_HAND ? take_in_hand(writer, body) : body;
}

/** May use the slots from @slot on. */
static Value write_node(Writer *writer, const PfFormula *node, int slot)
{
    switch (node->kind) {
    case PF_FORMULA_NUMBER:
        return known(node->step.number);
    case PF_FORMULA_VARIABLE:
        return writer->lets[node->step.index];
    case PF_FORMULA_LET:
        return write_let(writer, node, slot);
    case PF_FORMULA_IF:
        return write_if(writer, node, slot);
    case PF_FORMULA_AND:
    case PF_FORMULA_OR:
        return write_truth(writer, node, slot);
    default:
        return node->kind == PF_FORMULA_OPERATION && node->operation->before_number != NULL
                   ? write_binary(writer, node, slot)
                   : write_call(writer, node, slot);
    }
}

static Value write_formula(Writer *writer, const PfFormula *formula)
{
    const Value value = write_node(writer, formula, 0);
    take_in_hand(writer, value);
    add_step(writer, finish, 0);
    return value;
}

PfFormulaStep *pf_formula_write_program(const PfFormula *formula)
{
    g_autofree PfFormulaStep *program = g_new(PfFormulaStep, pf_formula_room(formula));
    Writer writer = {.next = program};
    write_formula(&writer, formula);
    return writer.most_slots <= PF_FORMULA_MAX_SLOTS
               ? g_memdup2(program, (size_t)(writer.next - program) * sizeof *program)
               : NULL;
}

PfFormulaRest pf_formula_specialise(const PfFormula *formula, PfFormulaIsFixed *is_fixed,
                                    PfFormulaRun *run, PfFormulaStep *program)
{
    Writer writer = {.next = program, .is_fixed = is_fixed, .run = run};
    const Value value = write_formula(&writer, formula);
    return (PfFormulaRest){value.place == KNOWN ? 0 : (size_t)(writer.next - program),
                           writer.most_slots == 0 && !writer.may_fail &&
                               (value.is_test || value.is_finite)};
}
