/* What a note is, how it is read, and how two versions of one become one. */

/**
 * @typedef {object} Note
 * @property {string} id
 * @property {number[]} revisions when this version and those that it descends from were written, in order
 * @property {string} text
 * @property {string} severity
 * @property {string} category
 * @property {string[]} tags
 * @property {{name: string, type: string} | null} entity
 * @property {{x: number, y: number} | null} place in metres
 * @property {number | null} ground tells the levels of one result apart; null for any
 * @property {{index: number, name: string} | null} cell found by its name; the index is where to look first
 */

/** @typedef {{note: Note, isDeleted?: boolean}} Change Making one twice is the same as making it once. */

export const SEVERITIES = ["none", "low", "medium", "high"];
export const CATEGORIES = ["negative", "neutral", "positive"];

const FORMAT = "playfarm-notes", VERSION = 1, MOST_REVISIONS = 100;

/** @type {Note} */
export const BLANK = {id: "", revisions: [0], text: "", severity: "none", category: "neutral", tags: [], entity: null, place: null, ground: null, cell: null};

/** @param {unknown} value */
const isText = value => typeof value === "string";

/** @type {Record<keyof Note, (value: any) => boolean>} */
const CHECKS = {
    id: isText,
    revisions: value => Array.isArray(value) && value.length > 0 && value.every(Number.isFinite),
    text: isText,
    severity: value => SEVERITIES.includes(value),
    category: value => CATEGORIES.includes(value),
    tags: value => Array.isArray(value) && value.every(isText),
    entity: value => value === null || (isText(value?.name) && isText(value.type)),
    place: value => value === null || (Number.isFinite(value?.x) && Number.isFinite(value.y)),
    ground: value => value === null || Number.isInteger(value),
    cell: value => value === null || (Number.isInteger(value?.index) && value.index >= 0 && isText(value.name)),
};

/** @type {(fields: any, name: string) => Note} Throws unless it is sound. It may come without an id. */
export function checked(fields, name) {
    const whole = {id: "", revisions: [0], ...fields};
    return /** @type {Note} */ (Object.fromEntries(Object.entries(CHECKS).map(([key, check]) => {
        if (!check(whole[key]))
            throw new Error(`${name} has no valid "${key}"`);
        return [key, whole[key]];
    })));
}

/** @type {(notes: Note[]) => Note[]} Those without an id get one from their content, the same wherever they are read. */
export function identified(notes) {
    const taken = new Set();
    return notes.map((note, index) => {
        let id = note.id || [...JSON.stringify(note)].reduce((hash, letter) => BigInt.asUintN(64, hash * 1099511628211n + BigInt(letter.charCodeAt(0))), 0n).toString(36);
        while (taken.has(id))
            id += "+";
        taken.add(id);
        return {...note, id, revisions: note.id ? note.revisions : [index - notes.length, 0]};
    });
}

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
    return identified(file.notes.map((/** @type {any} */ note, /** @type {number} */ index) => checked(note, `note ${index + 1}`)));
}

/** @param {Note[]} notes */
export const textOfNotes = notes => `${JSON.stringify({format: FORMAT, version: VERSION, notes}, null, 1)}\n`;

/** @param {Note} note */
const latestOf = ({revisions}) => revisions[revisions.length - 1];

/** @type {(note: Note, other: Note) => boolean} */
const descendsFrom = (note, other) => note.revisions.includes(latestOf(other));

/** @type {(note: Note) => Note} As a new version, or with no id yet as a new note. */
export function revised(note) {
    const now = Math.max(Date.now(), latestOf(note) + 1) + Math.random();
    if (!note.id)
        return {...note, id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), revisions: [now]};
    return {...note, revisions: [note.revisions[0], ...note.revisions.slice(1).slice(-MOST_REVISIONS), now]};
}

/** @type {(held: Note, arriving: Note) => Note} Where each has edits that the other lacks, both texts are kept. */
function combined(held, arriving) {
    if (latestOf(held) === latestOf(arriving))
        return {...arriving, revisions: held.revisions};
    if (descendsFrom(held, arriving))
        return held;
    if (descendsFrom(arriving, held))
        return arriving;
    const [earlier, later] = latestOf(held) < latestOf(arriving) ? [held, arriving] : [arriving, held];
    const revisions = [...new Set([...earlier.revisions, ...later.revisions])].sort((a, b) => a - b);
    return {...later, text: [...earlier.text.split("\n").filter(line => !later.text.includes(line)), later.text].join("\n"),
        tags: [...new Set([...earlier.tags, ...later.tags])], revisions: [...revisions, latestOf(later) + 1]};
}

/** @type {(notes: Note[], changes: Change[]) => Note[]} A deletion spares a note that has been edited since. */
export function changed(notes, changes) {
    const byId = new Map(notes.map(note => [note.id, note]));
    for (const {note, isDeleted} of changes) {
        const held = byId.get(note.id);
        if (!isDeleted)
            byId.set(note.id, held ? combined(held, note) : note);
        else if (held && descendsFrom(note, held))
            byId.delete(note.id);
    }
    return [...byId.values()].sort((a, b) => a.revisions[0] - b.revisions[0]);
}
