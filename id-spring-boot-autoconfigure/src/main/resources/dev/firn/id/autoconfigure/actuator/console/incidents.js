const { $, element, fill, keyed, quote, toTheSecond } = await import(new URL("?part=page.js", import.meta.url));
const { now } = await import(new URL("?part=clock.js", import.meta.url));

/** Nobody can tell Firn that a range has been checked, so an incident colours the verdict only this long. */
const NEW_FOR = 7 * 86_400_000;

/** The ledger and each counter report one copy of their database within this of each other. */
const ONE_COPY = 600_000;

const KINDS = {
	LEDGER_WENT_BACK: ({ number }) => [`The ledger lost the grant of number ${number}`, "No overlap was seen."],
	NUMBER_SHARED: ({ number }) => [`Number ${number} was in use twice`,
		"Another process was given the number while its holder was using it."],
	COUNTER_WENT_BACK: ({ counter }) => [`Counter ${counter} went back`,
		"Its database lost numbers that it had given out."],
};

const isCopy = ({ kind }) => kind === "STORE_COPIED";

/** Lists the incidents, and returns what they mean for the verdict. */
export function showIncidents({ incidents = [], all }) {
	$("incidents-box").hidden = !incidents.length;
	fill($("incidents"), byCause(incidents).map((group) => isCopy(group[0]) ? copyCard(group) : card(group[0], all)).reverse());
	const recent = incidents.filter((it) => (it.fromId || isCopy(it)) && now() - Date.parse(it.at) < NEW_FOR);
	return { findings: recent.length ? [finding(recent)] : [], leftIdsToCheck: incidents.some(({ fromId }) => fromId) };
}

/** Puts the reports of one copy in one group, and every other incident in its own. They come oldest first. */
function byCause(incidents) {
	const groups = [];
	for (const incident of incidents) {
		const copy = groups.findLast(([first]) => isCopy(first));
		const belongs = copy && isCopy(incident) && Date.parse(incident.at) - Date.parse(copy[0].at) < ONE_COPY
			&& !copy.some(({ counter, toId }) => counter !== undefined && counter === incident.counter && !toId === !incident.toId);
		if (belongs) {
			copy.push(incident);
		}
		else {
			groups.push([incident]);
		}
	}
	return groups;
}

function finding(recent) {
	const repeats = recent.filter((it) => !isCopy(it)).length;
	return {
		key: "incidents",
		title: repeats ? "Some ids may exist twice" : "The database is a copy",
		effects: [
			recent.some(isCopy) && "The database was restored or cloned, and may have forgotten what came after it was copied.",
			repeats && `${repeats === 1 ? "One incident" : `${repeats} incidents`} of the last week left ids to check.`,
		].filter(Boolean).join(" "),
		remedy: "See Incidents, below. This warning ends by itself a week after the latest.",
		since: recent[0].at,
		ageMillis: now() - Date.parse(recent[0].at),
	};
}

function card(incident, generators) {
	const { kind, generator = "", fromId, toId } = incident;
	const [title, meaning] = KINDS[kind]?.(incident) ?? [kind, ""];
	const { layout } = generators.find(({ name }) => name === generator);
	return frame(incident, fromId ? "warn" : "", generator ? `Generator ${generator}: ${title}` : title, meaning,
		fromId
			? `Ids from ${fromId} to ${toId} may exist twice. Look for them wherever no primary key has checked them: `
				+ "other tables, messages and exports."
			: "Nothing, if a restore or a failover explains it.",
		fromId ? [quote(condition(incident, layout))] : []);
}

function copyCard(group) {
	const lifted = group.filter(({ toId }) => toId);
	const meaning = "It is a restored dump, a recovery to an earlier time, or a clone.";
	const original = "If the original is still in use, keep its ids apart from this one's: the two can make the same.";
	return frame(group[0], "warn", "The database is a copy",
		lifted.length
			? `${meaning} The numbers below may have been given out before it was put to use, and then forgotten. `
				+ "Firn will not give them again, unless the same dump is restored a second time."
			: meaning,
		lifted.length ? `Look for them in messages, exports and other systems: they name rows that may be lost. ${original}`
			: `Nothing, if you expected it. ${original}`,
		lifted.map((incident) => keyed(incident.counter, element("div", "",
			element("p", "", element("b", "", `Counter ${incident.counter}: `), `${incident.fromId} to ${incident.toId}`),
			quote(condition(incident)))))
			.concat(group.filter(({ fromId, toId }) => fromId && !toId).map(resumed)));
}

/** A series never leaps, so it has no upper end to report. */
function resumed({ counter, fromId }) {
	return keyed(`series ${counter}`, element("p", "", element("b", "", `Series ${counter}: `),
		`goes on from ${fromId}. Documents that were lost may have that number, or a later one.`));
}

function frame(incident, tone, title, meaning, remedy, ranges) {
	return keyed(JSON.stringify(incident), element("li", tone,
		element("div", "title", element("h3", "", title), element("p", "muted", `${incident.kind} · ${toTheSecond(incident.at)}`)),
		element("p", "", meaning),
		element("p", "", element("b", "", "What to do: "), remedy),
		...ranges));
}

/** Other nodes' ids lie in a number's range too. */
function condition({ fromId, toId, number }, layout) {
	return `id BETWEEN ${fromId} AND ${toId}`
		+ (number === undefined ? "" : ` AND (id >> ${layout.counterBits}) & ${2 ** layout.nodeBits - 1} = ${number}`);
}
