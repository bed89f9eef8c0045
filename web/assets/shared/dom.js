/* Making elements. Text always goes in as text, never as markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */

/** @param {(Child | Child[])[]} children */
function present(children) {
    return children.flat().filter(child => child || child === 0)
        .map(child => child instanceof Node ? child : String(child));
}

/**
 * Makes an element. Attributes named on... are listeners; false and null ones are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} attributes or just the classes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    const entries = Object.entries(typeof attributes === "string" ? {class: attributes} : attributes);
    for (const [name, value] of entries) {
        if (typeof value === "function")
            element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
        else if (value || value === 0)
            element.setAttribute(name, value === true ? "" : String(value));
    }
    element.append(...present(children));
    return element;
}

/**
 * Replaces an element's content. The focus stays on the control of the same name.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
    const focused = document.activeElement;
    const name = focused && element.contains(focused) && focused.getAttribute("name");
    element.replaceChildren(...present(children));
    const heir = name && element.querySelector(`[name="${CSS.escape(name)}"]`);
    if (heir instanceof HTMLElement)
        heir.focus({preventScroll: true});
}

/**
 * Whether a key belongs to a dialog or to the control that has the focus, rather than to the page's shortcuts.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
    return document.querySelector("dialog[open]") !== null ||
        (event.target instanceof Element && event.target.closest("input, textarea, select") !== null);
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
    const address = URL.createObjectURL(new Blob([content], {type: "application/octet-stream"}));
    h("a", {href: address, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(address), 60000);
}
