/* The workbook that `export` writes, as another program reads it. */
#include "tests/support/farm.h"

FarmSuite(export_workbook);

Test(export_workbook, holds_the_numbers_of_the_other_exports_and_text_as_text)
{
    write_file(
        "job.yaml",
        "model: toy\nsweep:\n  mean: [1, 2, 3.5]\n"
        "  kind: {cases: {'=1+1': {chance: 0}, '<b>&\"é_x0041_': {chance: 1}, '007': {}}}\n");
    write_file("check.py",
               "import json, openpyxl\nfrom openpyxl.utils.escape import unescape\n"
               "book = openpyxl.load_workbook('r.xlsx')\n"
               "assert book.sheetnames == ['Matrix', 'Table', 'Job']\n"
               "assert all(c.data_type != 'f' for sheet in book for row in sheet for c in row)\n"
               "def rows(name):\n    return [[unescape(v) if isinstance(v, str) else v for v in "
               "row] for row in book[name].values]\n"
               "names, *table = rows('Table')\n"
               "assert [dict(zip(names, row)) for row in table] == json.load(open('r.json'))\n"
               "matrix, entries = rows('Matrix'), json.load(open('m.json'))\n"
               "assert sorted(v for row in matrix[3:6] for v in row[1:]) == sorted(e['value'] for "
               "e in entries)\n"
               "assert {'=1+1', '007'} <= {v for row in matrix for v in row}\n"
               "assert [r.type for f in book['Matrix'].conditional_formatting for r in f.rules] == "
               "['colorScale']\n"
               "assert ['model: toy'] in rows('Job')\n");
    shell_ok("set -e; toyfarm run job.yaml -o r.h5; for name in r.xlsx r.xlsx r.json; do playfarm "
             "export r.h5 -o $name; done;"
             "playfarm export r.h5 -x mean -y kind -o m.json; \"$PLAYFARM_PYTHON\" check.py");
    shell_ok("\"$PLAYFARM_PYTHON\" -c 'import openpyxl; "
             "openpyxl.load_workbook(\"r.xlsx\").save(\"r.xlsx\")'");
    assert_refused("playfarm export r.h5 -o r.xlsx", "is not a workbook that playfarm made");
}

Test(export_workbook, a_table_too_long_for_a_sheet_is_refused)
{
    write_file("job.yaml", "model: toy\nruns: 1\nmeasures: [hit]\nsweep: {mean: {from: 1, to: "
                           "1024}, spread: {from: 1, to: 1024}}\n");
    shell_ok("toyfarm run job.yaml");
    assert_refused("playfarm export job.h5 -o a.xlsx", "a sheet holds 1,048,576 rows");
    shell_ok("test ! -e a.xlsx && playfarm export job.h5 -x mean -o a.xlsx");
}
