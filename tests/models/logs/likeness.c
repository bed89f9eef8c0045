/* Logs against simulations. The logs are those of simulated players whose motives are known. */
#include "tests/analysis/checks.h"

SandboxSuite(logs_likeness);

static void log_players(int count, const char *settings)
{
    shell_ok("playfarm init explore . && sed -i '/^sweep:/,$d' job.yaml");
    shell_ok("playfarm replay job.yaml --runs %d --count %d --seed 7 --log logs/ %s", count, count,
             settings);
    shell_ok("playfarm import logs --level level.txt --set entities=entities.csv --set "
             "'legend.~=obstacle' --set legend.,=dark -o logs.h5");
}

Test(logs_likeness, diff_ranks_cells_by_likeness_beside_the_ceiling)
{
    log_players(30, "--set profile=aggressor");
    shell_ok("echo 'sweep: {profile: [explorer, aggressor, novice]}' >> job.yaml && playfarm run "
             "job.yaml --runs 200 -o r.h5");
    check_in_python(
        "told = json.loads(playfarm('diff logs.h5 r.h5 --json -o where.png'))\n"
        "best, worst = told['cells'][0], told['cells'][-1]\n"
        "assert best['name'] == 'profile = aggressor' and worst['passed'] < best['passed']\n"
        "assert abs(best['passed'] - told['ceiling']['passed']) < 0.1, told\n");
    assert_contains(shell_ok("playfarm diff r.h5 logs.h5"), "30 logged players");
    shell_ok("playfarm import logs -o open.h5");
    assert_refused("playfarm diff open.h5 r.h5", "another level");
}

Test(logs_likeness, tune_recovers_a_planted_motive)
{
    log_players(200, "--set aggression=0.9");
    check_in_python("told = json.loads(playfarm('tune job.yaml --vary aggression=0:1 --match "
                    "logs.h5 --runs 128 --json'))\n"
                    "found = told['parameters'][0]\n"
                    "assert 0.3 < found['low'] <= 0.9 <= found['high'], found\n");
}

Test(logs_likeness, an_entity_is_visited_within_its_own_radius)
{
    write_file("a.txt", "..........\n..........\n..........\n..........\n");
    write_file("e.csv", "name,type,x,y,radius\nwide,collectible,4,3,3.5\nplain,collectible,6,3,\n");
    write_file("p.csv", "player,time,x,y\na,0,0.5,0.5\na,3,9.5,0.5\n");
    shell_ok("playfarm import p.csv --level a.txt --set entities=e.csv -o r.h5");
    check_in_python("assert list(h5py.File('r.h5')['visited'][()].ravel()) == [1, 0]\n");
}
