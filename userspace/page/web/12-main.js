// SPDX-License-Identifier: GPL-2.0-only
// What a person does to the page. The address has the window, the filter and the open sections.

const TYPING_MS = 150;
const savedPieces = document.querySelectorAll("script.saved");
let opened = new Set(), typing;

// While there is a filter, every section that has a match is open.
function openSections() {
	for (const section of byId("sections").children)
		section.open = byId("filter").value.trim() !== "" || opened.has(section.dataset.section);
}

function readAddress() {
	const address = new URLSearchParams(location.hash.slice(1));
	const numberUpTo = (name, most) => /^[1-9]\d*$/.test(address.get(name)) && address.get(name) <= most ? Number(address.get(name)) : null;

	byId("filter").value = address.get("filter") ?? "";
	opened = new Set(address.get("open")?.split(" "));
	openSections();
	return {seconds: numberUpTo("span", savedPieces.length ? 1e10 : SPANS.at(-1)), until: 1000 * numberUpTo("until", 1e10) || null};
}

// A window that only this tab has readings for would be empty for anyone else.
function writeAddress(method) {
	const fields = {filter: byId("filter").value, open: [...opened].join(" "), span: !state.totals && state.seconds,
		until: state.present?.has_history && state.until / 1000};
	const hash = `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;

	if (hash !== location.hash)
		window.history[method](null, "", hash);
}

function showWindow({seconds, until}) {
	const before = `${state.seconds} ${state.until}`;

	Object.assign(state, {seconds, until});
	if (!state.present)
		return;
	state.seconds = Math.min(seconds ?? defaultSeconds(), state.present.has_history ? Infinity : LIVE_SECONDS);
	getSelection().removeAllRanges();
	// What was found for one window must never stand under the times of another.
	if (state.present.has_history && before !== `${state.seconds} ${state.until}`) {
		setHistory(null);
		loadContext();
	}
	draw();
}

// Back then returns to the window before.
function goTo(seconds, until) {
	showWindow({seconds, until: until && 1000 * Math.floor(until / 1000)});
	writeAddress("pushState");
}

// A fixed window ends at a recorded sample, or later samples would change its figures.
function latestEnd() {
	const last = state.recorded.points.at(-1)?.end;
	return state.present.has_history && state.until === null && boardNow() - last < SETTLED_MS ? last : boardNow();
}

function zoomIn(start, end) {
	const saved = savedHistoryOf(start, end);
	const seconds = SPANS.find(length => 1000 * length >= 1.5 * (end - start)) ?? SPANS.at(-1);

	if (saved !== state.saved[0])
		goTo(Math.round((saved.until_ms - saved.since_ms) / 1000), saved.until_ms);
	else
		goTo(seconds, Math.min((start + end) / 2 + 500 * seconds, latestEnd()));
	byId("timeline").scrollIntoView({block: "nearest"});
}

function shift(halves) {
	const until = (state.until ?? boardNow()) + 500 * halves * state.seconds;
	goTo(state.seconds, until < boardNow() ? Math.max(until, 1000) : null);
}

function onPress({target}) {
	const {start, end, more} = target.dataset ?? {};

	if (!state.present)
		return;
	if (start) {
		pressedKey = target.closest("[data-key]").dataset.key;
		zoomIn(Number(start), Number(end));
	}
	if (target.id === "earlier" || target.id === "later")
		shift(target.id === "later" ? 1 : -1);
	if (target.id === "pause")
		goTo(state.saved.length ? null : state.seconds, state.until === null && !state.present.is_recording ? latestEnd() : null);
	if (more) {
		shownMost.set(more, (shownMost.get(more) ?? SHOWN_STEP) + SHOWN_STEP);
		draw();
	}
}

function onToggle({target}) {
	const {section} = target.dataset;

	if (!section || byId("filter").value.trim())
		return;
	if (target.open !== opened.has(section)) {
		opened[target.open ? "add" : "delete"](section);
		writeAddress("replaceState");
		getSelection().removeAllRanges();
		draw();
	}
}

function onFilter() {
	clearTimeout(typing);
	typing = setTimeout(() => {
		openSections();
		writeAddress("replaceState");
		draw();
	}, TYPING_MS);
}

function followPointer(event) {
	const box = event.target.closest?.(".card svg")?.getBoundingClientRect();
	const share = box ? (event.clientX - box.left) / box.width : null;

	if (share !== pointerShare)
		pointAt(share);
}

makeSections();
document.onclick = onPress;
document.onselectionchange = () => isDrawDue && !isSelecting() && draw();
document.onpointermove = document.onpointerdown = followPointer;
document.addEventListener("toggle", onToggle, true);
byId("span").onchange = event => goTo(Number(event.target.value), state.until);
byId("filter").oninput = onFilter;
window.onhashchange = () => showWindow(readAddress());
showWindow(readAddress());
if (savedPieces.length)
	openReport(savedPieces);
else
	poll();
