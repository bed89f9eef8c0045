#include "common/base/process.h"

#include <math.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool quiet_log, stop_requested;
static const PfLogSink *log_sink;

double pf_now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

char *pf_make_printable(char *text)
{
    for (const char *invalid = text; !g_utf8_validate(invalid, -1, &invalid);)
        *(char *)invalid = ' ';
    for (char *letter = text; *letter != '\0'; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';
    return text;
}

void pf_log_set_sink(const PfLogSink *sink)
{
    log_sink = sink;
}

void pf_log_set_quiet(bool quiet)
{
    quiet_log = quiet;
}

static bool is_new(const char *text)
{
    static GMutex mutex;
    static GHashTable *said;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (said == NULL)
        said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return g_hash_table_add(said, g_strdup(text));
}

G_GNUC_PRINTF(2, 0) static void write_line(PfLogKind kind, const char *format, va_list arguments)
{
    if (log_sink == NULL || (kind == PF_LOG_NOTE && quiet_log))
        return;
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    if (kind != PF_LOG_CAUTION || is_new(text))
        log_sink->write(kind, kind <= PF_LOG_WARNING ? pf_make_printable(text) : text);
}

#define DEFINE_LOG_FUNCTION(name, kind)      \
    void name(const char *format, ...)       \
    {                                        \
        va_list arguments;                   \
        va_start(arguments, format);         \
        write_line(kind, format, arguments); \
        va_end(arguments);                   \
    }

DEFINE_LOG_FUNCTION(pf_note, PF_LOG_NOTE)
DEFINE_LOG_FUNCTION(pf_warn, PF_LOG_WARNING)
DEFINE_LOG_FUNCTION(pf_caution, PF_LOG_CAUTION)
DEFINE_LOG_FUNCTION(pf_remark, PF_LOG_REMARK)

void pf_log_progress(double share, const char *text)
{
    if (log_sink != NULL)
        log_sink->progress(share, text);
}

void pf_request_stop(void)
{
    stop_requested = true;
}

bool pf_stop_requested(void)
{
    return stop_requested;
}

/* The number that is word @index of a file. "max", -1 and a missing file all mean no limit. */
static double read_limit(const char *folder, const char *name, unsigned index)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return INFINITY;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    const double limit = index < g_strv_length(words) ? g_ascii_strtod(words[index], NULL) : 0;
    return limit > 0 ? limit : INFINITY;
}

static double cpus_of(const char *group)
{
    return fmin(read_limit(group, "cpu.max", 0) / read_limit(group, "cpu.max", 1),
                read_limit(group, "cpu.cfs_quota_us", 0) /
                    read_limit(group, "cpu.cfs_period_us", 0));
}

static double memory_of(const char *group)
{
    return fmin(read_limit(group, "memory.max", 0), read_limit(group, "memory.limit_in_bytes", 0));
}

/* The least that any control group of this process, or one above it, allows: version 1 or 2. */
static double least_limit(const char *controller, double (*limit_of)(const char *group))
{
    g_autofree char *text = NULL;
    g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    double least = INFINITY;
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) != 3)
            continue;
        g_auto(GStrv) controllers = g_strsplit(fields[1], ",", -1);
        if (controllers[0] != NULL && !g_strv_contains((const char **)controllers, controller))
            continue;
        for (char *end = strchr(fields[2], '\0'); end != NULL; end = strrchr(fields[2], '/')) {
            *end = '\0';
            g_autofree char *group = g_build_filename(
                "/sys/fs/cgroup", controllers[0] != NULL ? controller : "", fields[2], NULL);
            least = fmin(least, limit_of(group));
        }
    }
    return least;
}

unsigned pf_usable_cpus(void)
{
    cpu_set_t allowed;
    const unsigned cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                              ? (unsigned)CPU_COUNT(&allowed)
                              : g_get_num_processors();
    return (unsigned)fmin(cpus, ceil(least_limit("cpu", cpus_of)));
}

uint64_t pf_usable_memory(void)
{
    return (uint64_t)fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
                          least_limit("memory", memory_of));
}

uint64_t pf_resident_memory(void)
{
    const double pages = read_limit("/proc/self", "statm", 1);
    return isinf(pages) ? 0 : (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE);
}
