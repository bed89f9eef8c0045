/* Any table may be a sheet of a workbook. */
#include "tests/support/farm.h"

FarmSuite(workbook);

static void make_workbook(const char *python)
{
    write_file(
        "make.py",
        text_of("import datetime, openpyxl\nbook = openpyxl.Workbook()\nsheet = book.active\n"
                "sheet.title = 'Fights'\n%s\nbook.save('game.xlsx')\n",
                python));
    shell_ok("\"$PLAYFARM_PYTHON\" make.py");
    write_file(
        "job.yaml",
        "model: combat\nruns: 4\nsweep: {case: {table: 'game.xlsx#fights'}}\nmeasures: [wipe]\n");
}

static const char *exported(void)
{
    return shell_ok("playfarm run -q job.yaml && playfarm export job.h5");
}

Test(workbook, titles_and_merged_cells_read_as_the_clean_table)
{
    make_workbook(
        "for row in [['Fights of 2026'], [], ['name', 'Setup', None, None, 'note.zone'],\n"
        "  [None, 'enemies.brute', 'enemies.sniper', 'heroes.knight.condition'],\n"
        "  ['a, \"b\"', 2, None, 0.1 + 0.2, 'cave'], ['Later on'], ['c\\nd', 1, 3, '1/4'], ['e', "
        "0, 1, 0.125, 'top']]:\n"
        "    sheet.append(row)\n"
        "for area in 'A1:E1 A3:A4 B3:D3 E3:E4 B5:C5 A6:E6 E5:E7'.split():\n"
        "    sheet.merge_cells(area) if area != 'A6:E6' else sheet.merge_cells('A6:D6')\n"
        "book.create_sheet('Notes')['A1'] = 'unused'");
    const char *from_workbook = exported();
    assert_same_bytes_on_workers("job.yaml");
    write_file("t.csv", "name,enemies.brute,enemies.sniper,heroes.knight.condition,note.zone\n"
                        "\"a, \"\"b\"\"\",2,2,0.3,cave\nc d,1,3,0.25,cave\ne,0,1,0.125,top\n");
    shell_ok("playfarm replay one.h5 --cell case=e && sed -i 's/game.xlsx#fights/t.csv/' job.yaml");
    cr_assert_str_eq(from_workbook, exported());
}

Test(workbook, a_formula_gives_its_saved_value)
{
    make_workbook("sheet.append(['enemies.brute'])\nsheet.append(['=1+2'])");
    assert_refused("playfarm check job.yaml",
                   "game.xlsx#Fights, cell A2: this formula was saved without its value");
    write_file(
        "save.py",
        "import re, zipfile\nold = zipfile.ZipFile('game.xlsx')\nparts = {n: old.read(n) for n in "
        "old.namelist()}\n"
        "with zipfile.ZipFile('game.xlsx', 'w') as new:\n    for name, data in parts.items():\n"
        "        new.writestr(name, re.sub(b'</f>.*?</c>', b'</f><v>3</v></c>', data))\n");
    shell_ok("\"$PLAYFARM_PYTHON\" save.py");
    assert_contains(exported(), "\n1,3,");

    /* XlsxWriter, and so pandas, saves 0 for a formula. */
    assert_refused(
        "sed -i 's/<v>3/<v>0/' save.py; \"$PLAYFARM_PYTHON\" save.py; playfarm check job.yaml",
        "cell A2: this formula was saved without its value");
}

Test(workbook, a_point_beside_decimal_commas_may_mark_thousands)
{
    make_workbook("sheet.append(['enemies.brute', 'heroes.knight.hp', 'heroes.knight.condition'])\n"
                  "sheet.append([1, '1.250', '0,5'])");
    assert_refused("playfarm check job.yaml",
                   "cell B2: column 'heroes.knight.hp': the mark in '1.250'");
}

Test(workbook, mistakes_name_the_sheet_and_the_cell)
{
    make_workbook(
        "sheet.append([None, 'name', 'enemies.brute'])\nsheet.append([None, 'a', 1])\n"
        "sheet.append([None, 'b', datetime.date(2026, 1, 4)])\nbook.create_sheet('Gear')");
    assert_refused(
        "playfarm check job.yaml",
        "game.xlsx#fights, cell C3: column 'enemies.brute' needs a plain number, not '2026-01-04T");
    assert_refused("sed -i s/fights/fihgts/ job.yaml; playfarm check job.yaml",
                   "did you mean 'Fights'?");
    assert_refused("sed -i s/#fihgts// job.yaml; playfarm check job.yaml",
                   "name one of its sheets (Fights, Gear)");
    assert_refused("truncate -s 900 game.xlsx; playfarm check job.yaml",
                   "game.xlsx: this workbook is damaged");
}
