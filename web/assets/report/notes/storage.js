/* Where notes wait for the next visit: in the browser, or with a server in a file beside the result. */

import {isServed, overview} from "report/parts.js";
import {call} from "shared/server.js";

/**
 * @typedef {object} Storage
 * @property {string} place
 * @property {() => Promise<string>} read empty if there are none
 * @property {(before: string, after: string) => Promise<unknown>} write throws unless it holds `before`
 */

const KEY = `playfarm-notes ${overview.id} ${overview.name}`;

/** @type {Storage} */
const BROWSER = {
    place: "this browser",
    read: async () => localStorage.getItem(KEY) ?? "",
    async write(before, after) {
        if (await BROWSER.read() !== before)
            throw new Error("it holds other notes, which were left alone");
        localStorage.setItem(KEY, after);
    },
};

/** @type {Storage} A server has a new port each time, and the browser would keep notes by port. */
const SERVER = {
    place: `${overview.stem}-notes.json`,
    read: async () => (await call("notes")).text(),
    write: (before, after) => call("notes", {before, after}),
};

export const storage = isServed ? SERVER : BROWSER;
