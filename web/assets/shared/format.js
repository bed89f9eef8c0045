/* Numbers and names, worded for people. */

const digits = new Intl.NumberFormat("en", {maximumSignificantDigits: 4});
const whole = new Intl.NumberFormat("en", {maximumFractionDigits: 0});

/**
 * Four significant digits, or a whole number.
 * @param {number | null} value
 */
export function number(value) {
    if (value === null || !Number.isFinite(value))
        return "\u2013";
    const size = Math.abs(value);
    if (size >= 1e12 || (size > 0 && size < 1e-4))
        return value.toExponential(3);
    // Seven digits undo single precision, so that 0.12345 is rounded as it was written.
    return size >= 1000 ? whole.format(value) : digits.format(Number(value.toPrecision(7)));
}

/** @param {number} value */
export const brief = (value, precision = 3) => number(Number(value.toPrecision(precision)));

/** @param {number} share */
export const percent = share => Number.isFinite(share) ? `${brief(100 * share)}%` : number(NaN);

/** @type {(mean: number, ci95: number | null, units?: string | null) => string} With no more digits than the interval warrants. */
export function estimate(mean, ci95, units = null) {
    const hasInterval = ci95 && Number.isFinite(ci95), step = hasInterval ? 10 ** Math.min(Math.floor(Math.log10(ci95)) - 1, 0) : 0;
    const text = hasInterval ? `${number(Math.round(Number(mean.toPrecision(7)) / step) * step + 0)} \u00b1 ${brief(ci95, 2)}` : number(mean);
    return text + (units && Number.isFinite(mean) ? ` ${units}` : "");
}

/** @type {(share: number, low: number, high: number) => string} Of the runs that failed, and the mean's range with them. */
export const failedRuns = (share, low, high) =>
    `${percent(share)} of the runs failed. With those, the mean could be ${Number.isNaN(low) ? "anything" : `${brief(low)} to ${brief(high)}`}.`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${whole.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Such as "1:05.3".
 * @param {number} seconds
 */
export function clock(seconds) {
    const tenths = Math.round(seconds * 10);
    return `${Math.floor(tenths / 600)}:${(tenths % 600 / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * A name as words. A path with dots stays as it is.
 * @param {string} name
 */
export const words = name => name.includes(".") ? name : name.replace(/_/g, " ");

/** @param {string} name to head a control; a path stays as it is */
export const heading = name => name.includes(".") ? name : capital(words(name));

/** @param {string} text */
export const capital = text => text.charAt(0).toUpperCase() + text.slice(1);
