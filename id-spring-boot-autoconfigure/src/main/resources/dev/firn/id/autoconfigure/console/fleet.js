const { $, ago, badge, element, fill, keyed, number, say, span } = await import(new URL("?part=page.js", import.meta.url));

const STATES = {
	ALIVE: ["good", "Alive"],
	SILENT: ["warn", "Silent"],
	UNLIMITED: ["good", "Held"],
	QUARANTINED: ["", "Quarantined"],
};

const NAMED_AT_MOST = 5;

/** The answer on show, which has the fleet of every generator. */
let shown;

$("fleet-generator").addEventListener("change", () => shown && showFleet(shown));

/** Lists the chosen generator's nodes by zone, and returns what is wrong among the unnamed one's. */
export function showFleet(answer) {
	const { zones, ledgerTime, generators } = answer;
	const { fleet, fleetError, node, capacity } = generators?.[$("fleet-generator").value] ?? answer;
	if (fleetError) {
		showFleetError("The ledger cannot be read.");
		return [{
			key: "ledger",
			title: "The ledger cannot be read",
			detail: fleetError,
			remedy: "Bring it back. Nodes issue ids until their runways end, but none can start meanwhile.",
		}];
	}
	shown = answer;
	const now = Date.parse(ledgerTime);
	const taken = fleet.filter((member) => member.state !== "FREE");
	// A map, since a zone may be called anything, "__proto__" included.
	const groups = new Map(zones.map((zone) => [zone.name, []]));
	for (const member of taken) {
		if (!groups.has(member.zone)) {
			groups.set(member.zone, []);
		}
		groups.get(member.zone).push(row(member, member.number === node.number, now));
	}
	say({
		"fleet-empty": groups.size ? "" : "No node holds a number.",
		"fleet-count": `${number(taken.length)} of ${number(capacity.nodes)} numbers taken`,
	});
	$("fleet").hidden = !groups.size;
	fill($("fleet"), [...groups].map(([name, rows]) => group(name, zones.find((zone) => zone.name === name), rows)));
	return silence(answer.fleet.filter((member) => member.state === "SILENT"), now);
}

export function showFleetError(message) {
	shown = null;
	say({ "fleet-empty": message, "fleet-count": "" });
	$("fleet").hidden = true;
	return [];
}

function silence(silent, now) {
	const names = silent.slice(0, NAMED_AT_MOST).map((member) => `${member.holder} (number ${member.number})`);
	const more = silent.length > names.length ? ` and ${number(silent.length - names.length)} more` : "";
	return !silent.length ? [] : [{
		key: "silent",
		title: silent.length === 1 ? "A node is silent" : `${number(silent.length)} nodes are silent`,
		detail: `No heartbeat from ${names.join(", ")}${more}.`,
		remedy: "If the process runs, mend its way to the ledger before its runway ends. If it is gone, nothing: "
			+ "its number comes free by itself.",
		ageMillis: now - Math.min(...silent.map((member) => Date.parse(member.heartbeat))),
	}];
}

function group(name, zone, rows) {
	return keyed(name ? `zone ${name}` : "none", element("div", "",
		element("h3", "", name ?? "No zone", element("span", "muted", zone ? `numbers ${zone.first}–${zone.last}` : "")),
		rows.length ? element("ul", "rows", ...rows) : element("p", "muted", "No node.")));
}

function row(member, isThisNode, now) {
	const [tone, label] = STATES[member.state];
	return keyed(member.number, element("li", "",
		element("span", "number", String(member.number)),
		element("span", "", element("span", "holder", member.holder), element("span", "muted", isThisNode ? " · this node" : "")),
		badge(tone, label),
		element("span", "muted", `heartbeat ${ago(now - Date.parse(member.heartbeat))}`),
		runway(member, tone, now)));
}

/** The bar is the share of its last grant that a node has left. */
function runway({ ceiling, heartbeat, state }, tone, now) {
	const left = state === "QUARANTINED" ? 0 : Math.max(Date.parse(ceiling) - now, 0);
	const bar = element("progress", tone);
	bar.value = ceiling ? left / Math.max(Date.parse(ceiling) - Date.parse(heartbeat), left, 1) : 1;
	bar.ariaHidden = true;
	return element("span", "runway muted", bar, !ceiling ? "unlimited runway" : left ? `runway ${span(left)}` : "no runway");
}
