/* Where notes wait for the next visit: in the browser, or with a server in a file beside the result. */

import {changed, checked, parseNotes, textOfNotes} from "report/notes/note.js";
import {isServed, overview} from "report/parts.js";
import {call} from "shared/server.js";

/** @typedef {import("report/notes/note.js").Note} Note */
/** @typedef {import("report/notes/note.js").Change} Change */

/**
 * @typedef {object} Storage
 * @property {string} place
 * @property {(changes: Change[]) => Promise<Note[]>} update makes the changes, and gives all that it then holds
 * @property {(listener: () => void) => void} watch for what other tabs store
 * @property {{read: () => Change[], write: (changes: Change[]) => void}} draft holds unstored changes over a reload
 */

/*
 * A browser has an item for each note, so that tabs cannot overwrite each other's. A page shows
 * those of a result of its name that was in its folder or had its job: a rerun or a move keeps them.
 */
const PREFIX = `playfarm-note ${JSON.stringify(overview.name)} `, HOMES = [document.baseURI.replace(/[?#].*/, "").replace(/[^/]*$/, overview.model), overview.id];

/** @type {(note: Note, homes?: string[]) => void} */
const store = (note, homes = []) => localStorage.setItem(PREFIX + note.id, JSON.stringify({note, homes: [...new Set([...homes, ...HOMES])]}));

/** @type {(key: string) => {note: Note, homes: string[]} | null} */
const itemAt = key => JSON.parse(localStorage.getItem(key) ?? "null");

/** The first release kept all of a job's notes in one item. */
function migrate() {
    const key = `playfarm-notes ${overview.id} ${overview.name}`, text = localStorage.getItem(key);
    (text ? parseNotes(text) : []).forEach(note => store(note));
    localStorage.removeItem(key);
}

/** @type {Storage} */
const BROWSER = {
    place: "this browser",
    async update(changes) {
        migrate();
        for (const change of changes) {
            const item = itemAt(PREFIX + change.note.id), [note] = changed(item ? [item.note] : [], [change]);
            if (note)
                store(note, item?.homes);
            else
                localStorage.removeItem(PREFIX + change.note.id);
        }
        const items = Object.keys(localStorage).flatMap(key => key.startsWith(PREFIX) && itemAt(key) || [])
            .filter(({homes}) => HOMES.some(home => homes.includes(home)));
        items.filter(({homes}) => !HOMES.every(home => homes.includes(home))).forEach(({note, homes}) => store(note, homes));
        return changed(items.map(({note}) => checked(note, "a note")), []);
    },
    watch: listener => addEventListener("storage", listener),
    draft: {read: () => [], write() {}},
};

/** @returns {Storage} */
function serverStorage() {
    const key = `playfarm-notes-draft ${location.pathname}`, otherTabs = new BroadcastChannel(key);
    /** @type {Storage["update"]} The server takes a write only while its file is as it was read. */
    async function update(changes) {
        const before = await (await call("notes")).text(), notes = changed(before ? parseNotes(before) : [], changes);
        if (changes.length === 0)
            return notes;
        if (!await (await call("notes", {before, after: textOfNotes(notes)})).json())
            return update(changes);
        otherTabs.postMessage("stored");
        return notes;
    }
    return {place: `${overview.stem}-notes.json`, update, watch: listener => otherTabs.addEventListener("message", listener),
        draft: {read: () => JSON.parse(sessionStorage.getItem(key) ?? "[]"),
            write: changes => sessionStorage.setItem(key, JSON.stringify(changes.length > 100 ? [] : changes))}};
}

export const storage = isServed ? serverStorage() : BROWSER;
