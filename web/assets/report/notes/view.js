/* The Notes tab: the list with its filters, the table of type by severity, and files. */

import {editNote, subjectOf} from "report/notes/editor.js";
import {readEvaluation, writeEvaluation} from "report/notes/evaluation.js";
import {CATEGORIES, parseNotes, SEVERITIES, textOfNotes} from "report/notes/note.js";
import {storage} from "report/notes/storage.js";
import {overview} from "report/parts.js";
import {download, fill, h} from "shared/dom.js";
import {capital, counted, words} from "shared/format.js";
import {button, filePicker, section, select, table, toast} from "shared/widgets.js";

/** @typedef {import("report/notes/note.js").Note} Note */

const MAX_FILE_BYTES = 5e6;

/** @param {Note} note */
const typeOf = note => note.entity ? words(note.entity.type) : "no entity";

/** @type {(file: File) => Promise<string>} In any encoding that a spreadsheet saves. */
async function textOf(file) {
    if (file.size > MAX_FILE_BYTES)
        throw new Error(`it is larger than ${MAX_FILE_BYTES / 1e6} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
    return text.includes("\ufffd") && /\.csv$/i.test(file.name) ? new TextDecoder("windows-1252").decode(bytes) : text;
}

export class NotesView {
    /** @param {import("report/main.js").Report} report */
    constructor(report) {
        this.report = report;
        this.notebook = report.notebook;
        this.filter = {search: "", severity: "", category: "", tag: ""};
        this.heading = h("h2", "grow");
        this.filters = h("div", "row");
        this.list = h("div", "stack notes");
        this.tally = h("div", "card tally");
        const search = h("input", {type: "search", class: "grow", name: "search", placeholder: "Search", "aria-label": "Search",
            oninput: () => this.narrow({search: search.value.toLowerCase()})});
        this.element = h("div", "sheet stack",
            h("div", "row", this.heading, button("Add a note", () => editNote(this.notebook, {}), {class: "primary"})),
            h("div", "columns",
                h("div", "stack", h("div", "row", search, this.filters), this.list),
                h("div", "stack", this.tally, h("div", "card stack",
                    section("File", h("p", "small soft", `Notes are kept in ${storage.place}. To pass them on, save them and send the file along.`),
                        h("div", "row", button("Save notes", () => download(`${overview.stem}-notes.json`, textOfNotes(this.notebook.notes))),
                            filePicker("Load notes", ".json", file => this.take(file, parseNotes)))),
                    section("PathOS+ evaluation", h("div", "row", button("Export CSV", () => this.exportEvaluation()),
                        filePicker("Import CSV", ".csv", async file => {
                            const entities = await this.entities();
                            this.take(file, text => readEvaluation(text, entities, this.notebook.notes));
                        })))))));
        this.notebook.addEventListener("change", () => this.element.hidden || this.show());
    }

    /** @param {Partial<NotesView["filter"]>} change */
    narrow(change) {
        Object.assign(this.filter, change);
        this.show();
    }

    show() {
        const {notes} = this.notebook, {filter} = this, tags = [...new Set(notes.flatMap(note => note.tags))].sort();
        filter.tag = tags.includes(filter.tag) ? filter.tag : "";
        const shown = notes.filter(note => [note.text, subjectOf(note), ...note.tags].join("\n").toLowerCase().includes(filter.search) &&
            ["", note.severity].includes(filter.severity) && ["", note.category].includes(filter.category) && ["", ...note.tags].includes(filter.tag));
        /** @type {(key: "severity" | "category" | "tag", values: string[]) => HTMLElement} */
        const choice = (key, values) => select(key, [["", `Any ${key}`], ...values], filter[key], value => this.narrow({[key]: value}));
        fill(this.heading, shown.length < notes.length && `${shown.length} of `, counted(notes.length, "note"));
        fill(this.filters, choice("severity", SEVERITIES), choice("category", CATEGORIES), choice("tag", tags));
        fill(this.list, this.notebook.problem && h("p", {class: "card problem", role: "alert"}, this.notebook.problem), shown.map(note => this.cardOf(note)),
            notes.length === 0 && h("p", "card soft", "Click an entity or a spot on the map, a cell of the matrix, or \u201cMake a note\u201d on a finding."));
        this.tally.hidden = shown.length === 0;
        fill(this.tally, section("Entity type by severity", table(["", ...SEVERITIES.map(capital)], [...new Set(shown.map(typeOf))].map(type =>
            [type, ...SEVERITIES.map(severity => shown.filter(note => typeOf(note) === type && note.severity === severity).length || "\u00b7")]))));
    }

    /** @param {Note} note */
    cardOf(note) {
        const pointer = h("span");
        this.pointerTo(note).then(element => fill(pointer, element));
        return h("article", "card stack tight note",
            h("div", "row", h("b", "grow", `${this.notebook.notes.indexOf(note) + 1}. ${subjectOf(note)}`),
                !this.notebook.isKept(note) && h("span", "chip high unkept", "not kept yet"),
                note.severity !== "none" && h("span", `chip ${note.severity}`, note.severity), h("span", `chip ${note.category}`, note.category)),
            h("p", {}, note.text),
            h("div", "row", note.tags.map(tag => h("span", "chip", tag)), h("span", "grow"), pointer,
                button("Edit", () => editNote(this.notebook, note), {class: "quiet", name: `edit ${note.id}`})));
    }

    /** @type {(note: Note) => Promise<HTMLElement | null>} A way to its subject, or word that it is gone. */
    async pointerTo(note) {
        const {report} = this, {mapTab, excerpt} = report, cell = excerpt.cellOf(note);
        /** @param {string} what */
        const gone = what => h("span", "chip medium gone", `${what} is not in this ${excerpt.isWhole ? "result" : "page"}`);
        if (mapTab && (note.place || note.entity)) {
            const focus = await mapTab.find(note);
            return focus ? button("Show", () => report.open(mapTab.name, focus), {class: "quiet"}) : gone(note.entity ? "its entity" : "its map");
        }
        if (note.cell && cell < 0)
            return gone("its cell");
        return note.cell && report.views.has("Matrix") ? button("Show", () => report.open("Matrix", {cell}), {class: "quiet"}) : null;
    }

    async entities() {
        return await this.report.mapTab?.entities() || [];
    }

    /** @type {(file: File, read: (text: string) => Note[]) => Promise<void>} */
    async take(file, read) {
        try {
            const notes = read(await textOf(file)), {added, updated} = this.notebook.merge(notes), same = notes.length - added - updated;
            toast(`Added ${counted(added, "note")} from ${file.name}${updated ? `; ${updated} updated` : ""}${same ? `; ${same} already here` : ""}.`);
        } catch (error) {
            toast(new Error(`${file.name} was refused: ${/** @type {Error} */ (error).message}. Your notes are unchanged.`));
        }
    }

    async exportEvaluation() {
        const {report} = this;
        download(`${overview.stem}-evaluation.csv`, writeEvaluation(this.notebook.notes, await this.entities()));
        if (!report.mapTab)
            return;
        await report.display(report.mapTab.name);
        const picture = report.mapTab.picture();
        await report.display("Notes");
        download(`${overview.stem}-evaluation.png`, await picture);
    }
}
