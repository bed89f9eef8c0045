/* Light and dark. The page follows the system until the user chooses. */

import {button} from "shared/widgets.js";

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

/** @type {Map<string, string>} */
const known = new Map();

export const isDark = () => root.dataset.theme === "dark";

/**
 * A colour of theme.css, such as "ink".
 * @param {string} name
 */
export function themed(name) {
    const colour = known.get(name) || getComputedStyle(root).getPropertyValue(`--${name}`).trim();
    known.set(name, colour);
    return colour;
}

/** @param {boolean} dark */
function setTheme(dark) {
    root.dataset.theme = dark ? "dark" : "light";
    known.clear();
    dispatchEvent(new Event("themechange"));
}

export const themeButton = () => button("\u25d0", () => setTheme(!isDark()),
    {name: "theme", title: "Light or dark", "aria-label": "Light or dark"});

system.addEventListener("change", () => setTheme(system.matches));
setTheme(system.matches);
