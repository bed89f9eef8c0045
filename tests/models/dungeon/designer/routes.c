/* The designer's server, as the page calls it. */
#include "tests/support/browser.h"
#include "tests/support/farm.h"
#include "tests/support/sandbox.h"

#include <signal.h>
#include <unistd.h>

BrowserSuite(design_routes);
FarmSuite(design_cluster);

static const char PRELUDE[] =
    "import json, os, random, sys, threading, time, urllib.error, urllib.request\n"
    "def post(route, address=sys.argv[1], headers={}, **body):\n"
    "    request = urllib.request.Request(address + route, json.dumps(body).encode(), headers)\n"
    "    try:\n"
    "        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))\n"
    "        return json.load(opener.open(request))\n"
    "    except urllib.error.HTTPError as error:\n"
    "        return f'{error.code} {error.read().decode()}'\n"
    "opened = post('open')\n"
    "document = opened['document']\n"
    "def play(runs, profiles=['random', 'novice']):\n"
    "    return post('playtest', document=document, profiles=profiles, runs=runs)\n";

/** Runs a Python @script, which must succeed, against the designer at @address. */
static void check_at(const char *address, const char *script)
{
    write_file("check.py", text_of("%s%s", PRELUDE, script));
    shell_ok("\"$PLAYFARM_PYTHON\" check.py %s", address);
}

static void check(const char *arguments, const char *script)
{
    check_at(server_start(text_of("design %s", arguments)), script);
    cr_assert_eq(server_stop(SIGTERM), 0);
}

Test(design_routes, every_route_needs_the_token_and_its_own_origin)
{
    check("", "bare = sys.argv[1].rsplit('/', 2)[0] + '/'\n"
              "for route in 'open files save export saved edit inspect suggest playtest stop "
              "replay'.split():\n"
              "    for how in ({'address': bare}, {'headers': {'Host': 'example.org'}},\n"
              "                {'headers': {'Origin': 'http://example.org'}}):\n"
              "        assert post(route, document=document, **how)[:3] == '403', (route, how)\n"
              "assert post('save', headers={'Content-Length': str(9 << 20)}).startswith('413')\n"
              "assert post('save', subject=7).startswith('400')\n"
              "assert post('save', revision='', document={'rooms': 3}).startswith('400')\n"
              "assert not os.path.exists(opened['file'])\n");
}

Test(design_routes, the_page_reaches_nothing_outside_the_folder)
{
    write_file("outside.dungeon", "rooms:\n  - tiles: [.D., ..., ...]\n");
    shell_ok("mkdir work && ln -s ../outside.dungeon work/link.dungeon && ln -s .. work/up && "
             "ln -s ../outside.dungeon work/pins.dungeon && cp outside.dungeon work/in.dungeon");
    cr_assert_eq(chdir("work"), 0);
    check("", "for name in ('../outside.dungeon', 'link.dungeon', 'up/outside.dungeon',\n"
              "             'up/new.dungeon', os.path.abspath('../outside.dungeon')):\n"
              "    assert 'not in the folder' in post('open', name=name), name\n"
              "    assert 'not in the folder' in post('export', name=name, overwrite=True,\n"
              "                                       document=document), name\n"
              "assert 'not in the folder' in post('saved', list='pins')\n"
              "assert post('files') == ['in.dungeon']\n"
              "assert post('open', name='in.dungeon')['subject'] == 1\n"
              "assert 'profiles' in play(1, [{'table': '../outside.dungeon'}])\n");
    cr_assert_eq(chdir(".."), 0);
    cr_assert_str_eq(read_file("outside.dungeon"), "rooms:\n  - tiles: [.D., ..., ...]\n");
}

Test(design_routes, a_foreign_file_changes_only_on_export)
{
    write_file("room.map", "00500\n00000\n03020\n00000\n00400\n");
    check("room.map", "original = open('room.map').read()\n"
                      "document['rooms'][0]['tiles'][0] = '#####'\n"
                      "first = post('save', document=document, revision='')\n"
                      "assert '#####' in open('room.dungeon').read()\n"
                      "assert post('save', document=document, revision='').startswith('409')\n"
                      "assert post('open')['revision'] == first['revision']\n"
                      "assert post('open')['document'] == document\n"
                      "assert post('export', document=document, name='room.map')[:3] == '409'\n"
                      "assert open('room.map').read() == original\n"
                      "post('export', document=document, name='room.map', overwrite=True)\n"
                      "assert open('room.map').read() != original\n");
}

Test(design_routes, any_edits_leave_a_dungeon_that_reads_back)
{
    check("", "random.seed(1)\n"
              "def pair(low, high):\n"
              "    return [random.choice([0, 10, random.randint(low, high)]) for _ in 'xy']\n"
              "def place():\n"
              "    return {'room': random.choice(document['rooms'])['name'], 'at': pair(-1, 12)}\n"
              "done = set()\n"
              "for action in 'add remove enable disable resize start door connect'.split() * 25:\n"
              "    edited = post('edit', document=document, action=action, size=pair(2, 14),\n"
              "                  cell=[random.randint(-2, 4), random.randint(-1, 3)],\n"
              "                  to=place(), **place())\n"
              "    if isinstance(edited, dict):\n"
              "        document = edited\n"
              "        done.add(action)\n"
              "        assert 'rooms' in post('inspect', document=document), document\n"
              "assert len(done) == 8, done\n"
              "post('save', document=document, revision='')\n"
              "assert post('open')['document'] == document\n");
}

