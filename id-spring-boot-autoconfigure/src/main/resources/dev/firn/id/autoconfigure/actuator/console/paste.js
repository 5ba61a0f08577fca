// Finds what could be an id in text as people paste it, and leaves it to likely.js to judge between them.
// A reading is { text, as, at, isAlone } with one of { id, uuid, hidden, fault }.

const MAX_LENGTH = 4096;

const MAX_ID = 2n ** 63n - 1n;

/** An invisible character, which cleaned text never has. */
const PADDING = "\u200b";

const SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/** A form that letters or digits on either side would make part of another word. */
const word = (form) => new RegExp(`(?<![a-z\\d])(?:${form.source})(?![a-z\\d])`, "gi");

/** Each form that gives a reading takes its text away from the later ones. */
const FORMS = [
	[word(/[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}/), uuid],
	[word(/[a-z]{1,16}_(?:-?[\da-z]){26}/), (text) => [{ text, as: "a hidden public id", hidden: text.toLowerCase() }]],
	[word(/[a-z]{1,16}_[0-7oil](?:-?[\da-z]){12}/), publicId],
	[word(/[a-z]{1,16}_(?=[a-z]*\d)(?![a-z]*\d{14})[\da-z]{14,}/), fault("has the wrong length for a public id, which has 13 or 26 symbols after its prefix")],
	[word(/\d{1,3}(?:[.,]\d+)?e\+?(?:09|1\d)/), fault("has been rounded, perhaps by a spreadsheet, and its last digits are lost. Copy the id as text")],
	[word(/0x[\da-f]+/), (text) => [whole(text, "a hexadecimal number", BigInt(text))]],
	[word(/[0-7oil][\da-z]{12}|(?<!-)[0-7](?:-?[\da-z]){12}(?!-)/), thirteen],
	[word(/(?<!\d[.,:])(?:\d{1,3}([,._'’ ])\d{3}(?:\1\d{3})*|\d\d?(?:,\d\d)+,\d{3})(?:[.,]00?|[ln])?(?![.,]\d)/), grouped],
	[word(/\d+(?:\.0+|[ln])?(?!\.\d)/), decimal],
	// So many digits are no accident, whatever touches them.
	[/\d{10,}/g, decimal],
];

/** Returns the readings in the order of the text, or throws the reason that it cannot hold an id. */
export function readingsOf(pasted) {
	if (pasted.length > MAX_LENGTH) {
		throw new Error(`That is over ${MAX_LENGTH} characters. Paste only the part with the id.`);
	}
	const text = clean(pasted);
	if (!text) {
		throw new Error("Paste an id first.");
	}
	if (/^\W*\d+\.\d*[1-9]\d*\W*$/.test(text) && !/^\W*\d{1,3}\.\d{3}\W*$/.test(text)) {
		throw new Error("That is a fraction, and an id is a whole number.");
	}
	// "%26" is an escape in a URL, and the start of an id after LIKE. So the text is read both ways.
	const hasStrayPercent = /%(?![\da-f]{2})/i.test(text);
	return (hasStrayPercent ? [text, unescaped(text)] : [unescaped(text), text]).flatMap(scan)
		.filter((reading, i, all) => i === all.findIndex(({ text, as }) => text === reading.text && as === reading.as))
		.sort((a, b) => a.at - b.at);
}

/** Undoes what terminals and editors do to text: colours, wide digits and invisible characters. */
function clean(text) {
	return text.replace(/\x1b\[[\d;]*[mK]/g, "").normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "").trim();
}

/** Undoes the escapes of URLs and of JSON. Each is padded, so that what follows it ends where it did. */
function unescaped(text) {
	return text.replace(/%([\da-f]{2})|\\u([\da-f]{4})|\\[nrt]/gi, (escape, byte, unit) =>
		String.fromCharCode(parseInt(byte ?? unit ?? "20", 16)).padStart(escape.length, PADDING));
}

/** A piece's place is where it ends, which is the same with and without the escapes before it. */
function scan(padded) {
	const places = [...padded.split("").keys()].filter((place) => padded[place] !== PADDING);
	const text = padded.replaceAll(PADDING, "");
	const found = [];
	let rest = text;
	for (const [form, read] of FORMS) {
		rest = rest.replace(form, (match, ...more) => {
			const start = more.at(-2);
			const isNegative = /^\d/.test(match) && /(?:^|[\s=:,(["'])[-−]$/.test(text.slice(0, start));
			const isAlone = !/[\p{L}\d]/u.test(text.replace(match, ""));
			const readings = read(match).map((reading) => isNegative && reading.id ? negative(match) : reading);
			found.push(...readings.map((reading) => ({ ...reading, isAlone, at: places[start + match.length - 1] })));
			return readings.length ? "#".repeat(match.length) : match;
		});
	}
	return found;
}

function fault(reason) {
	return (text) => [{ text, as: "no id", fault: `${text.length > 40 ? `${text.slice(0, 40)}…` : text} ${reason}.` }];
}

const negative = (text) => fault("is negative, and no id is")(`-${text}`)[0];

function whole(text, as, id) {
	return id <= MAX_ID ? { text, as, id, isNumeral: true } : fault(`is too large: no id is above ${MAX_ID}`)(text)[0];
}

function decimal(text) {
	const id = BigInt(text.replace(/^(\d{4,})\.0+$|[.,]00?$/, "$1").replace(/\D/g, ""));
	return [whole(text, "a decimal number", id)];
}

function grouped(text) {
	const isAddress = /^\d+(?:\.\d+){3}$/.test(text) && text.split(".").every((part) => part < 256);
	return isAddress ? [] : decimal(text);
}

function base32(text, as, symbols) {
	const values = [...symbols.toUpperCase().replaceAll("-", "").replaceAll("O", "0").replace(/[IL]/g, "1")]
		.map((symbol) => SYMBOLS.indexOf(symbol));
	// With no digit it is a word, such as "international".
	return values.includes(-1) || !/\d/.test(symbols) ? []
		: [{ text, as, id: values.reduce((id, value) => id << 5n | BigInt(value), 0n), isFarFetched: /^[1-9][\d-]*[ln]?$/i.test(symbols) }];
}

/** Thirteen digits are both a number and base32. Only base32 is padded with zeros. */
function thirteen(text) {
	const readings = [.../^\d+[ln]?$/i.test(text) ? decimal(text) : [], ...base32(text, "base32", text)];
	return text.startsWith("0") ? readings.reverse() : readings;
}

function publicId(text) {
	const suffix = text.split("_")[1];
	return [.../^[1-9]\d*$/.test(suffix) ? decimal(suffix) : [], ...base32(text, "a public id", suffix)];
}

function uuid(text) {
	const hex = text.replaceAll("-", "").toLowerCase();
	if (!/^.{12}7...[89ab]/.test(hex)) {
		return fault(`is ${hex[12] === "7" ? "not a standard UUID" : `a UUID of version ${parseInt(hex[12], 16)}`}. Only a UUIDv7 is decoded`)(text);
	}
	const time = parseInt(hex.slice(0, 12), 16);
	return [{ text, as: "a UUIDv7", uuid: hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"), time }];
}
