/** A failure that may end when the node is well again. */
export class Outage extends Error {
}

class Denied extends Error {
}

/** Returns the JSON of a good answer, or throws an error fit to show. */
async function call(address, { timeout = 20_000, headers, ...options } = {}) {
	let response;
	try {
		response = await fetch(address, {
			...options,
			// The last keeps Spring Security from opening a login box, or returning here after a login.
			headers: { "Accept": "application/json", "X-Requested-With": "XMLHttpRequest", ...headers },
			cache: "no-store",
			redirect: "manual",
			signal: AbortSignal.timeout(timeout),
		});
	}
	catch {
		throw new Outage("The node does not answer.");
	}
	if (response.type === "opaqueredirect" || response.status === 401 || response.status === 403) {
		throw new Denied("The node denies access. Reload the page, and sign in as someone who has it.");
	}
	const body = await response.json().catch(() => null);
	if (body && response.ok) {
		return body;
	}
	const retry = response.headers.get("Retry-After");
	const message = (body?.detail ?? `The request failed with status ${response.status}.`)
		+ (retry ? ` Try again in ${retry} s.` : "");
	throw response.status >= 500 ? new Outage(message) : new Error(message);
}

/** Asks for the CSRF token each time, since a restart or a login replaces it. */
async function post(address, body) {
	const { header, token } = await call("?part=csrf");
	const send = (value) => call(address, {
		method: "POST",
		headers: { "Content-Type": "application/json", ...(header && { [header]: value }) },
		body: JSON.stringify(body),
	});
	return send(token).catch((failure) => {
		// Spring Security's set-up for single-page applications takes only the cookie's form of the token in a header.
		const cookie = document.cookie.match(/(?:^|; )XSRF-TOKEN=([^;]+)/);
		return failure instanceof Denied && cookie ? send(cookie[1]) : Promise.reject(failure);
	});
}

/** Adds `all`: the unnamed generator, whose name is empty, and then the named ones. */
export async function state() {
	const answer = await call("?part=state", { timeout: 5000 });
	const all = [["", answer], ...Object.entries(answer.generators ?? {})].map(([name, { status, namespace, clock, node, layout }]) => {
		const [timeBits, nodeBits, counterBits] = layout.bits.split("/").map(Number);
		return { name, issues: status === "UP", namespace, clock, node, layout: { ...layout, timeBits, nodeBits, counterBits } };
	});
	return { ...answer, all };
}

export const fleet = () => call("?part=fleet");

export const series = () => call("?part=series");

export const reveal = async (id) => (await post(location.pathname, { id })).id;

/** The HTTP API lies under the same root as this page, be that the endpoint or a forward to it. */
export async function issue({ path, consolePath }) {
	const here = location.pathname;
	const root = here.slice(0, here.endsWith(consolePath) ? -consolePath.length : here.lastIndexOf("/"));
	return (await post(location.origin + root + path)).id;
}
