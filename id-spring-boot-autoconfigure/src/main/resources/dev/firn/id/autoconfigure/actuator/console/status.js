// The top of the page: whether anything is wrong, since when, and what to do.
// A finding is { key, stopsIds, title, effects, error, remedy, since, ageMillis }. Its key stands for its cause.

const { $, ago, element, fill, keyed, listed, quote, say, toTheSecond } = await import(new URL("?part=page.js", import.meta.url));
const { isFresh, now } = await import(new URL("?part=clock.js", import.meta.url));

/** The node's last answer, with what its incidents amount to. */
let node;

/** What stands in for it while the node does not answer. */
let noAnswer;

let fleetFindings = [];

/** When this page first saw each finding that comes with no time of its own. */
const firstSeen = new Map();

export function reportNode(state, incidents) {
	node = { ...state, incidents };
	noAnswer = undefined;
	drawVerdict();
}

export function reportNoAnswer(failure) {
	noAnswer = {
		key: "no-answer",
		stopsIds: true,
		title: "This node's state is unknown",
		effects: failure.message,
		remedy: "Check that it runs and can be reached, or open another node's console. This page keeps trying.",
	};
	drawVerdict();
}

export function reportFleet(findings) {
	fleetFindings = findings;
	drawVerdict();
}

export function drawVerdict() {
	if (!node && !noAnswer) {
		return;
	}
	const findings = dated(noAnswer ? [noAnswer] : [...node.findings, ...node.incidents.findings, ...fleetFindings])
		.sort((a, b) => Boolean(b.stopsIds) - Boolean(a.stopsIds));
	const isStale = !noAnswer && !isFresh("node");
	const [tone, verdict, summary] = noAnswer ? ["bad", "No answer", ""]
		: isStale ? ["", "Waiting for the node", "What follows is its last answer."]
		: refusals() ?? (findings.length ? ["warn", "Issuing, with warnings", ""] : ["good", "Issuing ids", allClear()]);
	say({ verdict, summary });
	$("status").className = tone;
	["findings", "facts", "counters", "generators"].forEach((id) => $(id).classList.toggle("stale", isStale));
	document.title = tone === "good" ? "Firn console" : `${verdict} · Firn console`;
	fill($("findings"), findings.map(card));
}

/** Health is DOWN if any generator or counter refuses its callers, though the others may go on. */
function refusals() {
	const counters = Object.entries(node.blocks ?? {});
	const stoppedGenerators = node.all.filter(({ issues }) => !issues);
	const stoppedCounters = counters.filter(([, { state }]) => state === "EXHAUSTED");
	if (stoppedGenerators.length === node.all.length) {
		return ["bad", "Not issuing ids", stoppedCounters.length < counters.length ? "Counters go on while they have numbers." : ""];
	}
	const names = [
		...stoppedGenerators.map(({ name }) => name ? `generator ${name}` : "the unnamed generator"),
		...stoppedCounters.map(([name]) => `counter ${name}`),
	];
	return names.length ? ["bad", "Issuing in part", `Health is DOWN, since calls to ${listed(names)} are refused. The rest go on.`] : null;
}

function allClear() {
	if (node.incidents.leftIdsToCheck) {
		return "Nothing new. An older incident left ids to check: see Incidents.";
	}
	return isFresh("fleet") ? "Nothing needs attention." : "This node is in order. Waiting for word of the others.";
}

function dated(findings) {
	[...firstSeen.keys()].filter((key) => !findings.some((it) => it.key === key)).forEach((key) => firstSeen.delete(key));
	return findings.map((finding) => {
		if (finding.since) {
			return finding;
		}
		const first = firstSeen.get(finding.key) ?? { since: now(), at: performance.now() };
		firstSeen.set(finding.key, first);
		return { ...finding, since: first.since, ageMillis: performance.now() - first.at };
	});
}

function card({ key, stopsIds, title, effects, error, remedy, since, ageMillis }) {
	return keyed(key, element("li", stopsIds ? "bad" : "warn",
		element("div", "title",
			element("h3", "", title),
			element("p", "muted", since ? `Since ${toTheSecond(since)} ` : "Since ", element("b", "", ago(ageMillis)))),
		...effects ? [keyed("effects", element("p", "", effects))] : [],
		...error ? [keyed("error", quote(error))] : [],
		keyed("remedy", element("p", "", element("b", "", "What to do: "), remedy))));
}
