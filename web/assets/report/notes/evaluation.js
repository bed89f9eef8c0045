/*
 * The evaluation CSV of PathOS+: an index of comments by severity and type, then the comments.
 * An eighth column, which PathOS+ passes over, holds each note whole.
 */

import {BLANK, checked, identified, revised, SEVERITIES} from "report/notes/note.js";

/** @typedef {import("report/notes/note.js").Note} Note */
/** @typedef {{name: string, type: string, role: string, x: number, y: number}} Entity */

const HEADER = "#, Description, Severity, Category, GameObject, Object ID, Entity Type";
const NO_OBJECT = "No GameObject";
const ROWS = ["None", "Low", "Med", "High"], LEVELS = ["NA", "LOW", "MED", "HIGH"];
const CATEGORIES = new Map([["neutral", "NA"], ["positive", "POS"], ["negative", "NEG"]]);

const LABELS = new Map(Object.entries({
    none: "NONE", optional_goal: "OPTIONAL GOAL", mandatory_goal: "MANDATORY GOAL", final_goal: "COMPLETION GOAL",
    collectible: "ACHIEVEMENT", health_low: "PRESERVATION LOW", health_medium: "PRESERVATION MED",
    health_high: "PRESERVATION HIGH", enemy_low: "LOW ENEMY", enemy_medium: "MED ENEMY", enemy_high: "HIGH ENEMY",
    boss: "BOSS", hazard: "ENVIRONMENT HAZARD", poi: "POI", npc: "NPC POI",
}));

/* PathOS+ knows no other types, so the user's own go by their role. */
const TYPE_OF_ROLE = new Map(Object.entries({
    goal: "optional_goal", item: "collectible", health: "health_low", enemy: "enemy_low", hazard: "hazard", landmark: "poi",
}));

