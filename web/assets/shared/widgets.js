/* Controls, the tooltip and passing messages. Each control has a name, for tests and for fill(). */

import {fill, h} from "shared/dom.js";

/** @typedef {import("shared/dom.js").Child} Child */
/** @typedef {(string | string[])[]} Options Each is a value, or a value and its label. */

/** @param {Options} options */
const labelled = options => options.map(option => typeof option === "string" ? [option, option] : option);

/** @type {(label: string, onclick: () => unknown, attributes?: Record<string, unknown>) => HTMLButtonElement} */
export const button = (label, onclick, attributes = {}) =>
    h("button", {type: "button", name: label, onclick: () => onclick(), ...attributes}, label);

/** @type {typeof button} For what must not happen twice: whatever takes its place ignores the rest of a double click. */
export const onceButton = (label, onclick, attributes = {}) =>
    button(label, onclick, {...attributes, onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || onclick()});

/** @type {(label: string, ...controls: Child[]) => HTMLElement} */
export const field = (label, ...controls) => h("label", "field", h("span", {}, label), controls);

/** @type {(title: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const section = (title, ...children) => h("section", "stack tight", h("h3", {}, title), ...children);

/** @type {(name: string, options: Options, chosen: string, choose: (value: string) => void) => HTMLSelectElement} */
export function select(name, options, chosen, choose) {
    const list = h("select", {name, "aria-label": name, onchange: () => choose(list.value)},
        labelled(options).map(([value, label]) => new Option(label, value, false, value === chosen)));
    return list;
}

/**
 * A row of buttons of which one is down.
 * @type {(name: string, options: Options, chosen: string, choose: (value: string) => void) => HTMLElement}
 */
export function segments(name, options, chosen, choose) {
    const choices = labelled(options);
    /** @type {HTMLButtonElement[]} */
    const buttons = choices.map(([value, label], pressed) => button(label, () => {
        buttons.forEach((other, index) => other.setAttribute("aria-pressed", String(index === pressed)));
        choose(value);
    }, {name: `${name}:${value}`, "aria-pressed": String(value === chosen)}));
    return h("div", {class: "segments", role: "group", "aria-label": name}, buttons);
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => void) => HTMLElement} */
export function checkbox(label, checked, set) {
    const box = h("input", {type: "checkbox", name: label, checked, onchange: () => set(box.checked)});
    return h("label", "check", box, label);
}

/** @type {(name: string, range: {min?: number, max: number, step?: number | "any"}, value: number, set: (value: number) => void) => HTMLInputElement} */
export function slider(name, range, value, set) {
    const input = h("input", {type: "range", name, "aria-label": name, ...range, value,
        oninput: () => set(input.valueAsNumber)});
    return input;
}

/** @type {(label: string, accept: string, take: (file: File) => void) => HTMLElement} */
export function filePicker(label, accept, take) {
    const input = h("input", {type: "file", accept, hidden: true, onchange() {
        Array.from(input.files || []).forEach(take);
        input.value = "";
    }});
    return h("span", {}, button(label, () => input.click()), input);
}

/** @type {(share: number, colour?: string) => HTMLElement} */
export const meter = (share, colour = "var(--accent)") =>
    h("div", "meter", h("div", {style: `width: ${100 * Math.max(share, 0)}%; --hue: ${colour}`}));

/** @type {(head: string[] | null, rows: Child[][]) => HTMLElement} */
export const table = (head, rows) => h("table", {},
    head && h("tr", {}, head.map(title => h("th", {}, title))),
    rows.map(row => h("tr", {}, row.map(entry => h("td", {}, entry)))));

const tooltip = h("div", {class: "tooltip", role: "status", hidden: true});

/**
 * Shows lines beside a point of the window, the first in bold. No lines hide the tooltip.
 * @param {Child[] | null} lines
 */
export function showTooltip(lines, x = 0, y = 0) {
    tooltip.hidden = lines === null;
    fill(tooltip, (lines || []).filter(Boolean).map((line, index) => h("div", {}, index ? line : h("b", {}, line))));
    document.body.append(tooltip);
    const {width, height} = tooltip.getBoundingClientRect();
    tooltip.style.left = `${Math.max(x + width + 24 < innerWidth ? x + 14 : x - width - 14, 0)}px`;
    tooltip.style.top = `${Math.max(y + height + 24 < innerHeight ? y + 14 : y - height - 14, 0)}px`;
}

const toasts = h("div", "toasts");

/**
 * Says something for a few seconds. An Error stays longer, and so does what can be undone.
 * @param {unknown} news
 * @param {() => unknown} [undo]
 */
export function toast(news, undo) {
    const isBad = news instanceof Error;
    /** @type {HTMLElement} */
    const element = h("div", {class: isBad ? "toast bad" : "toast", role: "alert"},
        isBad ? news.message : String(news), undo && onceButton("Undo", () => {
            element.remove();
            undo();
        }, {class: "quiet"}));
    // An offer to undo stays, and stays where it is.
    Array.from(toasts.children).filter(old => undo || !old.querySelector("button")).forEach(old => old.remove());
    toasts.prepend(element);
    if (!toasts.isConnected)
        document.body.append(toasts);
    setTimeout(() => element.remove(), isBad || undo ? 12000 : 4000);
}

/** @type {(question: string, action: string) => Promise<boolean>} */
export function confirmation(question, action) {
    /** @type {HTMLDialogElement} */
    const dialog = h("dialog", "question", h("div", "stack", h("p", {}, question), h("div", "row", h("span", "grow"),
        button("Cancel", () => dialog.close()), onceButton(action, () => dialog.close(action), {class: "primary"}))));
    document.body.append(dialog);
    dialog.showModal();
    return new Promise(resolve => dialog.addEventListener("close", () => {
        dialog.remove();
        resolve(dialog.returnValue === action);
    }));
}
