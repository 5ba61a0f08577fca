const { $, bitParts, element, number, say, span } = await import(new URL("?part=page.js", import.meta.url));
const { now } = await import(new URL("?part=clock.js", import.meta.url));

/** How far a finger moves, in pixels, before it shows whether it slides or scrolls. */
const SLOP = 10;

/** The node's layout, as last seen. */
let followed = { epoch: "2025-01-01T00:00:00Z" };

/** How many numbers a ledger can keep a record of. */
let maxRecords = Infinity;

/** Where a finger landed on a slider and what that showed then, until the finger moves along it or lifts. */
let landing;

/** Puts the sliders on the node's layout, whenever that is a new one. */
export function followLayout(state) {
	const { layout } = state.all[0];
	if (layout.bits !== followed.bits || layout.epoch !== followed.epoch) {
		maxRecords = state.maxRecords;
		followed = layout;
		$("node-bits").value = layout.nodeBits;
		$("counter-bits").value = layout.counterBits;
		$("all-bits").value = layout.timeBits + layout.nodeBits + layout.counterBits;
		draw();
	}
}

function draw() {
	const [nodeBits, counterBits, allBits] = ["node-bits", "counter-bits", "all-bits"].map((id) => {
		$(id).nextElementSibling.textContent = $(id).value;
		return $(id).valueAsNumber;
	});
	const timeBits = allBits - nodeBits - counterBits;
	const end = Date.parse(followed.epoch) + 2 ** timeBits;
	const error = faultOf(timeBits, end);
	say({ "split-error": error });
	$("split").parentElement.classList.toggle("faulty", Boolean(error));
	if (error) {
		return;
	}
	$("split-bits").replaceChildren(...bitParts({ timeBits, nodeBits, counterBits })
		.map((part) => element("span", part === "unused" ? part : `${part} one`)));
	const year = new Date(end).getUTCFullYear();
	say({
		"years": span(2 ** timeBits),
		"years-note": `${timeBits} bits${year <= 9999 ? ` · until ${year}` : ""}`,
		"nodes": number(Math.min(2 ** nodeBits, maxRecords)),
		"nodes-note": 2 ** nodeBits > maxRecords ? "all that a ledger holds" : "at once",
		"rate": number(2 ** counterBits * 1000),
		"yaml": `firn:
  layout:
    epoch: ${followed.epoch}
    time-bits: ${timeBits}
    node-bits: ${nodeBits}
    counter-bits: ${counterBits}
`,
	});
}

function faultOf(timeBits, end) {
	const remedy = "Take bits from the node or the counter, or allow more in all.";
	if (timeBits > 62) {
		return "Time can have 62 bits at most. Give a bit to the node or the counter.";
	}
	if (timeBits < 1) {
		return `That leaves no bits for time. ${remedy}`;
	}
	return end <= now() ? `${timeBits} time bits last ${span(2 ** timeBits)}, and have run out already. ${remedy}` : "";
}

// A browser moves the slider to a finger as it lands, before it knows that the finger is there to scroll.
$("split").addEventListener("pointerdown", ({ pointerType, target, screenX, screenY }) => {
	landing = pointerType === "mouse" ? undefined : { value: target.value, x: screenX, y: screenY };
});
$("split").addEventListener("pointermove", ({ screenX, screenY }) => {
	if (landing && Math.abs(screenX - landing.x) > Math.max(Math.abs(screenY - landing.y), SLOP)) {
		landing = undefined;
	}
});
$("split").addEventListener("input", ({ target }) => {
	if (landing) {
		landing.tapped = target.value;
		target.value = landing.value;
	}
	draw();
});
// A finger that scrolls gives no pointerup.
$("split").addEventListener("pointerup", ({ target }) => {
	if (landing?.tapped) {
		target.value = landing.tapped;
		draw();
	}
	landing = undefined;
});
for (const end of ["touchend", "touchcancel"]) {
	$("split").addEventListener(end, () => landing = undefined);
}
draw();
