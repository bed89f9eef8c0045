/* What the program gives the page: the data inside it, and the routes of web/server. */

/** @returns {any} */
export function pageData() {
    return JSON.parse(/** @type {HTMLElement} */ (document.getElementById("page-data")).innerText);
}

/**
 * Calls a route; with a body, as a POST of JSON. A refusal is thrown as an Error with a `status`, which is 0 if nobody answers.
 * @param {string} route such as "cell?index=3"
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(route, body, signal) {
    const post = body === undefined ? {} : {method: "POST", body: JSON.stringify(body)};
    const response = await fetch(route, {...post, signal}).catch(error => {
        throw error.name === "AbortError" ? error : Object.assign(new Error("playfarm does not answer. Has it been stopped?"), {status: 0});
    });
    if (!response.ok)
        throw Object.assign(new Error(await response.text()), {status: response.status});
    return response;
}
