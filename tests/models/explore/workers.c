/* Explore jobs on separate workers. */
#include "tests/support/farm.h"

FarmSuite(explore_workers);

Test(explore_workers, give_the_same_bytes_as_one_thread)
{
    const char *job =
        text_of("'%s' --runs 40 --set time_limit=60 --sweep behaviour=standard,pathos",
                source_path("examples/explore/vault.yaml"));
    assert_same_bytes_on_workers(job);
}
