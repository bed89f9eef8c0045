#include "common/result/reader.h"

#include "tests/analysis/checks.h"

SandboxSuite(reader);

Test(reader, reads_any_range_of_cells)
{
    run_small_job();
    g_autoptr(PfResult) result = pf_result_open("small.h5", NULL);
    cr_assert(result->n_axes == 3 && result->n_cells == 24 && result->complete);
    cr_assert_eq(pf_result_width(result, "deaths", "_std"), 3);
    double whole[24 * 3], part[24 * 3];
    cr_assert(pf_result_read(result, "deaths", "", 0, 24, whole, NULL));
    for (size_t first = 0; first < 24; first++) {
        for (size_t count = 1; first + count <= 24; count++) {
            cr_assert(pf_result_read(result, "deaths", "", first, count, part, NULL));
            cr_assert_eq(memcmp(part, whole + 3 * first, 3 * count * sizeof *part), 0);
        }
    }
}

static bool is_one_line(const char *text)
{
    return strchr(text, '\n') == text + strlen(text) - 1;
}

Test(reader, refuses_other_files_in_one_line)
{
    run_small_job();
    check_in_python(
        "import shutil\n"
        "h5py.File('foreign.h5', 'w')['x'] = [1, 2]\n"
        "h5py.File(shutil.copy('small.h5', 'newer.h5'), 'a').attrs['format_version'] = 2\n"
        "del h5py.File(shutil.copy('small.h5', 'holed.h5'), 'a')['difficulty_ci95']\n");
    shell_ok("head -c 5000 small.h5 >short.h5 && : >empty.h5");
    const char *const rows[][2] = {
        {"missing.h5", "No such file"},  {"small.yaml", "is not a result"},
        {"empty.h5", "is not a result"}, {".", "is not a result"},
        {"short.h5", "cut short"},       {"foreign.h5", "not a result of playfarm"},
        {"holed.h5", "is damaged"},      {"newer.h5", "needs a newer playfarm"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Outcome outcome = shell("playfarm show %s", rows[i][0]);
        cr_assert(outcome.status == 2 && is_one_line(outcome.err), "%s", outcome.err);
        assert_contains(outcome.err, rows[i][1]);
    }
}

/* Labels lie in a heap that has no checksum, and HDF5 believes the sizes that it finds there. */
Test(reader, survives_a_damaged_heap)
{
    run_small_job();
    g_autofree char *bytes = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents("small.h5", &bytes, &size, NULL));
    char *heap = memmem(bytes, size, "GCOL", 4);
    cr_assert_not_null(heap);
    heap[16 + 8 + 3] = 0x7f;
    cr_assert(g_file_set_contents("damaged.h5", bytes, (gssize)size, NULL));
    /* Under the address sanitizer, its report of HDF5's bad copy comes before the line. */
    const Outcome outcome = shell("playfarm show damaged.h5");
    cr_assert_eq(outcome.status, 2, "%s", outcome.err);
    assert_contains(outcome.err, "damaged.h5: is damaged");
}

static void flip_a_bit(const char *path, const void *where, size_t length)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(path, &bytes, &size, NULL));
    char *found = memmem(bytes, size, where, length);
    cr_assert_not_null(found);
    for (; found != NULL; found = memmem(found, size - (size_t)(found - bytes), where, length))
        found[3] ^= 1;
    cr_assert(g_file_set_contents("damaged.h5", bytes, (gssize)size, NULL));
}

Test(reader, notices_a_flipped_bit_in_a_number_or_an_input)
{
    write_file("rules.yaml", text_of("extends: thesis-quest # A long remark%40000s\n", "ends"));
    write_file("job.yaml",
               "model: combat\nruns: 1\nparams: {rules: rules.yaml, enemies.brute: 1}\n");
    shell_ok("playfarm run job.yaml --sweep time_limit=100.5,200.5 -o good.h5");
    g_setenv("LSAN_OPTIONS", "detect_leaks=0",
             true); /* HDF5 leaks a header that fails its check. */
    flip_a_bit("good.h5", &(double){100.5}, sizeof(double));
    assert_refused("playfarm export damaged.h5", "damaged.h5: is damaged");
    flip_a_bit("good.h5", "A long remark", strlen("A long remark"));
    assert_refused("playfarm replay damaged.h5 --cell time_limit=100.5", "damaged.h5: is damaged");
}

Test(reader, notices_a_flipped_bit_in_a_label_the_job_or_a_lone_number)
{
    write_file("cases.csv", "name,enemies.brute,note.why\nlevel_17,1,because\nlevel_25,9,\n");
    run_job("good", "model: combat\nruns: 1\nsweep: {c: {table: cases.csv}}\n");
    flip_a_bit("good.h5", "level_17", 8);
    assert_refused("playfarm export damaged.h5", "is damaged: 'c' cannot be read");
    flip_a_bit("good.h5", "because\0", 8);
    assert_refused("playfarm export damaged.h5", "is damaged: 'note_why' cannot be read");
    flip_a_bit("good.h5", "runs: 1", 7);
    assert_refused("playfarm show damaged.h5", "is damaged: 'job' cannot be read");

    run_job("one", "model: combat\nruns: 7\nmeasures: [duration]\nparams: {enemies.brute: 2}\n");
    g_autoptr(PfResult) result = pf_result_open("one.h5", NULL);
    double duration = 0;
    cr_assert(pf_result_read(result, "duration", "", 0, 1, &duration, NULL));
    flip_a_bit("one.h5", &duration, sizeof duration);
    assert_refused("playfarm show damaged.h5", "is damaged: 'duration' cannot be read");
}
