const { $, copyButton, element, fill, keyed, toTheSecond } = await import(new URL("?part=page.js", import.meta.url));

const DAY = 86_400_000;

const KINDS = {
	LEDGER_WENT_BACK: ({ number }) => [`The ledger lost the grant of number ${number}`,
		"The node wrote it again and kept its number. No overlap was seen."],
	NUMBER_SHARED: ({ number }) => [`Number ${number} was in use twice`,
		"Another process was given the number while this node was using it."],
	COUNTER_WENT_BACK: ({ counter }) => [`Counter ${counter} went back`,
		"Its database lost numbers that it had given out."],
};

/** Lists the incidents, and returns a finding if any of the last day has ids to check. */
export function showIncidents({ incidents = [], all }) {
	$("incidents-box").hidden = !incidents.length;
	fill($("incidents"), incidents.map((incident) => card(incident, all)).reverse());
	const ages = incidents.filter(({ fromId }) => fromId).map(({ at }) => Date.now() - Date.parse(at)).filter((age) => age < DAY);
	return !ages.length ? [] : [{
		key: "incidents",
		title: "Some ids may exist twice",
		detail: `${ages.length === 1 ? "One incident" : `${ages.length} incidents`} of the last day left ids to check.`,
		remedy: "Check the ranges under Incidents, here and on the other nodes.",
		ageMillis: Math.max(...ages),
	}];
}

function card(incident, generators) {
	const { kind, at, generator = "", fromId, toId } = incident;
	const [title, meaning] = KINDS[kind]?.(incident) ?? [kind, ""];
	const layout = generators.find(({ name }) => name === generator).layout;
	return keyed(JSON.stringify(incident), element("li", fromId ? "warn" : "",
		element("div", "title",
			element("h3", "", generator ? `Generator ${generator}: ${title}` : title),
			element("p", "muted", `${kind} · ${toTheSecond(at)}`)),
		element("p", "", meaning),
		element("p", "", element("b", "", "What to do: "), fromId
			? `Ids from ${fromId} to ${toId} may exist twice. Look for them wherever no primary key has checked them: `
				+ "other tables, messages and exports."
			: "Nothing, if a restore or a failover explains it."),
		...fromId ? [element("div", "code", element("code", "", condition(incident, layout)), copyButton())] : []));
}

/** Other nodes' ids lie in a number's range too. */
function condition({ fromId, toId, number }, { nodeBits, counterBits }) {
	return `id BETWEEN ${fromId} AND ${toId}`
		+ (number === undefined ? "" : ` AND (id >> ${counterBits}) & ${2 ** nodeBits - 1} = ${number}`);
}
