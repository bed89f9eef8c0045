/* The entity editor on a level of several floors. */
#include "models/dungeon/tools/designer/document.h"
#include "tests/analysis/checks.h"

SandboxSuite(designer_floors);

Test(designer_floors, saved_entities_keep_their_floors_and_links)
{
    write_file("data/System.json", "{\"startMapId\":1,\"startX\":0,\"startY\":0}");
    write_file("data/Tilesets.json", "[null,{\"flags\":[16,0]}]");
    const char *form = "{\"width\":3,\"height\":1,\"tilesetId\":1,\"data\":[1,1,1,0,0,0,0,0,0,0,0,"
                       "0],\"events\":[null%s]}";
    write_file("data/Map002.json", text_of(form, ""));
    write_file("data/Map001.json",
               text_of(form, ",{\"name\":\"Gate\",\"x\":2,\"y\":0,\"pages\":[{\"list\":[{\"code\":"
                             "201,\"parameters\":[0,2,0,0]}]}]}"));
    g_autoptr(PfDesignDocument) design =
        pf_design_document_new(&(PfDesignDocumentChoice){.path = "data/System.json"}, NULL);
    json_auto_t *state = pf_design_document_load(design, false, NULL);
    json_t *rows = json_object_get(state, "document");
    const json_t *corner = json_object_get(
        json_array_get(json_object_get(json_object_get(state, "level"), "floors"), 1), "corner");
    json_array_append_new(rows,
                          json_pack("{s:s,s:f,s:f}", "type", "final_goal", "x",
                                    json_number_value(json_object_get(corner, "x")) + 2.5, "y",
                                    json_number_value(json_object_get(corner, "y")) + 0.5));
    cr_assert(pf_design_document_save(design, rows, NULL));
    assert_contains(read_file(design->file), "final_goal,2.5,0.5,2");
    run_job("r", text_of("model: explore\nruns: 8\nparams: {level: {map: data/System.json, "
                         "map_entities: false, entities: %s}}\n",
                         design->file));
    check_in_python("assert h5py.File('r.h5')['finished'][()] == 1\n");
}
