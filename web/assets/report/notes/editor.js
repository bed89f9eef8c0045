/* The dialog that adds, edits or deletes a note. */

import {BLANK, CATEGORIES, revised, SEVERITIES} from "report/notes/note.js";
import {h} from "shared/dom.js";
import {capital, words} from "shared/format.js";
import {button, field, onceButton, segments, showTooltip, toast} from "shared/widgets.js";

/** @typedef {import("report/notes/note.js").Note} Note */

/** @param {Note} note */
export function subjectOf({entity, place, cell}) {
    if (entity)
        return `${entity.name} (${words(entity.type)})`;
    return place ? `The spot at ${Math.round(place.x)}, ${Math.round(place.y)} m` : cell?.name ?? "In general";
}

/** @type {(notebook: import("report/notes/notebook.js").Notebook, note: Note) => void} */
function remove(notebook, note) {
    notebook.make([{note, isDeleted: true}]);
    toast("Deleted the note.", () => notebook.make([{note: revised(note)}]));
}

/**
 * What is typed is kept however the dialog is closed, except by Cancel.
 * @param {import("report/notes/notebook.js").Notebook} notebook
 * @param {Partial<Note>} old one of the notebook's, or the start of a new one
 * @param {Partial<Note>} draft what has been typed so far
 */
export function editNote(notebook, old, draft = old) {
    const note = {...BLANK, ...draft}, opening = JSON.stringify({...BLANK, ...old});
    const text = h("textarea", {name: "text", rows: 4, required: true, autofocus: true}, note.text);
    const tags = h("input", {type: "text", name: "tags", value: note.tags.join(", "), placeholder: "pacing, lighting"});
    /** @type {(key: "severity" | "category", values: string[]) => HTMLElement} */
    const choice = (key, values) => h("div", "field", h("span", {}, capital(key)),
        segments(key, values.map(value => [value, capital(value)]), note[key], value => Object.assign(note, {[key]: value})));
    const typed = () => ({...note, text: text.value,
        tags: tags.value === tags.defaultValue ? note.tags : [...new Set(tags.value.split(",").map(tag => tag.trim()).filter(Boolean))]});
    const isEdited = () => text.value.trim() !== "" && JSON.stringify(typed()) !== opening;
    /** @param {string} how */
    const finish = how => {
        if (!dialog.isConnected)
            return;
        dialog.close();
        dialog.remove();
        if (how === "delete")
            remove(notebook, {...BLANK, ...old});
        else if (how === "cancel" && isEdited())
            toast("Discarded what you typed.", () => editNote(notebook, old, typed()));
        else if (how === "save" || isEdited())
            notebook.make([{note: revised(typed())}]);
        if (how === "escape" && isEdited())
            toast("Kept the note.");
    };
    const save = () => text.reportValidity() && finish("save");
    /** @param {KeyboardEvent} event */
    const onkeydown = event => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target === tags)) {
            event.preventDefault();
            save();
        }
    };
    /** @type {HTMLDialogElement} */
    const dialog = h("dialog", {"aria-label": "Note", onkeydown, onclose: () => finish("escape")}, h("div", "stack",
        h("b", {}, subjectOf(note)),
        field("Note", text), choice("severity", SEVERITIES), choice("category", CATEGORIES), field("Tags, with commas between", tags),
        h("div", "row", note.id && onceButton("Delete", () => finish("delete")), h("span", "grow"),
            button("Cancel", () => finish("cancel")), button("Save", save, {class: "primary", title: "Ctrl+Enter"}))));
    showTooltip(null);
    document.body.append(dialog);
    dialog.showModal();
}
