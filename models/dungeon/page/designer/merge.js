/* Joining two sets of changes to a drawing, room by room or entity by entity. */

/** @typedef {Map<string, any>} Parts What can change apart from the rest, by a key that ends in its name. */

/** @type {(document: any) => Parts} */
function partsOf(document) {
    const parts = new Map();
    /** @type {(key: string, value: unknown) => unknown} */
    const add = (key, value) => parts.has(key) ? add(`+${key}`, value) : value === undefined || parts.set(key, value);
    if (Array.isArray(document)) {
        document.forEach(row => add(`entity:${row.name}`, row));
        return parts;
    }
    const {rooms, links, ...rest} = document;
    Object.entries(rest).forEach(([key, value]) => add(`key:${key}`, value));
    for (const {cell, ...room} of rooms) {
        add(`room:${room.name}`, room);
        add(`cell:${room.name}`, cell);
    }
    links.forEach((/** @type {any} */ link) => add(`link:${link.from.room} ${link.from.at} to ${link.to.room} ${link.to.at}`, link));
    return parts;
}

/** @param {string} key */
const nameOf = key => key.slice(key.indexOf(":") + 1);

/** @type {(parts: Parts, isTable: boolean) => any} */
function wholeOf(parts, isTable) {
    /** @param {string} kind */
    const all = kind => [...parts].filter(([key]) => key.replace(/^\++/, "").startsWith(kind));
    return isTable ? [...parts.values()] : {...Object.fromEntries(all("key:").map(([key, value]) => [nameOf(key), value])),
        rooms: all("room:").map(([, room]) => ({...room, cell: parts.get(`cell:${room.name}`)})), links: all("link:").map(([, link]) => link)};
}

/** @type {(value: unknown) => string} The same whatever the order of keys, and for a number and its text. */
const textOf = value => JSON.stringify(value, (_, part) => part && typeof part === "object" && !Array.isArray(part)
    ? Object.entries(part).filter(([, inner]) => inner !== undefined && inner !== "").sort() : typeof part === "number" ? String(part) : part);

/** @type {(before: Parts, after: Parts) => string[]} */
const changedKeys = (before, after) => [...new Set([...before.keys(), ...after.keys()])].filter(key => textOf(before.get(key)) !== textOf(after.get(key)));

/**
 * Takes what another has changed into a document. Reading a file tidies it, so each side has its own `before`.
 * @typedef {(ours: any, prefersOurs: boolean) => {document: any, conflicts: string[]}} Merge
 * @type {(ourBefore: any, theirBefore: any, theirs: any) => Merge}
 */
export function merger(ourBefore, theirBefore, theirs) {
    const base = partsOf(ourBefore), taken = partsOf(theirs), keys = changedKeys(partsOf(theirBefore), taken);
    return (ours, prefersOurs) => {
        const parts = partsOf(ours);
        const clashes = keys.filter(key => [base, taken].every(other => textOf(other.get(key)) !== textOf(parts.get(key))));
        for (const key of keys.filter(each => !prefersOurs || !clashes.includes(each))) {
            if (taken.has(key))
                parts.set(key, taken.get(key));
            else
                parts.delete(key);
        }
        return {document: wholeOf(parts, Array.isArray(ours)), conflicts: [...new Set(clashes.map(nameOf))]};
    };
}

/** @type {(a: any, b: any) => string[]} The names of what differs. */
export const differences = (a, b) => [...new Set(changedKeys(partsOf(a), partsOf(b)).map(nameOf))];
