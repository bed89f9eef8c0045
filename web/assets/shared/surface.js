/* A canvas that stays sharp, and repaints when its size or the theme changes. */

import {h} from "shared/dom.js";
import {themed} from "shared/theme.js";

/** @param {HTMLCanvasElement} canvas */
export const contextOf = canvas => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {number} size */
export const font = (size, weight = 400) => `${weight} ${size}px system-ui, "Segoe UI", "Liberation Sans", sans-serif`;

/**
 * Centred text with a rim, which can be read on any ground.
 * @type {(context: CanvasRenderingContext2D, text: string, x: number, y: number, colour?: string, size?: number) => void}
 */
export function drawLabel(context, text, x, y, colour = themed("ink"), size = 11) {
    context.font = font(size, 600);
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.lineWidth = 3;
    context.strokeStyle = themed("floor");
    context.strokeText(text, x, y);
    context.fillStyle = colour;
    context.fillText(text, x, y);
}

export class Surface {
    /**
     * @param {string} label for screen readers
     * @param {(context: CanvasRenderingContext2D, width: number, height: number) => void} paint in CSS pixels
     */
    constructor(label, paint) {
        this.canvas = h("canvas", {tabindex: 0, role: "img", "aria-label": label});
        this.paint = paint;
        this.isPending = false;
        new ResizeObserver(() => this.drawNow()).observe(this.canvas);
        const self = new WeakRef(this);
        addEventListener("themechange", () => self.deref()?.draw());
    }

    /** Repaints before the next frame, once however often it is asked. */
    draw() {
        if (!this.isPending)
            requestAnimationFrame(() => this.drawNow());
        this.isPending = true;
    }

    drawNow() {
        this.isPending = false;
        const {clientWidth: width, clientHeight: height} = this.canvas;
        if (width === 0 || height === 0)
            return;
        this.canvas.width = Math.round(width * devicePixelRatio);
        this.canvas.height = Math.round(height * devicePixelRatio);
        const context = contextOf(this.canvas);
        context.scale(devicePixelRatio, devicePixelRatio);
        this.paint(context, width, height);
    }
}
