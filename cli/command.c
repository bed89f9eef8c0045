#include "cli/command.h"

#include "cli/terminal.h"
#include "common/base/process.h"
#include "common/base/suggest.h"

#include <errno.h>
#include <stdio.h>

enum { HELP_COLUMN = 30 };

static const struct PfModelTools *const *model_tools;

void pf_command_set_tools(const struct PfModelTools *const *tools)
{
    model_tools = tools;
}

static void print_option(const GOptionEntry *option)
{
    int width = option->short_name != 0 ? printf("  -%c, ", option->short_name) : printf("      ");
    width += printf("--%s", option->long_name);
    if (option->arg_description != NULL)
        width += printf(" %s", option->arg_description);
    if (width > HELP_COLUMN - 2) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->description);
}

static void print_help(const PfCommand *command, const char *title)
{
    printf("Usage: %s %s%s[OPTION...]\n\n%s\n\nOptions:\n", title,
           command->operands ? command->operands : "",
           command->operands && *command->operands ? " " : "", command->summary);
    for (size_t i = 0; i < PF_COMMAND_MAX_OPTION_TABLES && command->options[i] != NULL; i++)
        for (const GOptionEntry *option = command->options[i]; option->long_name != NULL; option++)
            print_option(option);
    print_option(&(GOptionEntry){"help", 'h', .description = "Show this help"});
    printf("\nExample:\n  %s\n", command->example);
}

static bool refuse_option(const PfCommand *command, const char *word, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(known, g_strdup("--help"));
    for (size_t i = 0; i < PF_COMMAND_MAX_OPTION_TABLES && command->options[i] != NULL; i++)
        for (const GOptionEntry *option = command->options[i]; option->long_name != NULL; option++)
            g_ptr_array_add(known, g_strconcat("--", option->long_name, NULL));
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    return pf_refuse_unknown(error, PF_NOWHERE, "option", name, pf_name_list(known));
}

static bool takes_value(const PfCommand *command, char letter)
{
    for (size_t i = 0; i < PF_COMMAND_MAX_OPTION_TABLES && command->options[i] != NULL; i++)
        for (const GOptionEntry *option = command->options[i]; option->long_name != NULL; option++)
            if (option->short_name == letter)
                return option->arg != G_OPTION_ARG_NONE;
    return false;
}

/* Copies @arguments with "-j8" as "-j" and "8", which is the only form that GLib reads. */
static char **split_short_options(const PfCommand *command, char **arguments)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **word = arguments; *word != NULL; word++) {
        const char *text = *word;
        if (text[0] == '-' && g_ascii_isalpha(text[1]) && text[2] &&
            takes_value(command, text[1])) {
            g_strv_builder_add(words, (char[]){'-', text[1], '\0'});
            text += 2;
        }
        g_strv_builder_add(words, text);
    }
    return g_strv_builder_end(words);
}

/* Leaves the command's name and its operands in @words. */
static bool parse_options(const PfCommand *command, char ***words, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    for (size_t i = 0; i < PF_COMMAND_MAX_OPTION_TABLES && command->options[i] != NULL; i++)
        g_option_context_add_main_entries(context, command->options[i], NULL);

    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, words, &failure))
        return pf_refuse(error, PF_NOWHERE, "%s", failure->message);
    for (char **word = *words + 1; *word != NULL; word++) {
        if (g_str_equal(*word, "--")) {
            g_free(*word);
            memmove(word, word + 1, (g_strv_length(word + 1) + 1) * sizeof *word);
            break;
        }
        if ((*word)[0] == '-' && (*word)[1] != '\0' && !g_ascii_isdigit((*word)[1]))
            return refuse_option(command, *word, error);
    }
    return true;
}

static bool check_operands(const PfCommand *command, const char *title, char **operands,
                           GError **error)
{
    const unsigned count = g_strv_length(operands);
    if (count < command->min_operands)
        return pf_refuse(error, PF_NOWHERE, "%s needs %s; for example: %s", title,
                         command->operands, command->example);
    if (count > command->max_operands)
        return pf_refuse(error, PF_NOWHERE, "unexpected '%s'; see '%s --help'",
                         operands[command->max_operands], title);
    return true;
}

static bool is_help(const char *word)
{
    return g_str_equal(word, "--help") || g_str_equal(word, "-h");
}

static int report(const GError *error)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", error->message);
    return error->domain == PF_ERROR ? error->code : PF_ERROR_FAILED;
}

static bool flush_output(GError **error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           pf_fail(error, "cannot write to standard output: %s", g_strerror(errno));
}

static bool run(const PfCommand *command, char **operands, GError **error)
{
    if (command->stops_in_order)
        pf_catch_stop_signals();
    return command->run != NULL
               ? command->run(operands, error)
               : command->run_tool(&(PfToolCall){operands, stdout, model_tools}, error);
}

int pf_command_main(const PfCommand *command, const char *program, char **arguments)
{
    g_autofree char *title = g_strjoin(" ", program, command->name, NULL);
    if (command->commands != NULL)
        return pf_command_choose(command->commands, title, command->summary, arguments + 1);
    for (char **word = arguments + 1; *word != NULL; word++) {
        if (is_help(*word)) {
            print_help(command, title);
            return 0;
        }
    }

    pf_log_to_terminal();
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = split_short_options(command, arguments);
    const bool done = parse_options(command, &words, &error) &&
                      check_operands(command, title, words + 1, &error) &&
                      run(command, words + 1, &error) && flush_output(&error);
    return done ? 0 : report(error);
}

static void print_commands(FILE *out, const PfCommand *const *commands, const char *program,
                           const char *about)
{
    fprintf(out, "Usage: %s COMMAND [OPTION...]\n\n%s\n\nCommands:\n", program, about);
    for (const PfCommand *const *command = commands; *command != NULL; command++)
        fprintf(out, "  %-13s%.*s\n", (*command)->name, (int)strcspn((*command)->summary, "\n"),
                (*command)->summary);
    fprintf(out, "\n'%s COMMAND --help' explains a command.\n\nExample:\n  %s\n", program,
            commands[0] == NULL ? program : commands[0]->example);
}

int pf_command_choose(const PfCommand *const *commands, const char *program, const char *about,
                      char **arguments)
{
    if (arguments[0] == NULL || is_help(arguments[0])) {
        print_commands(arguments[0] == NULL ? stderr : stdout, commands, program, about);
        return arguments[0] == NULL ? PF_ERROR_INPUT : 0;
    }

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const PfCommand *const *command = commands; *command != NULL; command++) {
        if (g_str_equal((*command)->name, arguments[0]))
            return pf_command_main(*command, program, arguments);
        g_ptr_array_add(names, (char *)(*command)->name);
    }
    g_autoptr(GError) error = NULL;
    pf_refuse_unknown(&error, PF_NOWHERE, "command", arguments[0], pf_name_list(names));
    return report(error);
}
