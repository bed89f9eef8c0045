/* A map that zooms and pans, by mouse, touch or keyboard. Its layers do the drawing. */

import {h} from "shared/dom.js";
import {pictureOf} from "shared/picture.js";
import {Surface} from "shared/surface.js";
import {themed} from "shared/theme.js";
import {button, showTooltip} from "shared/widgets.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * What a layer draws with. The context is in pixels; x() and y() turn the map's units into them.
 * @typedef {{context: CanvasRenderingContext2D, scale: number, x: (x: number) => number, y: (y: number) => number}} Pen
 */

/** @typedef {(pen: Pen) => void} Layer */
/** @typedef {{move: (at: Point) => void, end: () => void}} Stroke */

const MARGIN = 20, CLICK_SLACK = 4, REACH = 10, KEY_STEP = 40;

/** @type {Record<string, [number, number]>} */
const ARROWS = {ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class MapView {
    /** @param {string} label */
    constructor(label) {
        /** @type {Layer[]} */
        this.layers = [];
        /** @type {(at: Point) => import("shared/dom.js").Child[] | null} Gives the tooltip's lines. */
        this.onHover = () => null;
        /** @type {(at: Point) => void} */
        this.onClick = () => {};
        /** @type {(at: Point, event: PointerEvent) => Stroke | null} May claim a drag, which otherwise pans. */
        this.onPress = () => null;

        /** @type {Layer[]} What invites a click, and so stays out of pictures. */
        this.controlLayers = [];
        /** @type {HTMLElement[]} They go beneath a picture. */
        this.legends = [];

        this.extent = {x: 1, y: 1};
        this.centre = {x: 0.5, y: 0.5};
        this.zoom = 1;
        this.surface = new Surface(`${label}. Arrows pan, + and - zoom, 0 fits, Enter picks the centre.`,
            (context, width, height) => this.paint(context, width, height));
        this.canvas = this.surface.canvas;
        this.element = h("div", "map", this.canvas, h("div", "zoom",
            button("+", () => this.zoomBy(1.5), {"aria-label": "Zoom in"}),
            button("\u2212", () => this.zoomBy(1 / 1.5), {"aria-label": "Zoom out"}),
            button("Fit", () => this.fit())));
        this.listen();
    }

    /** Pixels to a unit of the map. */
    get scale() {
        const {clientWidth: width, clientHeight: height} = this.canvas;
        return this.zoom * Math.max(Math.min((width - 2 * MARGIN) / this.extent.x, (height - 2 * MARGIN) / this.extent.y), 1e-6);
    }

    /** @type {(width: number, height: number) => void} A new size also fits the view. */
    setExtent(width, height) {
        if (width === this.extent.x && height === this.extent.y)
            return;
        this.extent = {x: width, y: height};
        this.fit();
    }

    fit() {
        this.lookAt({x: this.extent.x / 2, y: this.extent.y / 2}, 1);
    }

    /** @param {Point} centre */
    lookAt({x, y}, zoom = this.zoom) {
        this.centre = {x: Math.min(Math.max(x, 0), this.extent.x), y: Math.min(Math.max(y, 0), this.extent.y)};
        this.zoom = zoom;
        this.draw();
    }

    /** @param {number} factor */
    zoomBy(factor, about = this.centre) {
        const zoom = Math.min(Math.max(this.zoom * factor, 0.5), 400), kept = this.zoom / zoom;
        this.lookAt({x: about.x + (this.centre.x - about.x) * kept, y: about.y + (this.centre.y - about.y) * kept}, zoom);
    }

    draw() {
        this.surface.draw();
    }

    /**
     * The nearest of some points, if it is close enough to be meant.
     * @template {Point} Thing
     * @param {Iterable<Thing>} things
     * @param {Point} at
     */
    pick(things, at) {
        let nearest = null, reach = REACH / this.scale;
        for (const thing of things) {
            if (distance(thing, at) < reach)
                [nearest, reach] = [thing, distance(thing, at)];
        }
        return nearest;
    }

    /** @returns {Promise<Blob>} The view and its legends, as a PNG. */
    picture() {
        const {clientWidth: width, clientHeight: height} = this.canvas;
        return pictureOf(width, height, context => this.paint(context, width, height, true), this.legends);
    }

    /** @type {(context: CanvasRenderingContext2D, width: number, height: number, isPicture?: boolean) => void} */
    paint(context, width, height, isPicture = false) {
        const {scale} = this, left = width / 2 - this.centre.x * scale, top = height / 2 - this.centre.y * scale;
        this.canvas.dataset.view = JSON.stringify([scale, left, top]);
        context.fillStyle = themed("well");
        context.fillRect(0, 0, width, height);
        for (const layer of isPicture ? this.layers : [...this.layers, ...this.controlLayers]) {
            context.save();
            layer({context, scale, x: x => left + x * scale, y: y => top + y * scale});
            context.restore();
        }
        if (!isPicture && this.canvas.matches(":focus-visible")) {
            context.fillStyle = themed("accent");
            context.fillRect(width / 2 - 9, height / 2 - 1, 18, 2);
            context.fillRect(width / 2 - 1, height / 2 - 9, 2, 18);
        }
    }

    /** @param {MouseEvent} event */
    pointOf(event) {
        const box = this.canvas.getBoundingClientRect();
        return {x: this.centre.x + (event.clientX - box.x - box.width / 2) / this.scale,
            y: this.centre.y + (event.clientY - box.y - box.height / 2) / this.scale};
    }

    listen() {
        const {canvas} = this;
        canvas.onpointerdown = event => this.press(event);
        canvas.onmousemove = event => showTooltip(event.buttons ? null : this.onHover(this.pointOf(event)), event.clientX, event.clientY);
        canvas.onmouseleave = () => showTooltip(null);
        canvas.onfocus = canvas.onblur = () => this.draw();
        canvas.onkeydown = event => this.key(event);
        canvas.addEventListener("wheel", event => {
            event.preventDefault();
            this.zoomBy(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), this.pointOf(event));
        }, {passive: false});
    }

    /** @param {PointerEvent} press */
    press(press) {
        this.canvas.focus({preventScroll: true}); // What was being typed is taken before the choice changes.
        const grabbed = this.pointOf(press), stroke = this.onPress(grabbed, press);
        let hasMoved = false;
        showTooltip(null);
        this.canvas.setPointerCapture(press.pointerId);
        this.canvas.onpointermove = event => {
            const at = this.pointOf(event);
            hasMoved = hasMoved || distance(event, press) > CLICK_SLACK;
            if (stroke && hasMoved)
                stroke.move(at);
            else if (hasMoved)
                this.lookAt({x: this.centre.x + grabbed.x - at.x, y: this.centre.y + grabbed.y - at.y});
        };
        this.canvas.onpointerup = this.canvas.onpointercancel = event => {
            this.canvas.onpointermove = this.canvas.onpointerup = this.canvas.onpointercancel = null;
            if (stroke)
                stroke.end();
            else if (!hasMoved && event.type === "pointerup" && press.button === 0)
                this.onClick(grabbed);
        };
    }

    /** @param {KeyboardEvent} event */
    key(event) {
        const arrow = ARROWS[event.key], step = (event.shiftKey ? KEY_STEP / 8 : KEY_STEP) / this.scale;
        if (event.ctrlKey || event.metaKey || event.altKey)
            return;
        if (arrow)
            this.lookAt({x: this.centre.x - arrow[0] * step, y: this.centre.y - arrow[1] * step});
        else if (["+", "=", "-"].includes(event.key))
            this.zoomBy(event.key === "-" ? 1 / 1.5 : 1.5);
        else if (event.key === "0")
            this.fit();
        else if (event.key === "Enter")
            this.onClick(this.centre);
        else
            return;
        event.preventDefault();
        event.stopPropagation();
    }
}