Test(design_routes, doors_respect_locks_links_and_the_start)
{
    check("",
          "def edit(action, **more):\n"
          "    return post('edit', document=document, action=action, **more)\n"
          "link = document['links'][0]\n"
          "assert edit('connect', to=link['to'], **link['from'])[:3] == '400'\n"
          "first = document['rooms'][0]\n"
          "first['locks'] = ['x' + '.' * 10] * 11\n"
          "grown = edit('add', cell=[-1, 0])\n"
          "assert all(row[0] != 'D' for row in grown['rooms'][0]['tiles']), grown\n"
          "document = edit('start', room='a1', at=[4, 4])\n"
          "for seed in range(8):\n"
          "    for offer in post('suggest', document=document, room='a1', count=6, seed=seed):\n"
          "        document['rooms'][0]['tiles'], kept = offer['tiles'], first['tiles']\n"
          "        seen = post('inspect', document=document)\n"
          "        assert offer['tiles'][4][4] != '#' and not seen['problems'], seen\n"
          "        document['rooms'][0]['tiles'] = kept\n");
}

Test(design_routes, a_loop_is_a_wall_that_can_be_passed_on_either_side)
{
    check(
        "",
        "def loops(*tiles):\n"
        "    return post('inspect', document={'rooms': [{'tiles': tiles}]})['rooms'][0]['loops']\n"
        "assert loops('D....', '.#.#.', '.....') == 2\n"
        "assert loops('D....', '.#...', '..#..', '.....') == 1\n"
        "assert loops('D....', '.#...', '..#..') == 0\n");
}

Test(design_routes, every_exported_format_opens_again)
{
    check("",
          "document['rooms'][0]['tiles'][1] = '.##.E..T...'\n"
          "for ending in 'dungeon map xml tmx tmj'.split():\n"
          "    name = f'as-{ending}.{ending}'\n"
          "    assert 'losses' in post('export', document=document, name=name), name\n"
          "    again = post('open', name=name)\n"
          "    assert again['file'] == f'as-{ending}.dungeon'\n"
          "    assert again['document']['rooms'][0]['tiles'] == document['rooms'][0]['tiles']\n"
          "os.mkdir('inner')\n"
          "before = set(os.listdir())\n"
          "odd = {'rooms': [{'name': name, 'tiles': ['D..'] * 3} for name in ('/../../x', 'y')]}\n"
          "post('export', document=odd, name='inner/odd.xml')\n"
          "assert set(os.listdir()) == before\n");
}

Test(design_routes, suggestions_heed_the_wishes)
{
    check("", "def suggest(**settings):\n"
              "    return post('suggest', document=document, room='b2', count=6,\n"
              "                settings={'targets.' + k: v for k, v in settings.items()})\n"
              "def enemies(offers):\n"
              "    return sum(''.join(offer['tiles']).count('E') for offer in offers)\n"
              "assert len({offer['origin'] for offer in suggest()}) == 6\n"
              "many = suggest(enemies_low='0.3', enemies_high='0.4')\n"
              "assert enemies(many) > 3 * enemies(suggest())\n"
              "assert suggest(enemies_low='7').startswith('400')\n");
}

Test(design_routes, a_maps_entities_survive_saving)
{
    shell_ok("cp -r %s/. .", source_path("examples/explore/levels/keep"));
    check("keep.tmx --set level.walls.layer=Collision",
          "document[-1]['name'] = '=1+1, \"x\"'\n"
          "assert len(post('save', document=document, revision='')['revision']) == 64\n"
          "again = post('open')\n"
          "assert len(document) > 5 and again['document'][:-1] == document[:-1]\n"
          "assert again['document'][-1]['name'] == '=1+1, \"x\"'\n"
          "assert again['level']['cells'] == opened['level']['cells']\n"
          "assert len(play(2)['measures']['visited'][0]) == len(document) - 1\n"
          "document[1]['type'] = 'dragon'\n"
          "assert 'dragon' in post('save', document=document, revision=again['revision'])\n");
}

static const char CANCELLING[] =
    "answers = []\n"
    "old = threading.Thread(target=lambda: answers.append(\n"
    "    play(100000, ['random', 'novice', 'explorer', 'completionist'])))\n"
    "old.start()\n"
    "while old.is_alive():\n"
    "    old.join(0.2)\n"
    "    play(1)\n"
    "assert answers == [None], answers\n"
    "json.dump(play(20)['measures'], open('measures.json', 'w'))\n";

Test(design_cluster, playtests_are_cancelled_and_agree_here_and_on_a_service)
{
    check("", CANCELLING);
    shell_ok("mv measures.json here.json");
    start("coordinator.log", "playfarm coordinator --listen 'tcp://127.0.0.1:*' --state state "
                             "--address-file address");
    await("test -s address");
    start("worker.log", "playfarm-worker --connect @address -j1");
    check("--connect @address", CANCELLING);
    cr_assert(same_bytes("here.json", "measures.json"));
    assert_contains(read_file("coordinator.log"), "playtest");
    cr_assert_null(strstr(shell_ok("playfarm status --connect @address"), "playtest"));
}

Test(design_routes, what_cannot_be_opened_is_refused_at_once)
{
    write_file("bad.dungeon", "rooms:\n  - tiles: [.D., .?., ...]\n");
    assert_refused("playfarm design bad.dungeon", "bad.dungeon:2");
    assert_refused("playfarm design absent.tmx", "absent.tmx");
    assert_refused("playfarm design --set speed", "PATH=VALUE");
}
