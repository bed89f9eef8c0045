/* The designer: opens the file, and puts the editor for its kind under the top bar. */

import {showExport, showHistory, showKeys, showOpen} from "models/dungeon/page/designer/dialogs.js";
import {dungeonEditor} from "models/dungeon/page/designer/dungeon/editor.js";
import {entityEditor} from "models/dungeon/page/designer/entities.js";
import {startPlaytests} from "models/dungeon/page/designer/playtest/session.js";
import {saveStatus, startSaving, warning} from "models/dungeon/page/designer/saving.js";
import {ask, commit, on, returnTo, store} from "models/dungeon/page/designer/store.js";
import {h, isTyping} from "shared/dom.js";
import {themeButton} from "shared/theme.js";
import {button, toast} from "shared/widgets.js";

/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {HTMLElement | null} tabs
 * @property {Record<string, (event: KeyboardEvent) => unknown>} keys by names such as "w" and "Alt+arrowleft"
 * @property {() => Promise<Blob>} picture
 */

const undo = () => returnTo(store.position - 1), redo = () => returnTo(store.position + 1);

/** @param {Editor} editor */
function topBar(editor) {
    const back = button("Undo", undo, {disabled: true}), forward = button("Redo", redo, {disabled: true});
    on(["document"], () => {
        back.disabled = store.position === 0;
        forward.disabled = store.position === store.versions.length - 1;
    });
    return h("header", "top-bar", h("div", "row", h("h1", {}, store.opened.file), saveStatus), editor.tabs, h("div", "grow"),
        h("div", "row", back, forward, button("History", showHistory), button("Open", () => showOpen().catch(toast)),
            button("Export", () => showExport(editor.picture), {class: "primary"}), button("Keys", showKeys), themeButton()));
}

/** @param {Editor["keys"]} keys */
function listenForKeys(keys) {
    addEventListener("keydown", event => {
        const held = event.ctrlKey || event.metaKey ? (event.shiftKey ? "Ctrl+Shift+" : "Ctrl+") : event.altKey ? "Alt+" : "";
        const action = keys[held + event.key.toLowerCase()];
        const isOnSwitch = event.target instanceof HTMLInputElement && event.target.type === "checkbox" && !event.target.closest("dialog");
        if (action && (isOnSwitch || !isTyping(event))) {
            event.preventDefault();
            action(event);
        }
    });
}

async function start() {
    store.opened = await ask("open", {name: decodeURIComponent(location.hash.slice(1))});
    history.replaceState(null, "", `#${encodeURIComponent(store.opened.source)}`);
    commit(`Open ${store.opened.source}`, store.opened.document);
    document.title = `${store.opened.file} - playfarm design`;
    const editor = store.opened.level ? entityEditor() : dungeonEditor();
    document.body.append(topBar(editor), warning, editor.element);
    listenForKeys({"Ctrl+z": undo, "Ctrl+y": redo, "Ctrl+Shift+z": redo, "?": showKeys, ...editor.keys});
    startSaving();
    startPlaytests();
}

start().catch(error => document.body.append(h("p", "warning", error.message)));
