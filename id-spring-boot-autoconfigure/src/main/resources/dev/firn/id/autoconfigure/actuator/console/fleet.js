const { $, ago, badge, element, fill, keyed, listed, number, say, span } = await import(new URL("?part=page.js", import.meta.url));
const { isFresh, silenceOf } = await import(new URL("?part=clock.js", import.meta.url));

const STATES = {
	ALIVE: ["good", "Alive"],
	SILENT: ["warn", "Silent"],
	DEAD: ["bad", "Dead"],
	UNLIMITED: ["good", "Held"],
	QUARANTINED: ["", "Quarantined"],
};

const ABSENCES = {
	SILENT: {
		word: "silent",
		effects: (names) => `No heartbeat from ${names}.`,
		remedy: "If the process runs, mend its way to the ledger before its runway ends. If it is gone, nothing: "
			+ "its number comes free by itself.",
	},
	DEAD: {
		word: "dead",
		effects: (names) => `The grant ran out, and the number was never given back: ${names}. `
			+ "Such a node has crashed, or is cut off and issues no ids.",
		remedy: "Find out why, and start it again. This warning ends when the number is claimed or freed, or after a week.",
	},
};

/** The last answer that has the fleets of the generators. */
let shown;

/** Whether a request has failed since. */
let failed = false;

$("fleet-generator").addEventListener("change", drawFleet);

/** Returns what is wrong in the fleets. A ledger that cannot be read is among the node's own findings. */
export function showFleet(answer) {
	failed = false;
	if (answer.unreadable) {
		shown = undefined;
		showNone("The ledger cannot be read.");
		return [];
	}
	shown = answer;
	drawFleet();
	return absences(answer.fleets);
}

export function showFleetUnknown(failure) {
	failed = true;
	if (shown) {
		drawFleet();
	}
	else {
		showNone(failure.message);
	}
	return [{
		key: "fleet",
		title: "The other nodes' state is unknown",
		effects: `The request for the fleet failed. ${failure.message}`,
		remedy: "Check the way to this node, or open another node's console. This page keeps trying.",
	}];
}

function showNone(reason) {
	say({ "fleet-empty": reason, "fleet-count": "", "fleet-stale": "" });
	$("fleet").hidden = true;
}

/** Lists the chosen generator's nodes by zone. Once the answer is old, only their names are left. */
export function drawFleet() {
	if (!shown) {
		return;
	}
	const { zones, fleets } = shown;
	const { members, taken, numbers, time } = fleets.find(({ name }) => name === $("fleet-generator").value) ?? fleets[0];
	const isStale = failed || !isFresh("fleet");
	// A map, since a zone may be called anything, "__proto__" included.
	const groups = new Map(zones.map((zone) => [zone.name, []]));
	for (const member of members) {
		if (!groups.has(member.zone)) {
			groups.set(member.zone, []);
		}
		groups.get(member.zone).push(row(member, isStale ? [badge("", "Unknown")] : standing(member, Date.parse(time))));
	}
	say({
		"fleet-empty": groups.size ? "" : "No node holds a number.",
		"fleet-count": isStale ? "" : `${number(taken)} of ${number(numbers)} numbers taken`,
		"fleet-stale": isStale ? `This list is stale: nothing has arrived for ${span(Math.max(silenceOf("fleet"), 1000))}.` : "",
	});
	$("fleet").hidden = !groups.size;
	fill($("fleet"), [...groups].map(([name, rows]) => group(name, zones.find((zone) => zone.name === name), rows)));
}

/** A node has a number in each generator's fleet, and is named once: as silent, while any of its grants lasts. */
function absences(fleets) {
	const absent = fleets.flatMap(({ name, members }) => members.map((member) => ({ ...member, generator: name })))
		.filter(({ state, isThisNode }) => state in ABSENCES && !isThisNode);
	const named = new Set();
	return Object.entries(ABSENCES).flatMap(([state, { word, effects, remedy }]) => {
		const nodes = absent.filter((member) => member.state === state && !named.has(member.holder) && named.add(member.holder));
		const since = Math.min(...nodes.map(({ heartbeat }) => Date.parse(heartbeat)));
		return !nodes.length ? [] : [{
			key: word,
			title: nodes.length === 1 ? `A node is ${word}` : `${number(nodes.length)} nodes are ${word}`,
			effects: effects(listed(nodes.map((node) =>
				`${node.holder} (number ${node.number}${node.generator && ` of generator ${node.generator}`})`))),
			remedy,
			since,
			ageMillis: Date.parse(fleets[0].time) - since,
		}];
	});
}

function group(name, zone, rows) {
	return keyed(name ? `zone ${name}` : "none", element("div", "",
		element("h3", "", name ?? "No zone", element("span", "muted", zone ? `numbers ${zone.first}–${zone.last}` : "")),
		rows.length ? element("ul", "rows", ...rows) : element("p", "muted", "No node.")));
}

function row(member, cells) {
	return keyed(member.number, element("li", "",
		element("span", "number", String(member.number)),
		element("span", "name", element("span", "holder", member.holder), element("span", "muted", member.isThisNode ? " · this node" : "")),
		...cells));
}

function standing(member, time) {
	const [tone, label] = STATES[member.state];
	const heartbeat = element("span", "heartbeat muted", `heartbeat ${ago(time - Date.parse(member.heartbeat))}`);
	// A live node's ceiling can be in the ledger's past: a backfill's is, and so is that of a node whose clock is slow.
	const isOnItsOwnTime = member.state === "ALIVE" && Date.parse(member.ceiling) <= time;
	return [badge(tone, label), heartbeat, ...isOnItsOwnTime ? [] : [runway(member, tone, time)]];
}

/** The bar is the share of its last grant that a node has left. */
function runway({ ceiling, heartbeat, state }, tone, time) {
	const left = state === "QUARANTINED" ? 0 : Math.max(Date.parse(ceiling) - time, 0);
	const bar = element("progress", tone);
	bar.value = ceiling ? left / Math.max(Date.parse(ceiling) - Date.parse(heartbeat), left, 1) : 1;
	bar.ariaHidden = true;
	return element("span", "runway muted", bar, !ceiling ? "unlimited runway" : left ? `runway ${span(left)}` : "no runway");
}
