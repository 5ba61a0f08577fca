// A static import cannot name an address that differs from this one only in its query.
const service = await import(new URL("?part=service.js", import.meta.url));
const { report, showNoAnswer, showVerdict } = await import(new URL("?part=status.js", import.meta.url));
const { showIncidents } = await import(new URL("?part=incidents.js", import.meta.url));
const { showNode } = await import(new URL("?part=node.js", import.meta.url));
const { showFleet, showFleetError } = await import(new URL("?part=fleet.js", import.meta.url));
const { followNode } = await import(new URL("?part=id.js", import.meta.url));
const { followLayout } = await import(new URL("?part=split.js", import.meta.url));

/** Repeats a reading while the page is in view. Each has its own loop, so a slow ledger holds up only the fleet. */
async function watch(interval, read) {
	if (!document.hidden) {
		await read();
	}
	setTimeout(watch, interval, interval, read);
}

async function readNode() {
	try {
		const state = await service.state();
		showNode(state);
		report("incidents", showIncidents(state));
		showVerdict(state);
		followNode(state);
		followLayout(state.all[0].layout);
	}
	catch (failure) {
		showNode(null);
		showNoAnswer(failure);
	}
}

async function readFleet() {
	report("fleet", await service.fleet().then(showFleet).catch((failure) => showFleetError(failure.message)));
}

watch(1000, readNode);
watch(2000, readFleet);
