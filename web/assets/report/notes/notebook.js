/* The user's notes: kept as they change, and saved to or loaded from a file. */

import {storage} from "report/notes/storage.js";
import {toast} from "shared/widgets.js";

/**
 * @typedef {object} Note
 * @property {string} text
 * @property {string} severity
 * @property {string} category
 * @property {string[]} tags
 * @property {{name: string, type: string} | null} entity
 * @property {{x: number, y: number} | null} place in metres
 * @property {number | null} ground tells the levels of one result apart; null for any
 * @property {{index: number, name: string} | null} cell
 */

export const SEVERITIES = ["none", "low", "medium", "high"];
export const CATEGORIES = ["negative", "neutral", "positive"];

const FORMAT = "playfarm-notes", VERSION = 1, MOST_NOTES = 5000;

/** @type {Note} */
export const BLANK = {text: "", severity: "none", category: "neutral", tags: [], entity: null, place: null, ground: null, cell: null};

/** @param {unknown} value */
const isText = value => typeof value === "string";

/** @type {Record<keyof Note, (value: any) => boolean>} */
const CHECKS = {
    text: isText,
    severity: value => SEVERITIES.includes(value),
    category: value => CATEGORIES.includes(value),
    tags: value => Array.isArray(value) && value.every(isText),
    entity: value => value === null || (isText(value?.name) && isText(value.type)),
    place: value => value === null || (Number.isFinite(value?.x) && Number.isFinite(value.y)),
    ground: value => value === null || Number.isInteger(value),
    cell: value => value === null || (Number.isInteger(value?.index) && value.index >= 0 && isText(value.name)),
};

/** @param {string} text */
function parseJson(text) {
    try {
        return JSON.parse(text);
    } catch (error) {
        throw new Error(`it is damaged, or not a file of notes (${/** @type {Error} */ (error).message})`);
    }
}

/** @type {(text: string) => Note[]} Throws unless every note is sound. */
export function parseNotes(text) {
    const file = parseJson(text);
    if (file?.format !== FORMAT || !Array.isArray(file.notes))
        throw new Error("it is not a file of playfarm notes");
    if (file.version !== VERSION)
        throw new Error(`this playfarm reads notes of version ${VERSION} only`);
    return file.notes.map((/** @type {any} */ note, /** @type {number} */ index) =>
        Object.fromEntries(Object.entries(CHECKS).map(([key, check]) => {
            if (!check(note?.[key]))
                throw new Error(`note ${index + 1} has no valid "${key}"`);
            return [key, note[key]];
        })));
}

/** Sends a "change" event after each change. */
export class Notebook extends EventTarget {
    constructor() {
        super();
        /** @type {Note[]} */
        this.notes = [];
        /** What the storage held when it was last understood. Calls to it take turns. */
        this.stored = "";
        this.nUnkept = 0;
        this.queue = Promise.resolve();
        this.recall();
        for (const type of ["storage", "focus"])
            addEventListener(type, () => this.recall());
    }

    /** Takes up what another tab or an earlier visit has stored, unless that would lose a change. */
    recall() {
        this.queue = this.queue.then(async () => {
            const text = await storage.read();
            if (text === this.stored || this.nUnkept > 0)
                return;
            this.notes = text ? parseNotes(text) : [];
            this.stored = text;
            this.dispatchEvent(new Event("change"));
        }).catch(error => toast(new Error(`The notes in ${storage.place} cannot be read: ${error.message}`)));
    }

    toText() {
        return `${JSON.stringify({format: FORMAT, version: VERSION, notes: this.notes}, null, 1)}\n`;
    }

    /** @param {Note[]} notes */
    keep(notes) {
        this.notes = notes;
        this.nUnkept++;
        this.queue = this.queue.then(async () => {
            const text = this.toText(), {nUnkept} = this;
            await storage.write(this.stored, text);
            this.stored = text;
            this.nUnkept -= nUnkept;
        }).catch(error => toast(new Error(`Use \u201cSave notes\u201d before you leave. They cannot be kept in ${storage.place}: ${error.message}`)));
        this.dispatchEvent(new Event("change"));
    }

    /** @type {(old: Partial<Note>, note: Note | null) => void} Replaces, adds or deletes. */
    put(old, note) {
        const notes = [...this.notes], index = notes.findIndex(other => other === old);
        notes.splice(index < 0 ? notes.length : index, 1, ...note ? [note] : []);
        this.keep(notes);
    }

    /** @type {(notes: Note[], identify: (note: Note) => string) => number} Adds those that are not here yet, and counts them. */
    merge(notes, identify) {
        const present = new Set(this.notes.map(identify)), fresh = notes.filter(note => !present.has(identify(note)));
        if (this.notes.length + fresh.length > MOST_NOTES)
            throw new Error(`a report takes at most ${MOST_NOTES} notes`);
        this.keep([...this.notes, ...fresh]);
        return fresh.length;
    }
}
