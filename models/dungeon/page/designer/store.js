/* The drawing and its history. A document is never changed in place: each edit makes a new one. */

import {call} from "shared/server.js";
import {confirmation, toast} from "shared/widgets.js";

/** @typedef {"document" | "view" | "scores" | "playtest" | "savedRooms"} Topic */
/** @typedef {{label: string, document: any, replaces?: string[]}} Version It would replace another's work in those rooms. */

const MAX_VERSIONS = 500;
const TAB = Math.floor(Math.random() * 2 ** 31);
const hub = new EventTarget();

export const store = {
    /** @type {any} What the server said on opening: see models/dungeon/tools/designer/subject.h. */
    opened: {subject: 0},
    /** @type {any} A dungeon, or a map's table of entities. */
    document: null,
    /** @type {Version[]} */
    versions: [],
    /** @type {Version[]} What the drawing was before changes came in from elsewhere. */
    setAside: [],
    position: -1,
};

/** @type {(topics: Topic[], listener: () => unknown) => void} */
export const on = (topics, listener) => topics.forEach(topic => hub.addEventListener(topic, () => listener()));

/** @param {Topic} topic */
export const announce = topic => hub.dispatchEvent(new Event(topic));

/** @param {Version} version */
export const agreesTo = async ({replaces}) => !replaces?.length ||
    confirmation(`That version would replace what another tab or program has done to ${replaces.slice(0, 8).join(", ")}.`, "Replace it");

/** @param {number} position */
export async function returnTo(position) {
    const version = store.versions[position];
    if (!version || (version.replaces?.length && !await agreesTo(version)))
        return;
    const agreed = version.replaces || [];
    store.versions.forEach(other => Object.assign(other, {replaces: other.replaces?.filter(name => !agreed.includes(name))}));
    Object.assign(store, {position, document: store.versions[position].document});
    announce("document");
}

/** @type {(label: string, document: unknown) => void} */
export function commit(label, document) {
    if (JSON.stringify(document) === JSON.stringify(store.document))
        return;
    store.versions = [...store.versions.slice(0, store.position + 1), {label, document}].slice(-MAX_VERSIONS);
    returnTo(store.versions.length - 1);
}

/** @type {(route: string, body?: object, signal?: AbortSignal) => Promise<any>} */
export async function ask(route, body = {}, signal = undefined) {
    return (await call(route, {subject: store.opened.subject, source: store.opened.source, tab: TAB, ...body}, signal)).json();
}

/**
 * Makes a function that asks about the drawing, and drops its previous question.
 * @type {(route: string, take: (answer: any) => void, fail?: (error: Error) => void) => (body: object | null) => void}
 */
export function newest(route, take, fail = toast) {
    let controller = new AbortController();
    return body => {
        controller.abort();
        const {signal} = controller = new AbortController();
        if (body) {
            ask(route, {document: store.document, ...body}, signal).then(
                answer => signal.aborted || answer === null || take(answer),
                error => signal.aborted || fail(error));
        }
    };
}
