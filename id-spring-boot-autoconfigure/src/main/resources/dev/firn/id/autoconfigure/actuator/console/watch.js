// Keeps reading the node and its fleet, and hands each answer to the sections.

const service = await import(new URL("?part=service.js", import.meta.url));
const { heard } = await import(new URL("?part=clock.js", import.meta.url));
const { drawVerdict, reportFleet, reportNode, reportNoAnswer } = await import(new URL("?part=status.js", import.meta.url));
const { showIncidents } = await import(new URL("?part=incidents.js", import.meta.url));
const { showNode } = await import(new URL("?part=node.js", import.meta.url));
const { drawFleet, showFleet, showFleetUnknown } = await import(new URL("?part=fleet.js", import.meta.url));
const { showSeries } = await import(new URL("?part=series.js", import.meta.url));
const { followNode, followNoAnswer } = await import(new URL("?part=id.js", import.meta.url));
const { followLayout } = await import(new URL("?part=split.js", import.meta.url));

/** Repeats work while the page is in view. Each has its own loop, so a slow ledger holds up only the fleet. */
async function repeat(interval, work) {
	try {
		if (!document.hidden) {
			await work();
		}
	}
	finally {
		setTimeout(repeat, interval, interval, work);
	}
}

async function readNode() {
	try {
		const state = await service.state();
		heard("node", state.time);
		showNode(state);
		reportNode(state, showIncidents(state));
		followNode(state);
		followLayout(state);
	}
	catch (failure) {
		showNode(null);
		reportNoAnswer(failure);
		followNoAnswer();
	}
}

async function readFleet() {
	try {
		const answer = await service.fleet();
		heard("fleet", answer.fleets?.[0].time);
		reportFleet(showFleet(answer));
	}
	catch (failure) {
		reportFleet(showFleetUnknown(failure));
	}
}

async function readSeries() {
	showSeries(await service.series().catch(() => ({})));
}

function showAge() {
	drawVerdict();
	drawFleet();
}

repeat(1000, readNode);
repeat(2000, readFleet);
repeat(5000, readSeries);
repeat(1000, showAge);
document.addEventListener("visibilitychange", showAge);
