// Judges the readings of a paste by their times, in every layout of the node.
// A reading that has a number gains { generator, time }; one of a UUID gains { time }.

const { span } = await import(new URL("?part=page.js", import.meta.url));

/** Clocks differ, so an id is from the future only beyond this. */
const SKEW = 300_000;

/** Read as an id, almost any number that is no id falls within this of the epoch. */
const FIRST_DAYS = 30 * 86_400_000;

/** In other text, a smaller number is a date, a port or a count. */
const TELLING = 10n ** 9n;

/** A bit-reversed id is smaller only if its node, its counter and its last time bits were all zero. */
const LEAST_REVERSED = 2n ** 40n;

const UNIX_UNITS = { seconds: 1000, milliseconds: 1, microseconds: 1e-3, nanoseconds: 1e-6 };

const MAX_READINGS = 8;

export function partsOf(id, { timeBits, nodeBits, counterBits, epoch }) {
	const elapsed = id >> BigInt(nodeBits + counterBits);
	return {
		fits: elapsed >> BigInt(timeBits) === 0n,
		elapsed,
		time: Date.parse(epoch) + Number(elapsed),
		number: Number(BigInt.asUintN(nodeBits, id >> BigInt(counterBits))),
		counter: BigInt.asUintN(counterBits, id),
	};
}

/**
 * Returns the readings to offer, the likeliest first, and how many pieces of the text are left out. Throws the reason
 * if there is none. Readings in the layout of the `chosen` generator come first, however unlikely.
 */
export function rank(found, { generators, chosen, now, reveals }) {
	const all = found.flatMap((reading) => "id" in reading ? inLayouts(reading, generators, now) : [reading]);
	const isLikely = (reading) => !reading.fault && !doubtOf(reading, now);
	// Among unlikely times the nearest means nothing, so those keep their order.
	const distance = (reading) => reading.hidden ? (reveals ? 0 : Number.MAX_VALUE) : Math.abs(now - reading.time);
	const likely = all.filter(isLikely).sort((a, b) => distance(a) - distance(b));
	const best = likely.length ? likely : bestGuesses(all, now);
	if (!best.length) {
		throw new Error(whyNone(all, now));
	}
	const inChosen = best.flatMap(({ id }) => all.filter((it) => it.generator && it.generator.name === chosen && it.id === id));
	const readings = [...new Set([...inChosen, ...best])].slice(0, MAX_READINGS);
	const isOffered = (it) => readings.some(({ text, at }) => text === it.text || at === it.at);
	const leftOut = new Set(all.filter((it) => (isTelling(it) || isLikely(it)) && !isOffered(it)).map(({ at }) => at)).size;
	return { readings, leftOut };
}

/** Returns why a reading's time may be wrong, or nothing. */
export function doubtOf(reading, now) {
	const { time, generator, isReversed, isFarFetched } = reading;
	const unit = unixUnit(reading, now);
	if (unit) {
		return `This looks more like a Unix time in ${unit} than an id.`;
	}
	if (time > now + SKEW) {
		// The span is rough, since the text is announced whenever it changes.
		return `This time is in the future, by ${span(time - now).replace(/ \d+ \w+$/, "")}. `
			+ (generator ? "Perhaps the id is of another layout, or bit-reversed." : "Perhaps the clock that made it was wrong.");
	}
	if (time < (generator ? Date.parse(generator.layout.epoch) : 0) + FIRST_DAYS) {
		return "This time is in the first days after the epoch, where almost any small number falls. "
			+ "Perhaps it is a counter's number, an id of another layout, or no id.";
	}
	if (isReversed) {
		return "This time holds only if the id was stored bit-reversed. Otherwise it is of another layout, or no id.";
	}
	return isFarFetched ? "Base32 with no letter in it is rare, so this is more likely a plain number." : "";
}

/** Names the unit in which the text is a Unix time that is nearer to now than the reading's own. */
function unixUnit({ text, time, isReversed }, now) {
	const isNearer = (unixTime) => unixTime < now + FIRST_DAYS
		&& Math.abs(now - unixTime) < Math.max(Math.abs(now - time), isReversed ? 10 * FIRST_DAYS : 0);
	return Object.keys(UNIX_UNITS).find((unit) => /^\d+$/.test(text) && isNearer(Number(text) * UNIX_UNITS[unit]));
}

/** Reads a number in each layout that it fits, and bit-reversed too if it makes no sense as it is. */
function inLayouts(reading, generators, now) {
	const read = (it) => generators.filter(({ layout }) => partsOf(it.id, layout).fits)
		.map((generator) => ({ ...it, generator, time: partsOf(it.id, generator.layout).time }));
	const plain = read(reading);
	if (plain.some((it) => !doubtOf(it, now) || unixUnit(it, now))) {
		return plain;
	}
	const id = BigInt(`0b${[...reading.id.toString(2).padStart(63, "0")].reverse().join("")}`);
	const reversed = reading.id < LEAST_REVERSED || reading.isFarFetched ? []
		: read({ ...reading, id, as: `${reading.as}, bit-reversed`, isReversed: true }).filter(({ time }) => time <= now + SKEW);
	const layouts = [...new Set(generators.map(({ layout }) => layout.bits))].join(" and ");
	const tooWide = { ...reading, fault: `${reading.id} is wider than the layout ${layouts}. Perhaps it is of another layout.` };
	return plain.length + reversed.length ? [...plain, ...reversed] : [tooWide];
}

const isTelling = ({ id, isAlone, isNumeral }) => isAlone || !isNumeral || id >= TELLING;

/** With nothing likely, each piece that could be meant as an id is offered, in the first layout that it fits. */
function bestGuesses(all, now) {
	const isSound = ({ isReversed, ...reading }) => isReversed && !doubtOf(reading, now);
	return all.filter((it) => !it.fault && isTelling(it) && (it.isAlone || !unixUnit(it, now)))
		.sort((a, b) => Boolean(isSound(b)) - Boolean(isSound(a)))
		.filter((it, index, guesses) => index === guesses.findIndex(({ id, uuid }) => id === it.id && uuid === it.uuid));
}

function whyNone(all, now) {
	const faulty = all.find(({ fault }) => fault);
	const timestamp = all.find((it) => unixUnit(it, now));
	if (faulty?.isAlone) {
		return faulty.fault;
	}
	return `No id was found in that. ${faulty?.fault ?? (timestamp ? `${timestamp.text} looks like a Unix time.`
		: "An id is a whole number such as 263894975365615616, 13 symbols of base32, a public id such as ord_…, or a UUIDv7.")}`;
}
