/* Saves each edit as it happens, and takes in what other tabs and programs have saved. */

import {differences, merger} from "models/dungeon/page/designer/merge.js";
import {announce, ask, commit, on, store} from "models/dungeon/page/designer/store.js";
import {download, fill, h} from "shared/dom.js";
import {button} from "shared/widgets.js";

/** @typedef {{document: any, revision: string}} Stored What the server reads from the file. */

export const saveStatus = h("span", {class: "chip", id: "saved", role: "status"});
export const warning = h("div", {class: "warning row", role: "alert", hidden: true});

const RETRY_MILLISECONDS = 1000, MOST_SET_ASIDE = 50;

/** @type {{document: any, stored: Stored}} The drawing that the file holds, or that needs no file yet. */
const file = {document: null, stored: {document: null, revision: ""}};
let queue = Promise.resolve(), retry = 0;
/** @type {BroadcastChannel} */
let otherTabs;

const draftKey = () => `playfarm-draft ${store.opened.file}`;
const isSaved = () => JSON.stringify(file.document) === JSON.stringify(store.document);

/** @type {(text: string, tone?: string) => void} */
function show(text, tone = "") {
    saveStatus.className = `chip ${tone}`;
    saveStatus.textContent = text;
}

/** @type {(text: string, ...choices: HTMLElement[]) => void} */
function warn(text, ...choices) {
    show("Not saved", "negative");
    if (warning.hidden || warning.firstChild?.textContent !== text)
        fill(warning, h("span", "grow", text), choices);
    warning.hidden = false;
}

/** JSON is a .dungeon too. */
function rescue() {
    const drawing = store.document, name = store.opened.file.replace(/^.*\//, "");
    if (!Array.isArray(drawing))
        return download(name, JSON.stringify(drawing, null, 1));
    const columns = [...new Set(drawing.flatMap(Object.keys))];
    /** @param {unknown} value */
    const quoted = value => `"${String(value ?? "").replace(/^(?='*[-=+@])(?![-+]?[\d.]+$)/, "'").replace(/"/g, '""')}"`;
    download(name, [columns, ...drawing.map(row => columns.map(column => row[column]))].map(row => `${row.map(quoted).join()}\n`).join(""));
}

/** @type {(stored: Stored, merge: import("models/dungeon/page/designer/merge.js").Merge) => void} Undo then leaves the other's work alone. */
function takeIn(stored, merge) {
    const before = store.document;
    store.versions = store.versions.map(({label, document, replaces = []}) => {
        const merged = merge(document, true);
        return {label, document: merged.document, replaces: [...new Set([...replaces, ...merged.conflicts])]};
    });
    Object.assign(file, {document: merge(file.document, false).document, stored});
    store.document = store.versions[store.position].document;
    const replaces = differences(before, store.document);
    if (replaces.length > 0)
        store.setAside = [...store.setAside, {label: `Before changes from elsewhere to ${replaces.slice(0, 4).join(", ")}`, document: before}].slice(-MOST_SET_ASIDE);
}

/** @type {(document: any) => Promise<boolean>} Two sound drawings may not be sound together. */
const isSound = async document => Array.isArray(document) || ask("inspect", {document}).then(() => true, error => error.status ? false : Promise.reject(error));

/** @type {(choice?: "ours" | "theirs") => Promise<boolean>} False if the user must choose. */
async function catchUp(choice) {
    const {subject, document: theirs, revision} = await ask("open", {name: store.opened.source, resume: true, subject: 0, source: ""});
    const stored = {document: theirs, revision};
    Object.assign(store.opened, {subject});
    if (stored.revision === file.stored.revision || !stored.revision) {
        file.stored.revision = stored.revision;
        return true;
    }
    let merge = merger(file.document, file.stored.document, stored.document);
    const ours = store.document, sound = await isSound(merge(ours, choice !== "theirs").document);
    if (ours !== store.document)
        return catchUp(choice);
    if (!sound)
        merge = (document, prefersOurs) => ({document: prefersOurs ? document : stored.document, conflicts: differences(document, stored.document)});
    const {conflicts, document: yielding} = merge(ours, false);
    if (conflicts.length > 0 && !choice) {
        warn(`Another tab or program has also changed ${conflicts.slice(0, 8).join(", ")}, so your edits are not being saved.`,
            button("Load that version", () => save("theirs")), button("Overwrite it", () => save("ours")));
        return false;
    }
    takeIn(stored, merge);
    if (conflicts.length > 0 && choice === "theirs")
        commit("Load from the disk", yielding);
    else
        Object.assign(store.versions[store.position], {replaces: []});
    announce("document");
    return true;
}

/** @type {(choice?: "ours" | "theirs", looks?: boolean) => Promise<void>} */
async function write(choice, looks) {
    if ((looks || choice || !warning.hidden) && !await catchUp(choice))
        return;
    const {document} = store;
    if (!isSaved() || (!looks && !file.stored.revision)) {
        const stored = await ask("save", {document, revision: file.stored.revision}).catch(error => looks && error.status !== 409 ? Promise.reject(error) : null);
        if (!stored)
            return write(undefined, true);
        Object.assign(file, {document, stored: {document: stored.document, revision: stored.revision}});
        otherTabs.postMessage("saved");
    }
    warning.toggleAttribute("hidden", true);
    if (isSaved()) {
        sessionStorage.removeItem(draftKey());
        show(file.stored.revision ? "Saved" : "No edits yet", file.stored.revision && "positive");
    }
}

/** @param {Error & {status?: number}} error */
function explain(error) {
    const isAway = !error.status || error.status === 403;
    if (!isSaved()) {
        warn(isAway ? "playfarm does not answer. Start it again as before, and your edits will be saved." : `Not saved: ${error.message}`,
            button("Download the drawing", rescue));
    }
    clearTimeout(retry);
    retry = setTimeout(() => enqueue(undefined, true), RETRY_MILLISECONDS);
}

/** @type {typeof write} Writes take turns. A reload in between finds the draft. */
function enqueue(choice, looks) {
    queue = queue.then(() => write(choice, looks)).catch(explain);
    if (!isSaved())
        sessionStorage.setItem(draftKey(), JSON.stringify({file, document: store.document}));
    return queue;
}

/** @param {"ours" | "theirs"} [choice] Resolves to whether the file now holds the drawing. */
export async function save(choice) {
    if (warning.hidden)
        show("Saving");
    await enqueue(choice, false);
    return isSaved() && Boolean(file.stored.revision);
}

export function startSaving() {
    const draft = JSON.parse(sessionStorage.getItem(draftKey()) || "null");
    Object.assign(file, draft?.file || {document: store.document, stored: {document: store.document, revision: store.opened.revision}});
    otherTabs = new BroadcastChannel(store.opened.file);
    otherTabs.onmessage = () => enqueue(undefined, true);
    addEventListener("focus", () => enqueue(undefined, true));
    addEventListener("beforeunload", event => isSaved() || event.preventDefault());
    show(store.opened.revision ? "Saved" : "No edits yet");
    on(["document"], () => save());
    if (draft) {
        store.document = store.versions[0].document = file.document;
        commit("Unsaved edits", draft.document);
    }
}
