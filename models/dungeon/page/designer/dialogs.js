/* Opening, exporting, the history and the list of keys. */

import {differences} from "models/dungeon/page/designer/merge.js";
import {choices} from "models/dungeon/page/designer/playtest/session.js";
import {save} from "models/dungeon/page/designer/saving.js";
import {agreesTo, ask, commit, returnTo, store} from "models/dungeon/page/designer/store.js";
import {download, fill, h} from "shared/dom.js";
import {button, field, onceButton, section, select, table, toast} from "shared/widgets.js";

const dialog = h("dialog");

/** @type {import("shared/widgets.js").Options} */
const ANY_FORMATS = [[".yaml", "A job for a large sweep"], [".png", "A picture of this view"]];
/** @type {import("shared/widgets.js").Options} */
const DUNGEON_FORMATS = [[".dungeon", "playfarm dungeon"], [".map", "Eddy 3.0 text"], [".xml", "Later Eddy's XML"],
    [".tmx", "Tiled XML"], [".tmj", "Tiled JSON"]];

const KEYS = [["1 to 6", "Floor, wall, enemy, treasure, boss, door"], ["L, S", "Lock; set the start"],
    ["F", "Fill instead of brush"], ["R", "Turn the stamp"], ["W", "World or room"], ["Alt+arrows", "The room on that side"],
    ["P", "Patterns"], ["N", "New suggestions"], ["Ctrl+Z, Ctrl+Y", "Undo, redo"], ["Delete", "Remove the chosen entity"],
    ["Arrows, Enter", "Pan; use the tool at the centre"], ["Right drag, wheel", "Pan, zoom"]];

/** @type {(title: string, ...content: import("shared/dom.js").Child[]) => void} */
export function showDialog(title, ...content) {
    fill(dialog, h("div", "stack", h("div", "row", h("h2", "grow", title), button("Close", closeDialog, {class: "quiet"})), content));
    document.body.append(dialog);
    if (!dialog.open)
        dialog.showModal();
}

export const closeDialog = () => dialog.close();

export const showKeys = () => showDialog("Keys", table(null, KEYS));

/** @param {import("models/dungeon/page/designer/store.js").Version} version */
async function restore(version) {
    closeDialog();
    if (await agreesTo({...version, replaces: differences(version.document, store.document)}))
        commit(version.label, version.document);
}

export function showHistory() {
    showDialog("History", h("div", "list", store.versions.map(({label}, position) => button(label, () => {
        closeDialog();
        returnTo(position);
    }, {name: `version:${position}`, "aria-pressed": String(position === store.position)})).reverse()),
    store.setAside.length > 0 && section("Set aside", h("div", "list", store.setAside.map(version => button(version.label, () => restore(version))).reverse())));
}

export async function showOpen() {
    const problem = h("p", "problem");
    /** @param {string} path */
    const open = path => ask("open", {name: path}).then(() => {
        location.hash = encodeURIComponent(path);
        location.reload();
    }, error => fill(problem, error.message));
    const name = h("input", {type: "text", name: "path", class: "grow", placeholder: "A file here, or a new NAME.dungeon"});
    /** @type {string[]} */
    const paths = await ask("files");
    showDialog("Open", h("div", "list", paths.sort().map(path => button(path, () => open(path)))),
        h("div", "row", name, button("Open", () => open(name.value), {class: "primary", name: "open"})), problem);
}

/** @type {(name: string, job: boolean, overwrite: boolean) => Promise<void>} */
async function exportFile(name, job, overwrite) {
    if (job && !await save())
        throw new Error("The job plays the saved file, and the drawing could not be saved.");
    const {losses} = await ask("export", {...choices, document: store.document, name, job, overwrite});
    closeDialog();
    toast(job ? `Wrote ${name}. Try: playfarm run ${name} -o sweep.h5`
        : `Wrote ${name}.${losses ? ` That format does not hold ${losses}.` : ""}`);
}

/** @param {() => Promise<Blob>} picture */
export function showExport(picture) {
    const stem = store.opened.source.replace(/^.*\/|\.[^.]*$/g, ""), problem = h("div", "row problem");
    const name = h("input", {type: "text", name: "file", value: `${stem}.yaml`, oninput: () => fill(problem)});
    const format = select("format", [...ANY_FORMATS, ...store.opened.level ? [] : DUNGEON_FORMATS], ".yaml", ending => {
        fill(problem);
        name.value = name.value.replace(/(\.[^./]*)?$/, ending);
    });
    /** @type {(file: string, overwrite: boolean) => Promise<void>} */
    const write = async (file, overwrite) => {
        if (/\.png$/i.test(file)) {
            download(file, await picture());
            return closeDialog();
        }
        await exportFile(file, /\.yaml$/.test(file), overwrite).catch(error => error.status === 409
            ? fill(problem, `${file} exists.`, onceButton("Replace it", () => write(file, true))) : fill(problem, error.message));
    };
    showDialog("Export", field("What", format), field("File", name), problem,
        button("Export", () => write(name.value, false), {class: "primary", name: "export"}));
}
