/* A drawing as a PNG, with the legends that stand beside it on the page. */

import {h} from "shared/dom.js";
import {contextOf} from "shared/surface.js";
import {themed} from "shared/theme.js";

const SHARPNESS = 2, PADDING = 10;

/** @type {(context: CanvasRenderingContext2D, node: Node) => void} Copies words and canvases to where they are in the window. */
function copy(context, node) {
    if (node instanceof HTMLCanvasElement) {
        const {x, y, width, height} = node.getBoundingClientRect();
        context.drawImage(node, x, y, width, height);
    } else if (node instanceof Text && node.parentElement) {
        const {color, fontWeight, fontSize, fontFamily} = getComputedStyle(node.parentElement), range = new Range();
        Object.assign(context, {fillStyle: color, font: `${fontWeight} ${fontSize} ${fontFamily}`, textBaseline: "middle", textAlign: "left"});
        for (const {0: word, index = 0} of node.data.matchAll(/\S+/g)) {
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const {x, y, height} = range.getBoundingClientRect();
            context.fillText(word, x, y + height / 2);
        }
    } else {
        node.childNodes.forEach(child => copy(context, child));
    }
}

/** @type {(width: number, height: number, paint: (context: CanvasRenderingContext2D) => void, legends: HTMLElement[]) => Promise<Blob>} */
export function pictureOf(width, height, paint, legends) {
    const shown = legends.filter(legend => legend.offsetHeight > 0);
    const whole = shown.reduce((sum, legend) => sum + legend.offsetHeight + PADDING, height + PADDING);
    const canvas = h("canvas", {width: SHARPNESS * (width + 2 * PADDING), height: SHARPNESS * (whole + PADDING)}), context = contextOf(canvas);
    context.fillStyle = themed("card");
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(SHARPNESS, 0, 0, SHARPNESS, SHARPNESS * PADDING, SHARPNESS * PADDING);
    context.save();
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    paint(context);
    context.restore();
    let top = height + PADDING;
    for (const legend of shown) {
        const box = legend.getBoundingClientRect();
        context.save();
        context.translate(-box.x, top - box.y);
        copy(context, legend);
        context.restore();
        top += box.height + PADDING;
    }
    return new Promise(resolve => canvas.toBlob(blob => resolve(/** @type {Blob} */ (blob))));
}
