// Decodes in the page, by the node's layout. Ids stay strings or BigInt: a number would round them.

const { $, bitParts, element, fill, number, offer, say, span, utc } = await import(new URL("?part=page.js", import.meta.url));
const { readingsOf } = await import(new URL("?part=paste.js", import.meta.url));
const { Outage, issue, reveal } = await import(new URL("?part=service.js", import.meta.url));

/** Clocks differ, so an id is from the future only beyond this. */
const SKEW = 300_000;

/** The last millisecond that JavaScript can write as a date. */
const LAST_DATE = 8.64e15;

/** The node's last answer. */
let node;

/** The readings on offer, and the one that is chosen. */
let readings = [];
let chosen;

/** What the panel shows: one of { note }, { busy }, { failure } and { result }, which is a reading with its id. */
let view = { note: $("id-empty").textContent };

/** Takes the node's present layout, and withdraws an error that the node has got over. */
export function followNode(state) {
	node = state;
	offer($("id-generator"), state.all);
	$("make").hidden = !state.idApi;
	if (view.failure instanceof Outage && state.status === "UP") {
		view = { note: "The node is back. Try again." };
	}
	draw();
}

/** Shows the reading that `work` gives, unless something else has been asked for meanwhile. */
async function show(work) {
	const turn = view = { busy: true };
	draw();
	const outcome = await work().then((result) => ({ result }), (failure) => ({ failure }));
	if (view === turn) {
		view = outcome;
		draw();
	}
}

async function resolve(reading) {
	chosen = reading;
	if (reading.fault) {
		throw new Error(reading.fault);
	}
	if (!node) {
		throw new Outage("The node has not said yet what its layout is.");
	}
	if (!reading.hidden) {
		return reading;
	}
	if (!node.reveals) {
		throw new Error(`${reading.text} is a hidden public id. Decoding it undoes the hiding, so that is closed until `
			+ "management.endpoint.firnconsole.access=unrestricted.");
	}
	return { ...reading, id: BigInt(await reveal(reading.hidden)) };
}

const layout = () => node.all.find(({ name }) => name === $("id-generator").value).layout;

function partsOf(id) {
	const { timeBits, nodeBits, counterBits, epoch } = layout();
	const elapsed = id >> BigInt(nodeBits + counterBits);
	return {
		fits: elapsed >> BigInt(timeBits) === 0n,
		elapsed,
		time: Date.parse(epoch) + Number(elapsed),
		number: Number(BigInt.asUintN(nodeBits, id >> BigInt(counterBits))),
		counter: BigInt.asUintN(counterBits, id),
	};
}

function isPossible(id) {
	const { fits, time } = partsOf(id);
	return fits && time <= Date.now() + SKEW;
}

/** Adds the bit-reversed reading of each id that makes sense only so. */
function withReversals(found) {
	return found.flatMap((reading) => {
		if (!node || reading.id === undefined || isPossible(reading.id)) {
			return [reading];
		}
		const id = BigInt(`0b${[...reading.id.toString(2).padStart(63, "0")].reverse().join("")}`);
		return isPossible(id) ? [reading, { text: reading.text, as: `${reading.as}, bit-reversed`, id }] : [reading];
	});
}

function draw() {
	const { note = "", busy = false, failure, result } = view;
	const tooWide = result?.id !== undefined && !partsOf(result.id).fits;
	say({
		"id-empty": busy ? "Waiting for the node…" : note,
		"id-error": tooWide
			? `${result.id} is wider than the layout ${layout().bits}. Perhaps it is of another layout, or bit-reversed.`
			: failure?.message ?? "",
	});
	$("id-empty").classList.toggle("busy", busy);
	$("decode").ariaBusy = busy;
	$("id-result").hidden = !result || tooWide;
	$("readings").hidden = readings.length < 2;
	fill($("readings"), readings.map(choice));
	if (result && !tooWide) {
		say({ "id-read": result.text ? `Read ${result.text} as ${result.as}.` : "Made by this node." });
		(result.uuid ? drawUuid : drawId)(result);
	}
}

function choice(reading, index) {
	const button = element("button", "", `${reading.text} as ${reading.as}`);
	button.value = index;
	button.ariaPressed = reading === chosen;
	return button;
}

function drawId({ id }) {
	const { timeBits, nodeBits, counterBits } = layout();
	const parts = partsOf(id);
	const zone = node.zones.find(({ first, last }) => first <= parts.number && parts.number <= last);
	const bits = id.toString(2).padStart(64, "0");
	$("bits").hidden = false;
	fill($("bits"), bitParts(layout()).map((part, i) => element("span", bits[i] === "1" ? `${part} one` : part, bits[i])));
	say({
		"id": String(id),
		"id-doubt": doubt(parts.time, "Perhaps the id is of another layout, or bit-reversed."),
		"id-time": parts.time <= LAST_DATE ? utc(parts.time) : "After the year 275,000",
		"id-time-note": `${timeBits} bits · ${number(parts.elapsed)} ms since the epoch`,
		"id-node": String(parts.number),
		"id-node-note": `${nodeBits} bits${zone ? ` · zone ${zone.name}` : ""}`,
		"id-counter": String(parts.counter),
		"id-counter-note": `${counterBits} bits · ${number(2 ** counterBits)} per ms`,
	});
}

function drawUuid({ uuid }) {
	const time = parseInt(uuid.replace("-", "").slice(0, 12), 16);
	$("bits").hidden = true;
	say({
		"id": uuid,
		"id-doubt": doubt(time, "Perhaps the clock that made it was wrong."),
		"id-time": utc(time),
		"id-time-note": "48 bits · the rest names no node",
		"id-node": "",
		"id-counter": "",
	});
}

/** The span is rough, since the text is announced whenever it changes. */
function doubt(time, guess) {
	const ahead = time - Date.now();
	return ahead > SKEW ? `This time is in the future, by ${span(ahead).replace(/ \d+ \w+$/, "")}. ${guess}` : "";
}

$("decode").addEventListener("submit", (event) => {
	event.preventDefault();
	readings = [];
	show(async () => {
		readings = withReversals(readingsOf($("pasted").value));
		return resolve(readings[0]);
	});
});
$("readings").addEventListener("click", ({ target }) => {
	if (target.matches("button")) {
		show(() => resolve(readings[target.value]));
	}
});
$("make").addEventListener("click", () => {
	readings = [];
	$("id-generator").value = "";
	show(async () => ({ id: BigInt(await issue(node.idApi)) }));
});
$("id-generator").addEventListener("change", draw);
