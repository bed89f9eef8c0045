/* The view in the page's address, as in #tab=Matrix&measure=wipe. Anyone may have typed it. */

/** @typedef {Record<string, string | undefined>} Settings */

/** @returns {Settings} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @type {(settings: Record<string, string | number | undefined>, isNewStep: boolean) => void} Back undoes a step. */
export function writeAddress(settings, isNewStep) {
    const hash = `#${new URLSearchParams(Object.entries(settings).flatMap(([name, value]) => value === undefined ? [] : [[name, String(value)]]))}`;
    // A page inside a notebook has no address of its own.
    if (hash !== location.hash && location.protocol !== "about:")
        history[isNewStep ? "pushState" : "replaceState"](null, "", hash);
}

/** @type {(text: string | undefined, limit: number, otherwise?: number) => number} A whole number below the limit. */
export const indexIn = (text, limit, otherwise = -1) => /^\d+$/.test(text ?? "") && Number(text) < limit ? Number(text) : otherwise;
