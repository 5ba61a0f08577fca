// Starts the page, and tries again if a part of it does not arrive. It imports nothing until it can catch that.

const RETRY = 2000;

const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** The page reloads itself unless this file arrives. WebKit would drop the style sheet if stopped before it loads. */
async function cancelReload() {
	await new Promise((resolve) => addEventListener("load", resolve));
	stop();
	document.getElementById("reload").remove();
	// Stopping also keeps Chromium from fetching the icon.
	document.head.append(document.getElementById("icon"));
}

async function keepAskingForStyle() {
	while (!getComputedStyle(document.body).getPropertyValue("--page")) {
		const link = document.getElementById("style");
		const again = link.cloneNode();
		link.replaceWith(again);
		await new Promise((resolve) => again.onload = again.onerror = resolve);
		await pause(RETRY);
	}
}

/** A browser remembers an import that failed, so only a reload helps. Reloading too soon would show its error page. */
async function reloadOnceTheNodeAnswers() {
	do {
		await pause(RETRY);
	}
	while (!await fetch("?part=main.js", { cache: "no-store", signal: AbortSignal.timeout(5000) })
		.then(({ status }) => status < 500, () => false));
	location.reload();
}

await cancelReload();
keepAskingForStyle();
// A static import cannot name an address that differs from this one only in its query.
await Promise.race([import(new URL("?part=watch.js", import.meta.url)), pause(30_000).then(() => Promise.reject())])
	.catch(reloadOnceTheNodeAnswers);
