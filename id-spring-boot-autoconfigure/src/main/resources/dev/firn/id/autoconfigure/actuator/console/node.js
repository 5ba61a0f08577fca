// This node: its unnamed generator, its counters and its named generators.

const { $, badge, element, fill, keyed, number, offer, span, toTheSecond } = await import(new URL("?part=page.js", import.meta.url));

const CLOCKS = {
	OK: () => ["good", "In order"],
	BEHIND: (clock) => ["bad", `${span(clock.behindMillis)} behind`],
	JUMPED: (clock) => ["warn", `Jumped ${span(clock.aheadMillis)}`],
	CONTRADICTED: (clock) => ["bad", `${span(clock.aheadMillis)} ahead`],
	EXHAUSTED: () => ["bad", "Past the layout's end"],
};

const GRANTS = { GRANTED: "Granted", EXPIRED: "Expired", LOST: "Number lost", CLOSED: "Closed" };

const COUNTERS = { OK: ["good", "In order"], DRAINING: ["warn", "Draining"], EXHAUSTED: ["bad", "Exhausted"] };

const clockBadge = (clock) => badge(...CLOCKS[clock.state](clock));

const grantBadge = (node) => badge(node.state === "GRANTED" ? "good" : "bad", GRANTS[node.state]);

const lifetime = (layout) => `${layout.bits}, until ${layout.lastsUntil.match(/\d+/)}`;

/** With no state, shows nothing: what was true before the node fell silent would mislead. */
export function showNode(state) {
	fill($("facts"), state ? facts(state.all[0]) : []);
	list("counters", Object.entries(state?.blocks ?? {}).map((entry) => counter(entry, state.countersCutOff)));
	list("generators", state?.all.slice(1).map(generator) ?? []);
	if (state) {
		offer($("fleet-generator"), state.all);
	}
}

function list(id, rows) {
	$(`${id}-box`).hidden = !rows.length;
	fill($(id), rows);
}

/** An unlimited grant ends beyond any date that JavaScript has. */
function facts({ clock, node, layout }) {
	return Object.entries({
		"This node": node.holder,
		"Number": `${node.number} · source ${node.source}`,
		"Zone": node.zone ?? "none",
		"Clock": clockBadge(clock),
		"Grant": grantBadge(node),
		"Granted until": Number.isNaN(Date.parse(node.grantedUntil)) ? "further notice" : toTheSecond(node.grantedUntil),
		"Layout": lifetime(layout),
	}).map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)));
}

/** A counter learns that its database is gone only at its next fetch. */
function counter([name, { state, remaining }], isCutOff) {
	return row(name, badge(...COUNTERS[isCutOff && state === "OK" ? "DRAINING" : state]), `${number(remaining)} numbers in memory`);
}

function generator({ name, namespace, clock, node, layout }) {
	return row(name, clock.state === "OK" ? grantBadge(node) : clockBadge(clock),
		`Number ${node.number} in namespace ${namespace} · ${lifetime(layout)}`);
}

function row(name, state, note) {
	return keyed(name, element("li", "", element("b", "", name), state, element("p", "muted", note)));
}
