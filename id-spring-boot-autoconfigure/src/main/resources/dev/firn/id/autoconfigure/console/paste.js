// Finds the ids in text as people paste it. A reading is { text, as } with one of { id, uuid, hidden, fault }.

const MAX_LENGTH = 4096;

const MAX_READINGS = 8;

const MAX_ID = 2n ** 63n - 1n;

const SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/** Beside a longer one, a number with fewer digits is a date, a port or a count. */
const TELLING_DIGITS = 9;

/** Each form takes its text away from the later ones. Letters or digits on either side make it another word. */
const FORMS = [
	[/[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}/, uuid],
	[/[a-z]{1,16}_(?:-?[\da-z]){26}/, (text) => [{ text, as: "a hidden public id", hidden: text.toLowerCase() }]],
	[/[a-z]{1,16}_[0-7oil](?:-?[\da-z]){12}/, publicId],
	[/[a-z]{1,16}_(?=[a-z]*\d)(?!\d+[ln]?\b)[\da-z]{14,}/, fault("has the wrong length for a public id, which has 13 or 26 symbols after its prefix")],
	[/\d[.,]\d+e\+?\d\d/, fault("has been rounded, perhaps by a spreadsheet, and its last digits are lost. Copy the id as text")],
	[/0x[\da-f]+/, (text) => [whole(text, "a hexadecimal number", BigInt(text))]],
	[/[0-7oil][\da-z]{12}|(?<!-)[0-7](?:-?[\da-z]){12}(?!-)/, thirteen],
	[/(?<!\d[.,:])(?:\d{1,3}([,._'’ ])\d{3}(?:\1\d{3})*|\d\d?(?:,\d\d)+,\d{3})[ln]?(?![.,]\d)/, decimal],
	[/\d+(?:\.0+|[ln])?(?!\.\d)/, decimal],
].map(([form, read]) => [new RegExp(`(?<![\\p{L}\\d])(?:${form.source})(?![\\p{L}\\d])`, "giu"), read]);

/** Returns the readings, the likeliest first, or throws the reason that there is none. */
export function readingsOf(pasted) {
	if (pasted.length > MAX_LENGTH) {
		throw new Error(`That is over ${MAX_LENGTH} characters. Paste only the part with the id.`);
	}
	let text = clean(pasted);
	if (!text) {
		throw new Error("Paste an id first.");
	}
	if (/^\W*\d+\.\d*[1-9]\d*\W*$/.test(text) && !/^\W*\d{1,3}\.\d{3}\W*$/.test(text)) {
		throw new Error("That is a fraction, and an id is a whole number.");
	}
	const found = [];
	for (const [form, read] of FORMS) {
		text = text.replace(form, (match, ...rest) => {
			const at = rest.at(-2);
			const isNegative = /^\d/.test(match) && /(?:^|[^\p{L}\d-])[-−]$/u.test(text.slice(0, at));
			const readings = read(match).map((reading) => isNegative && "id" in reading ? negative(match) : reading);
			found.push(...readings.map((reading) => ({ ...reading, at })));
			return readings.length ? "#".repeat(match.length) : match;
		});
	}
	const telling = found.filter(({ text }) => text.length >= TELLING_DIGITS);
	const readings = (telling.length ? telling : found)
		.sort((a, b) => ("fault" in a) - ("fault" in b) || a.at - b.at)
		.filter((reading, i, all) => i === all.findIndex(({ text, as }) => text === reading.text && as === reading.as));
	if (!readings.length) {
		throw new Error("No id was found in that. An id is a whole number such as 8388636672, 13 symbols of base32, "
			+ "a public id such as ord_…, or a UUIDv7.");
	}
	return readings.slice(0, MAX_READINGS);
}

/** Undoes what terminals, URLs and editors do to text: colours, escapes, wide digits and invisible characters. */
function clean(text) {
	return text.replace(/\x1b\[[\d;]*m/g, "")
		.replace(/%([2-7][\da-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)))
		.normalize("NFKC")
		.replace(/\p{Default_Ignorable_Code_Point}/gu, "")
		.trim();
}

function fault(reason) {
	return (text) => [{ text, as: "no id", fault: `${text.length > 40 ? `${text.slice(0, 40)}…` : text} ${reason}.` }];
}

const negative = (text) => fault("is negative, and no id is")(`-${text}`)[0];

function whole(text, as, id) {
	return id <= MAX_ID ? { text, as, id } : fault(`is too large: no id is above ${MAX_ID}`)(text)[0];
}

function decimal(text) {
	const id = BigInt(text.replace(/^(\d{4,})\.0+$|^(\d+)\.00?$/, "$1$2").replace(/\D/g, ""));
	return [whole(text, "a decimal number", id)];
}

function base32(text, as, symbols) {
	const values = [...symbols.toUpperCase().replaceAll("-", "").replaceAll("O", "0").replace(/[IL]/g, "1")]
		.map((symbol) => SYMBOLS.indexOf(symbol));
	// With no digit it is a word, such as "international".
	return values.includes(-1) || !/\d/.test(symbols) ? []
		: [{ text, as, id: values.reduce((id, value) => id << 5n | BigInt(value), 0n) }];
}

/** Thirteen digits are both a number and base32. Only base32 is padded with zeros. */
function thirteen(text) {
	const readings = [.../^\d+[ln]?$/i.test(text) ? decimal(text) : [], ...base32(text, "base32", text)];
	return text.startsWith("0") ? readings.reverse() : readings;
}

function publicId(text) {
	const suffix = text.split("_")[1];
	return [...base32(text, "a public id", suffix), .../^[1-9]\d*$/.test(suffix) ? decimal(suffix) : []];
}

function uuid(text) {
	const hex = text.replaceAll("-", "").toLowerCase();
	if (!/^.{12}7...[89ab]/.test(hex)) {
		return fault(`is ${hex[12] === "7" ? "not a standard UUID" : `a UUID of version ${parseInt(hex[12], 16)}`}. Only a UUIDv7 is decoded`)(text);
	}
	return [{ text, as: "a UUIDv7", uuid: hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-") }];
}
