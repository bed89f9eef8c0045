/* The dialog that adds, edits or deletes a note. */

import {BLANK, CATEGORIES, SEVERITIES} from "report/notes/notebook.js";
import {h} from "shared/dom.js";
import {capital, words} from "shared/format.js";
import {button, field, segments, showTooltip} from "shared/widgets.js";

/** @typedef {import("report/notes/notebook.js").Note} Note */

/** @param {Note} note */
export function subjectOf({entity, place, cell}) {
    if (entity)
        return `${entity.name} (${words(entity.type)})`;
    return place ? `The spot at ${Math.round(place.x)}, ${Math.round(place.y)} m` : cell?.name ?? "In general";
}

/**
 * @param {import("report/notes/notebook.js").Notebook} notebook
 * @param {Partial<Note>} old one of the notebook's, or the start of a new one
 */
export function editNote(notebook, old) {
    const note = {...BLANK, ...old}, exists = notebook.notes.some(other => other === old);
    const text = h("textarea", {name: "text", rows: 4, required: true, autofocus: true}, note.text);
    const tags = h("input", {type: "text", name: "tags", value: note.tags.join(", "), placeholder: "pacing, lighting"});
    /** @type {(key: "severity" | "category", values: string[]) => HTMLElement} */
    const choice = (key, values) => h("div", "field", h("span", {}, capital(key)),
        segments(key, values.map(value => [value, capital(value)]), note[key], value => Object.assign(note, {[key]: value})));
    /** @param {Note | null} outcome */
    const finish = outcome => {
        dialog.close();
        notebook.put(old, outcome);
    };
    const save = () => text.reportValidity() &&
        finish({...note, text: text.value, tags: [...new Set(tags.value.split(",").map(tag => tag.trim()).filter(Boolean))]});
    /** @param {KeyboardEvent} event */
    const onkeydown = event => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target === tags)) {
            event.preventDefault();
            save();
        }
    };
    /** @type {HTMLDialogElement} */
    const dialog = h("dialog", {"aria-label": "Note", onkeydown, onclose: () => dialog.remove()}, h("div", "stack",
        h("b", {}, subjectOf(note)),
        field("Note", text), choice("severity", SEVERITIES), choice("category", CATEGORIES), field("Tags, with commas between", tags),
        h("div", "row", exists && button("Delete", () => finish(null)), h("span", "grow"),
            button("Cancel", () => dialog.close()), button("Save", save, {class: "primary", title: "Ctrl+Enter"}))));
    showTooltip(null);
    document.body.append(dialog);
    dialog.showModal();
}
