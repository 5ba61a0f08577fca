// Decodes in the page, by the node's layout. Ids stay strings or BigInt: a number would round them.

const { $, bitParts, element, fill, number, offer, say, utc } = await import(new URL("?part=page.js", import.meta.url));
const { now } = await import(new URL("?part=clock.js", import.meta.url));
const { readingsOf } = await import(new URL("?part=paste.js", import.meta.url));
const { doubtOf, partsOf, rank } = await import(new URL("?part=likely.js", import.meta.url));
const { Outage, issue, reveal } = await import(new URL("?part=service.js", import.meta.url));

/** The last millisecond that JavaScript can write as a date. */
const LAST_DATE = 8.64e15;

/** The choice of layout that leaves it to the page. No generator can have this name. */
const ANY_LAYOUT = "*";

/** The node's last answer. */
let node;

/** Whether the node has been seen to make no ids, since the panel began to show what it does. */
let wasDown = false;

/** The text that was last decoded, unless an id has been made since. */
let pasted;

/** What `rank` made of it, and the reading that is shown. */
let offered = { readings: [] };
let chosen;

/** What the panel shows: one of { note }, { busy }, { failure } and { result }, which is a reading with its time. */
let view = { note: $("id-empty").textContent };

/** Takes the node's present layouts, and withdraws an error that the node has got over. */
export function followNode(state) {
	const layoutsOf = (it) => JSON.stringify(it?.all.map(({ name, layout }) => [name, layout]));
	const hasNewLayouts = layoutsOf(state) !== layoutsOf(node);
	node = state;
	offer($("id-generator"), state.all, new Option("the likeliest", ANY_LAYOUT));
	$("make").hidden = !state.idApi;
	if (!state.all[0].issues) {
		wasDown = true;
	}
	else if (wasDown && view.failure instanceof Outage) {
		view = { note: "The node is back. Try again." };
	}
	if (hasNewLayouts) {
		decode();
	}
	draw();
}

export function followNoAnswer() {
	wasDown = true;
}

/** Shows the reading that `work` gives, unless something else has been asked for meanwhile. */
async function show(work) {
	const turn = view = { busy: true };
	wasDown = node?.all[0].issues === false;
	draw();
	const outcome = await work().then((result) => ({ result }), (failure) => ({ failure }));
	if (view === turn) {
		view = outcome;
		draw();
	}
}

const ranked = (readings) => rank(readings, { generators: node.all, chosen: $("id-generator").value, now: now(), reveals: node.reveals });

function decode() {
	if (pasted === undefined) {
		return;
	}
	offered = { readings: [] };
	show(async () => {
		const found = readingsOf(pasted);
		if (!node) {
			throw new Outage("The node has not said yet what its layout is.");
		}
		offered = ranked(found);
		return resolve(offered.readings[0]);
	});
}

async function resolve(reading) {
	chosen = reading;
	if (!reading.hidden) {
		return reading;
	}
	if (!node.reveals) {
		throw new Error(`${reading.text} is a hidden public id. Decoding it undoes the hiding, so that is closed until `
			+ "management.endpoint.firnconsole.access=unrestricted.");
	}
	const { hidden, ...rest } = reading;
	return ranked([{ ...rest, id: BigInt(await reveal(hidden)) }]).readings[0];
}

function draw() {
	const { note = "", busy = false, failure, result } = view;
	const { readings, leftOut } = offered;
	say({
		"id-empty": busy ? "Waiting for the node…" : note,
		"id-error": failure?.message ?? "",
		"id-left-out": leftOut ? `${leftOut === 1 ? "One less likely number was" : `${leftOut} less likely numbers were`} left out. `
			+ "Paste one alone to decode it." : "",
	});
	$("id-empty").classList.toggle("busy", busy);
	$("decode").ariaBusy = busy;
	$("id-result").hidden = !result;
	$("readings").hidden = readings.length < 2;
	fill($("readings"), readings.map(choice));
	if (result) {
		const doubt = result.text ? doubtOf(result, now()) : "";
		const isNoneLikely = doubt && readings.every((it) => it === chosen || doubtOf(it, now())) && chosen.generator?.name !== $("id-generator").value;
		say({
			"id-read": result.text ? `Read ${describe(result)}.` : `Made by this node${layoutOf(result)}.`,
			"id-doubt": isNoneLikely ? `No likely id was found. ${doubt}` : doubt,
		});
		(result.uuid ? drawUuid : drawId)(result);
	}
}

/** Says nothing of the unnamed generator, unless a named one is chosen. */
function layoutOf({ generator }) {
	if (generator?.name) {
		return `, in the layout of ${generator.name}`;
	}
	return generator && ![ANY_LAYOUT, ""].includes($("id-generator").value) ? ", in the unnamed generator's layout" : "";
}

const describe = (reading) => `${reading.text} as ${reading.as}${layoutOf(reading)}`;

function choice(reading, index) {
	const button = element("button", "", describe(reading));
	button.value = index;
	button.ariaPressed = reading === chosen;
	return button;
}

function drawId({ id, generator: { layout } }) {
	const { timeBits, nodeBits, counterBits } = layout;
	const parts = partsOf(id, layout);
	const zone = node.zones.find(({ first, last }) => first <= parts.number && parts.number <= last);
	const bits = id.toString(2).padStart(64, "0");
	$("bits").hidden = false;
	fill($("bits"), bitParts(layout).map((part, i) => element("span", bits[i] === "1" ? `${part} one` : part, bits[i])));
	say({
		"id": String(id),
		"id-time": parts.time <= LAST_DATE ? utc(parts.time) : "After the year 275,000",
		"id-time-note": `${timeBits} bits · ${number(parts.elapsed)} ms since the epoch`,
		"id-node": String(parts.number),
		"id-node-note": `${nodeBits} bits${zone ? ` · zone ${zone.name}` : ""}`,
		"id-counter": String(parts.counter),
		"id-counter-note": `${counterBits} bits · ${number(2 ** counterBits)} per ms`,
	});
}

function drawUuid({ uuid, time }) {
	$("bits").hidden = true;
	say({
		"id": uuid,
		"id-time": utc(time),
		"id-time-note": "48 bits · the rest names no node",
		"id-node": "",
		"id-counter": "",
	});
}

$("decode").addEventListener("submit", (event) => {
	event.preventDefault();
	pasted = $("pasted").value;
	decode();
});
$("id-generator").addEventListener("change", () => {
	decode();
	draw();
});
$("readings").addEventListener("click", ({ target }) => {
	if (target.matches("button")) {
		show(() => resolve(offered.readings[target.value]));
	}
});
$("make").addEventListener("click", () => {
	pasted = undefined;
	offered = { readings: [] };
	// The HTTP API has only the unnamed generator, whichever is chosen.
	show(async () => ({ id: BigInt(await issue(node.idApi)), generator: node.all[0] }));
});
