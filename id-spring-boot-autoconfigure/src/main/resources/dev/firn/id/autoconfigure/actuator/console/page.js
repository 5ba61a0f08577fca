// Everything reaches the page as a text node. Nothing here parses markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
	const node = document.createElement(tag);
	node.className = className;
	node.append(...children);
	return node;
}

export const badge = (tone, text) => element("span", `badge ${tone}`, text);

/** Names an element among its siblings, so that `fill` finds it again when others come and go. */
export function keyed(key, node) {
	node.dataset.key = key;
	return node;
}

/** Sets the text of each element by its id, and hides those that have none. */
export function say(texts) {
	for (const [id, text] of Object.entries(texts)) {
		fill($(id), [new Text(text)]);
		$(id).hidden = !text;
	}
}

/**
 * Makes the parent's children look like these, and touches only what differs. That keeps a selection and the focus,
 * and spares a screen reader from repeating itself.
 */
export function fill(parent, children) {
	const keys = new Set(children.map((child) => child.dataset?.key));
	[...parent.children].filter((old) => old.dataset.key && !keys.has(old.dataset.key)).forEach((old) => old.remove());
	let old = parent.firstChild;
	for (const child of children) {
		if (old?.nodeName === child.nodeName && old.dataset?.key === child.dataset?.key) {
			update(old, child);
			old = old.nextSibling;
		}
		else {
			parent.insertBefore(child, old);
		}
	}
	while (parent.childNodes.length > children.length) {
		parent.lastChild.remove();
	}
}

function update(old, fresh) {
	if (old.isEqualNode(fresh) || old.dataset?.pressed || isBeingCopied(old)) {
		return;
	}
	if (old instanceof Text) {
		rewrite(old, fresh.data);
		return;
	}
	old.getAttributeNames().filter((name) => !fresh.hasAttribute(name)).forEach((name) => old.removeAttribute(name));
	[...fresh.attributes].forEach(({ name, value }) => old.setAttribute(name, value));
	fill(old, [...fresh.childNodes]);
}

/** An error's words can change with each retry. */
const isBeingCopied = (node) => node.nodeName === "CODE" && !getSelection().isCollapsed && getSelection().containsNode(node, true);

/** Replaces only the stretch that differs, such as a countdown, since that drops any selection within it. */
function rewrite(node, text) {
	const shorter = Math.min(node.length, text.length);
	let head = 0;
	while (head < shorter && node.data[head] === text[head]) {
		head++;
	}
	let tail = 0;
	while (head + tail < shorter && node.data.at(-1 - tail) === text.at(-1 - tail)) {
		tail++;
	}
	node.replaceData(head, node.length - head - tail, text.slice(head, text.length - tail));
}

/** Lists the generators in a select, after any other options. It shows only where there is a choice. */
export function offer(select, generators, ...others) {
	const options = [...others, ...generators.map(({ name }) => new Option(name || "(unnamed)", name))];
	fill(select, options.map((option) => keyed(`:${option.value}`, option)));
	select.parentElement.hidden = generators.length < 2;
}

/** Names the part that each of an id's 64 bits belongs to, from the top. */
export function bitParts({ timeBits, nodeBits, counterBits }) {
	return [
		...Array(64 - timeBits - nodeBits - counterBits).fill("unused"),
		...Array(timeBits).fill("time"),
		...Array(nodeBits).fill("node"),
		...Array(counterBits).fill("counter"),
	];
}

/** Text with a button that copies it. */
export function quote(text) {
	const button = element("button", "small", "Copy");
	button.dataset.copies = "";
	return element("div", "code", element("code", "", text), button);
}

document.addEventListener("click", async ({ target: button }) => {
	if (!button.matches("[data-copies]")) {
		return;
	}
	const source = button.previousElementSibling;
	try {
		await navigator.clipboard.writeText(source.textContent);
		button.textContent = "Copied";
	}
	catch {
		// Browsers keep the clipboard from a page that is neither local nor on HTTPS. Most still copy a selection.
		getSelection().selectAllChildren(source);
		button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
	}
	$("copied").textContent = button.dataset.pressed = button.textContent;
	setTimeout(() => {
		button.textContent = "Copy";
		delete button.dataset.pressed;
		$("copied").textContent = "";
	}, 2500);
});

export const number = (value) => value.toLocaleString("en-US");

/** Names the first five, and counts the rest. */
export const listed = (names) => names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${number(names.length - 5)} more` : "");

export const utc = (instant) => new Date(instant).toISOString().replace("T", " ").replace("Z", " UTC");

export const toTheSecond = (instant) => utc(instant).replace(/\.\d+/, "");

/** Gives a duration in its largest unit and the next, such as "14 min 52 s". Below a year, it rounds down. */
export function span(millis) {
	const units = [["years", 31_557_600_000], ["d", 86_400_000], ["h", 3_600_000], ["min", 60_000], ["s", 1000], ["ms", 1]];
	const largest = units.findIndex(([, size]) => millis >= size);
	if (largest < 0) {
		return "0 s";
	}
	const [name, size] = units[largest];
	if (name === "years") {
		return `${number(Math.round(millis / size * 10) / 10)} years`;
	}
	const rest = size > 1000 ? Math.floor(millis % size / units[largest + 1][1]) : 0;
	return `${Math.floor(millis / size)} ${name}${rest ? ` ${rest} ${units[largest + 1][0]}` : ""}`;
}

export const ago = (millis) => `${span(millis < 1000 ? 0 : millis)} ago`;
