#include "common/input/sheet.h"

#include "tests/support/sandbox.h"

SandboxSuite(sheet);

/* The names, then each row's first cell as text and its others as numbers; or the error. */
static const char *read_back(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(PfSheet) sheet = pf_sheet_parse(bytes, "t.csv", &error);
    const char *all = "";
    for (size_t c = 0; sheet != NULL && c < pf_sheet_columns(sheet); c++)
        all = text_of("%s%s|", all, pf_sheet_name(sheet, c));
    for (size_t row = 0; sheet != NULL && row < pf_sheet_rows(sheet); row++) {
        all = text_of("%s %s", all, pf_sheet_text(sheet, row, 0));
        double number;
        for (size_t c = 1; error == NULL && c < pf_sheet_columns(sheet); c++)
            if (pf_sheet_number(sheet, row, c, &number, &error))
                all = text_of("%s|%g", all, number);
    }
    return error == NULL ? all : text_of("%s", error->message);
}

Test(sheet, saved_in_any_way_reads_the_same)
{
    const char *const variants[] = {
        "name,hp,speed\n\"ogre, big\",40,1.5\nimp,7,0.25\n",
        "name;hp;speed\r\nogre, big;40;1,5\r\nimp;7;0,25",
        "\xEF\xBB\xBFname\thp\tspeed\nogre, big\t40\t1.5\n\n\t\t\nimp\t7\t0.25\n",
        "sep=;\nname;hp;speed\nogre, big;40;1,5\nimp;7;0,25\n",
        "Monsters, second draft;;;\n;;;\nname;hp;speed;\nogre, big;40;1,5;\nimp;7;0,25;\n",
        "Monsters\n\n,name , hp , speed\r,\"ogre, big\", 40 ,\"1,5\"\r,imp,7,\"0,25\"\r",
        "name|hp|speed\nogre, big|4e1|1.5\nimp|+7|.25\n",
        "Here it is:\n\n```csv\nname;hp;speed\nogre, big;40;1,5\nimp;7;0,25\n```\n",
        "| name | hp | speed |\n|---|--:|:-:|\n| ogre, big | 40 | 1.5 |\n| imp | 7 | 0.25 |\n",
        "name;hp;speed\r\nogre, big;40;1,5\r\nimp;7;0,25\r\n\x1A",
    };
    cr_assert_str_eq(read_back("n;hp\na;\u22122,5\n"), "n|hp| a|-2.5");
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        cr_expect_str_eq(read_back(variants[i]), "name|hp|speed| ogre, big|40|1.5 imp|7|0.25");
    cr_assert_str_eq(read_back("A title\nhp\n1,5\n2,5\n"), "hp| 1,5 2,5");
}

Test(sheet, a_mark_that_could_be_either_needs_evidence)
{
    assert_contains(read_back("n;hp\na;1,250\n"), "t.csv:2: column 'hp': the mark in '1,250'");
    assert_contains(read_back("n;hp\na;1.250\nb;2,5\n"), "t.csv:2: column 'hp': the mark");
    cr_assert_str_eq(read_back("n;hp\na;1,250\nb;2,5\n"), "n|hp| a|1.25 b|2.5");
    cr_assert_str_eq(read_back("n,hp\na,1.250\n"), "n|hp| a|1.25");
}

Test(sheet, faults_name_their_line)
{
    assert_contains(read_back("n,hp\n\"two\nlines\",1\n\nb,x\n"), "t.csv:5: column 'hp' needs");
    assert_contains(read_back("n,hp\na,1\nb,1,5\n"), "t.csv:3: '5' is in column 3");
    assert_contains(read_back("n,hp\na,1\n\"b,2\n"), "t.csv:3: a quote opens");
    assert_contains(read_back("n,hp,HP\na,1,2\n"), "t.csv:1: two columns are called 'HP'");
    assert_contains(read_back("\n\n"), "the table is empty");
}
