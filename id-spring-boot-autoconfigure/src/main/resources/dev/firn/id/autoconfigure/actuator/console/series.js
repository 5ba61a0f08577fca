// The latest document numbers of each series.

const { $, element, fill, keyed, toTheSecond } = await import(new URL("?part=page.js", import.meta.url));

/** With an error, shows no number: one that was read earlier would pass for the latest. */
export function showSeries({ series, seriesError }) {
	$("series-box").hidden = !series && !seriesError;
	$("series-error").hidden = !seriesError;
	$("series-error").textContent = seriesError ? `The numbers cannot be read. ${seriesError}` : "";
	fill($("series"), Object.entries(series ?? {}).flatMap(([name, counts]) => counts.length
		? counts.map(({ number, scope, at }) => row(number, name, [scope && `For ${scope}`, toTheSecond(at)]))
		: [row("No number yet", name, [])]));
}

function row(number, name, notes) {
	const note = notes.filter(Boolean).join(" · ");
	return keyed(JSON.stringify([name, number, note]),
		element("li", "", element("b", "", number), element("span", "muted", name), element("p", "muted", note)));
}