/* An apostrophe keeps a spreadsheet from taking text for a formula, whichever separator it splits at. */
const NEEDS_GUARD = /(^|[;\t])(?=[\s']*[-=+@"])/g, GUARD = /(^|[;\t])'(?=[\s']*[-=+@"])/g;

/** @param {string} text */
const encode = text => text.replace(/,/g, "/").replace(/\r\n|[\r\n]/g, "  ").replace(NEEDS_GUARD, "$1'");

/** @param {string} field */
const decode = field => field.replace(GUARD, "$1").replace(/\//g, ",").replace(/ {2}/g, "\n");

/** @type {(note: Note) => string} Equal for notes that the format cannot tell apart. */
const identityOf = note => [encode(note.text), note.severity, note.category, encode(note.entity?.name ?? "")].join();

/** @type {(notes: Note[], entities: Entity[]) => string} */
export function writeEvaluation(notes, entities) {
    const ids = notes.map(({entity}) => entities.findIndex(({name}) => name === entity?.name));
    const labels = notes.map(({entity}, i) =>
        LABELS.get(entity?.type ?? "") ?? LABELS.get(TYPE_OF_ROLE.get(entities[ids[i]]?.role) ?? "") ?? "NONE");
    const columns = [...new Set(labels)];
    const index = SEVERITIES.map((severity, row) => [ROWS[row], ...columns.map(label => notes.map((note, i) =>
        note.severity === severity && labels[i] === label ? `${labels.indexOf(label) === i ? "" : " "}#${i + 1}` : "").join("")), ""]);
    const comments = notes.map(({text, severity, category, entity}, i) => [i + 1, encode(text), LEVELS[SEVERITIES.indexOf(severity)],
        CATEGORIES.get(category), ...entity ? [encode(entity.name), ids[i] + 1] : [NO_OBJECT, "NA"], labels[i],
        encodeURIComponent(JSON.stringify(notes[i]))]);
    return [["Severity", ...columns, ""], ...index, [], [HEADER, " For playfarm"], ...comments].map(fields => `${fields.join()}\n`).join("");
}

/** @type {(line: string, separator: string) => string[]} PathOS+ never quotes, but a spreadsheet may have. */
function fieldsOf(line, separator) {
    const fields = [...(line + separator).matchAll(new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}]*))${separator}`, "g"))]
        .map(([, quoted, plain]) => quoted?.replace(/""/g, '"') ?? plain);
    while (fields.length > 0 && !fields[fields.length - 1].trim())
        fields.pop();
    return fields;
}

/** @type {(fields: string[], entities: Entity[]) => Note} */
function readComment(fields, entities) {
    if (fields.length !== 7 && !(fields.length === 8 && fields[7].startsWith("%7B")))
        throw new Error(`has ${fields.length} fields instead of 7`);
    const [level, sign, label] = [2, 3, 6].map(column => fields[column].trim().toUpperCase()), name = fields[4].trim();
    const severity = SEVERITIES[LEVELS.indexOf(level)], category = [...CATEGORIES].find(([, code]) => code === sign)?.[0];
    const type = [...LABELS].find(([, known]) => known === label)?.[0];
    if (!severity || !category || !type)
        throw new Error(`has the unknown ${!severity ? `severity "${level}"` : !category ? `category "${sign}"` : `entity type "${label}"`}`);
    const found = entities.find(entity => entity.name === name || encode(entity.name) === name);
    return {...BLANK, text: decode(fields[1]), severity, category, place: found ? {x: found.x, y: found.y} : null,
        entity: name.toLowerCase() === NO_OBJECT.toLowerCase() ? null : {name: found?.name ?? name.replace(GUARD, "$1"), type: found?.type ?? type}};
}

/** @type {(field: string) => Note} */
function wholeNote(field) {
    try {
        return checked(JSON.parse(decodeURIComponent(field.trim())), "");
    } catch {
        throw new Error("has a damaged eighth field; empty it to read the comment without its spot and tags");
    }
}

/** @type {(fields: string[], entities: Entity[]) => Note} What has been edited in the other columns counts. */
function readNote(fields, entities) {
    const comment = readComment(fields, entities);
    if (fields.length === 7)
        return comment;
    const note = wholeNote(fields[7]), {severity, category, entity, place} = comment;
    /** @type {(field: string, written: string) => boolean} A spreadsheet may trim, and take the apostrophe. */
    const isSame = (field, written) => field.replace(GUARD, "$1").trim() === written.replace(GUARD, "$1").trim();
    const edited = {...note, severity, category, ...!isSame(fields[1], encode(note.text)) && {text: fields[1].replace(GUARD, "$1")},
        ...!isSame(fields[4], note.entity ? encode(note.entity.name) : NO_OBJECT) && {entity, place}};
    return JSON.stringify(edited) === JSON.stringify(note) ? note : revised(edited);
}

/** @type {(text: string, entities: Entity[], held: Note[]) => Note[]} Throws unless every comment is sound. */
export function readEvaluation(text, entities, held) {
    const lines = text.split(/\r\n|[\r\n]/), header = /^"?#"?([,;\t])[ "]*description/i;
    const start = lines.findIndex(line => header.test(line)), separator = lines[start]?.match(header)?.[1];
    if (!separator)
        throw new Error(`it is no evaluation of PathOS+, which has the line "${HEADER}"`);
    const notes = lines.flatMap((line, index) => {
        const fields = index > start ? fieldsOf(line, separator) : [];
        try {
            return fields.length > 0 ? readNote(fields, entities) : [];
        } catch (error) {
            throw new Error(`line ${index + 1} ${/** @type {Error} */ (error).message}`);
        }
    });
    /** @type {Map<string, Note[]>} A file that PathOS+ has saved again has lost the ids. */
    const known = new Map();
    held.forEach(note => known.set(identityOf(note), [...known.get(identityOf(note)) || [], note]));
    return identified(notes.map(note => note.id ? note : known.get(identityOf(note))?.shift() ?? note));
}
