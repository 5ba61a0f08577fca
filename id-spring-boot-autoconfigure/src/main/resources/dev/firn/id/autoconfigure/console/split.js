const { $, bitParts, element, number, say, span } = await import(new URL("?part=page.js", import.meta.url));

/** The node's layout, as last seen. */
let followed = { epoch: "2025-01-01T00:00:00Z" };

/** Puts the sliders on the node's layout, whenever that is a new one. */
export function followLayout(layout) {
	if (layout.bits !== followed.bits || layout.epoch !== followed.epoch) {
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
		"nodes": number(2 ** nodeBits),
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
	return end <= Date.now() ? `${timeBits} time bits last ${span(2 ** timeBits)}, and have run out already. ${remedy}` : "";
}

$("split").addEventListener("input", draw);
draw();
