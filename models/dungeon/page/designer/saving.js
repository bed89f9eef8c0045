/* Saves each edit as it happens, and never over what someone else has written. */

import {ask, commit, on, store} from "models/dungeon/page/designer/store.js";
import {fill, h} from "shared/dom.js";
import {button, toast} from "shared/widgets.js";

export const saveStatus = h("span", {class: "chip", id: "saved", role: "status"});
export const warning = h("div", {class: "warning row", role: "alert", hidden: true});

/* The document that the file holds, or that needs no file yet. Writes to it take turns. */
const file = {document: null, revision: "", isInConflict: false};
let queue = Promise.resolve();

/** @type {(text: string, tone?: string) => void} */
function show(text, tone = "") {
    saveStatus.className = `chip ${tone}`;
    saveStatus.textContent = text;
}

/** @type {(text: string, ...choices: HTMLElement[]) => void} */
function warn(text, ...choices) {
    fill(warning, h("span", "grow", text), choices);
    warning.hidden = false;
}

async function takeTheirs() {
    const {document, revision} = await ask("open", {name: store.opened.source, resume: true});
    Object.assign(file, {document, revision, isInConflict: false});
    warning.hidden = true;
    commit("Load from the disk", document);
    show("Saved", "positive");
}

/** @param {Error & {status?: number}} error */
function explain(error) {
    show("Not saved", "negative");
    file.isInConflict = error.status === 409;
    if (!file.isInConflict)
        return toast(error);
    warn(`${store.opened.file} was changed by another tab or program, so your edits are not being saved.`,
        button("Load that version", () => takeTheirs().catch(toast)), button("Overwrite it", () => save(true)));
}

const isSaved = () => JSON.stringify(file.document) === JSON.stringify(store.document);

/** @param {boolean} overwrite */
async function write(overwrite) {
    const {document} = store;
    if (!overwrite && file.isInConflict)
        return;
    if (overwrite || !file.revision || !isSaved()) {
        const revision = await ask("save", {document, revision: file.revision, overwrite});
        warning.hidden = warning.hidden || overwrite;
        Object.assign(file, {document, revision, isInConflict: false});
    }
    if (isSaved())
        show("Saved", "positive");
}

/** Resolves to whether the file now holds the drawing. */
export async function save(overwrite = false) {
    if (overwrite || !file.isInConflict)
        show("Saving");
    await (queue = queue.then(() => write(overwrite)).catch(explain));
    return isSaved() && Boolean(file.revision) && !file.isInConflict;
}

function watchOtherTabs() {
    const channel = new BroadcastChannel(store.opened.file);
    channel.onmessage = ({data}) => {
        if (data === "hello")
            channel.postMessage("here");
        if (!file.isInConflict) {
            warn(`${store.opened.file} is also open in another tab.`, button("Dismiss", () => {
                warning.hidden = true;
            }));
        }
    };
    channel.postMessage("hello");
}

export function startSaving() {
    Object.assign(file, {document: store.document, revision: store.opened.revision});
    show(store.opened.revision ? "Saved" : "No edits yet");
    on(["document"], () => save());
    watchOtherTabs();
    addEventListener("beforeunload", event => isSaved() || event.preventDefault());
}
