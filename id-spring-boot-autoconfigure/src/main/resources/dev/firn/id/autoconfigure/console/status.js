// The top of the page: whether anything is wrong, since when, and what to do.

const { $, ago, element, fill, keyed, say, toTheSecond } = await import(new URL("?part=page.js", import.meta.url));

/** The findings of each source, as { key, stopsIds, title, detail, remedy, since }. */
const sources = { node: [], fleet: [], incidents: [] };

/** What the node last said of itself: UP, DOWN, or null if it did not answer. Undefined until then. */
let status;

/**
 * Replaces the findings of one source. They come with an age, since the clock of a node in trouble may be wrong; with
 * none, they date from when this page first saw them.
 */
export function report(source, findings) {
	const known = new Map(sources[source].map(({ key, since }) => [key, since]));
	sources[source] = findings.map((finding) => {
		const since = finding.ageMillis === undefined ? known.get(finding.key) ?? Date.now() : Date.now() - finding.ageMillis;
		// An answer's time on the way must not make the date flicker.
		return { ...finding, since: Math.abs(since - known.get(finding.key)) < 5000 ? known.get(finding.key) : since };
	});
	draw();
}

export function showVerdict(state) {
	status = state.status;
	report("node", state.findings);
}

export function showNoAnswer(failure) {
	status = null;
	report("node", [{
		key: "no-answer",
		stopsIds: true,
		title: "This node's state is unknown",
		detail: failure.message,
		remedy: "Check that it runs and can be reached, or open another node's console. This page keeps trying.",
	}]);
}

function draw() {
	if (status === undefined) {
		return;
	}
	const findings = (status ? Object.values(sources).flat() : sources.node)
		// The node's own word on its ledger says more than the fleet's.
		.filter(({ key }) => key !== "ledger" || !sources.node.some((other) => other.key.endsWith(":renewal")))
		.sort((a, b) => Boolean(b.stopsIds) - Boolean(a.stopsIds));
	const [tone, verdict] = !status ? ["bad", "No answer"]
		: status !== "UP" ? ["bad", "Not issuing"]
		: findings.length ? ["warn", "Issuing, with warnings"] : ["good", "Issuing ids"];
	say({ verdict, summary: tone === "good" ? "Nothing needs attention." : "" });
	$("status").className = tone;
	document.title = tone === "good" ? "Firn console" : `${verdict} · Firn console`;
	fill($("findings"), findings.map(card));
}

function card({ key, stopsIds, title, detail, remedy, since }) {
	return keyed(key, element("li", stopsIds ? "bad" : "warn",
		element("div", "title",
			element("h3", "", title),
			element("p", "muted", `Since ${toTheSecond(since)} `, element("b", "", ago(Date.now() - since)))),
		element("p", "", detail.replace(`${title}. `, "")),
		element("p", "", element("b", "", "What to do: "), remedy)));
}
