// The time, as the node and the ledger tell it. The browser only measures how long ago they did.

/** Answers come every second or two. */
const FRESH_FOR = 5000;

/** The last answer of "node" and of "fleet": when it arrived, and the time that it gave, if any. */
const answers = {};

export function heard(source, time) {
	answers[source] = { arrived: performance.now(), time: time && Date.parse(time) };
}

export const silenceOf = (source) => performance.now() - answers[source].arrived;

export const isFresh = (source) => source in answers && silenceOf(source) < FRESH_FOR;

/** The later of the two clocks, since ids are made by both this node and its peers. Undefined until one has told. */
export function now() {
	const times = Object.keys(answers).filter((source) => answers[source].time)
		.map((source) => answers[source].time + silenceOf(source));
	return times.length ? Math.max(...times) : undefined;
}
