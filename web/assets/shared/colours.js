/* Colour scales that colour-blind readers can follow: those of `playfarm plot`. */

import {h} from "shared/dom.js";
import {brief} from "shared/format.js";
import {contextOf} from "shared/surface.js";
import {isDark} from "shared/theme.js";

/** @typedef {[number, number, number]} Rgb */

/* Viridis (van der Walt and Smith), then two ramps whose lightness changes steadily too. */
const PALETTES = {
    amount: [0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725],
    heat: [0xfff7d6, 0xfedf96, 0xfdb863, 0xf88b4a, 0xe75d4b, 0xc23a5d, 0x90246b, 0x5a1867, 0x240f46],
    change: [0x17508f, 0x3f82bd, 0x86b6da, 0xc9dfee, 0xfbfaf8, 0xfbd5bc, 0xf0a077, 0xd3603f, 0x9c231b],
};

/* On a dark page no change is dark, and the ends are bright. */
const DARK_CHANGE = [0x9fd0f7, 0x5ea3dd, 0x376f9f, 0x2b4660, 0x2c313a, 0x5c3c33, 0x9e5238, 0xe07b4c, 0xffb48a];

/* From Okabe and Ito's set. */
const HUES = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#8c8c8c"];

const RAMP_STEPS = 80;

/** @param {number} index */
export const seriesColour = index => HUES[index % HUES.length];

/** @param {Rgb} rgb */
export const css = rgb => `rgb(${rgb.join(",")})`;

/** @param {Rgb} background Black or white, whichever stands out more: 4.5 to 1 or better. */
export function inkOn(background) {
    const [red, green, blue] = background.map(part => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

export class Scale {
    /**
     * Spans the finite values. Heat starts at 0, and rises by the square root to show faint traces.
     * @param {keyof PALETTES} palette
     * @param {Iterable<number>} values
     */
    constructor(palette, values) {
        let low = Infinity, high = -Infinity;
        for (const value of values) {
            if (Number.isFinite(value)) {
                low = Math.min(low, value);
                high = Math.max(high, value);
            }
        }
        if (palette === "change") {
            high = Math.max(-low, high, 0) || 1;
            low = -high;
        } else if (palette === "heat" || !(low < high)) {
            low = Math.min(low, 0);
            high = Math.max(high, 0);
        }
        this.palette = palette;
        this.low = low;
        this.high = high > low ? high : 1;
    }

    /** @param {number} value */
    fraction(value) {
        const share = Math.min(Math.max((value - this.low) / (this.high - this.low), 0), 1);
        return this.palette === "heat" ? Math.sqrt(share) : share;
    }

    /** @param {number} fraction */
    colourAt(fraction) {
        const stops = this.palette === "change" && isDark() ? DARK_CHANGE : PALETTES[this.palette];
        const position = (this.palette === "heat" && isDark() ? 1 - fraction : fraction) * (stops.length - 1);
        const stop = Math.min(Math.floor(position), stops.length - 2);
        return /** @type {Rgb} */ ([16, 8, 0].map(shift => {
            const from = stops[stop] >> shift & 255, to = stops[stop + 1] >> shift & 255;
            return Math.round(from + (to - from) * (position - stop));
        }));
    }

    /** @param {number} value */
    colour(value) {
        return this.colourAt(this.fraction(value));
    }

    /** @param {string} caption */
    legend(caption) {
        const ramp = h("canvas", {class: "ramp", width: RAMP_STEPS, height: 1}), context = contextOf(ramp);
        for (let i = 0; i < RAMP_STEPS; i++) {
            context.fillStyle = css(this.colour(this.low + (this.high - this.low) * i / (RAMP_STEPS - 1)));
            context.fillRect(i, 0, 1, 1);
        }
        return h("div", "legend", h("span", {}, caption), h("span", {}, brief(this.low)), ramp,
            h("span", {}, brief(this.high)));
    }
}
