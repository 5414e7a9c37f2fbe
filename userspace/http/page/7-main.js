// SPDX-License-Identifier: GPL-2.0-only
// Asks the server for figures, and keeps the window and the filter in the address.

const PERIOD_MS = 1000, TIMEOUT_MS = 30000, LATE_MS = 5000;
// The page keeps its own readings for this long. Longer windows come from the recording.
const LIVE_SECONDS = 300;
const SPANS = [...byId("span").options].map(option => Number(option.value));

const state = {
	seconds: null,
	until: null, // null while the window follows the present
	present: null,
	receivedAt: 0,
	live: new Readings(),
	totals: false, // the source stands still, so `live` has its totals as one point
	history: null,
	recorded: new Readings(),
	findings: null,
	problem: "",
	historyProblem: "",
};
let firstReply, contextDue = 0, contextRequests = 0;

// By the board's clock, which may not be the browser's.
function boardNow() {
	const {wall_clock_ms: wall, is_recording: stands} = state.present;
	return stands ? wall : (wall ?? state.receivedAt) + Date.now() - state.receivedAt;
}

function currentWindow() {
	const {live, recorded, totals, history} = state;
	if (totals)
		return {readings: live, frame: new Frame(live.points[0].start, live.points[0].end, live.points, [], true)};
	const end = state.until ?? boardNow(), start = end - 1000 * state.seconds;
	// Live readings are finer, so they take over at the end of the recorded point that they start in.
	const liveStart = state.seconds <= LIVE_SECONDS && live.points[0]?.start || Infinity;
	const readings = new Readings().append(recorded, point => point.end > start && point.start < Math.min(liveStart, end));
	const from = Math.max(start, readings.points.at(-1)?.end ?? 0);

	if (liveStart < Infinity)
		readings.append(live, point => point.end > from && point.start < end);
	const lastEnd = readings.points.at(-1)?.end ?? end;
	const gaps = [...readings.holes(), ...state.problem ? [{start: lastEnd, end}] : [],
		...(history?.gaps ?? []).map(gap => ({start: Date.parse(gap.start), end: Math.min(Date.parse(gap.end), liveStart)}))];
	return {readings, frame: new Frame(start, end, readings.points, gaps.filter(gap => gap.end > gap.start), false)};
}

async function ask(path) {
	const request = new AbortController(), timer = setTimeout(() => request.abort(), TIMEOUT_MS);
	try {
		return await (await fetch(path, {signal: request.signal})).json();
	} catch (error) {
		return {error: `No answer from the server (${error.message}); trying again`};
	} finally {
		clearTimeout(timer);
	}
}

// Findings, and with a recording, the window's past.
async function loadContext() {
	const request = ++contextRequests, {has_history: hasHistory, is_recording: stands} = state.present;
	const until = Math.ceil((state.until ?? boardNow()) / 1000);

	contextDue = Infinity;
	const reply = await ask(hasHistory ? `history.json?since=${Math.max(until - state.seconds, 0)}&until=${until}` : "why.json");
	if (request !== contextRequests)
		return;
	// A longer window changes more slowly, and costs the board more to read.
	contextDue = reply.error ? Date.now() + LATE_MS : hasHistory && (stands || state.until !== null) ? Infinity :
		Date.now() + Math.max(LATE_MS, 1000 * state.seconds / 120);
	state.historyProblem = hasHistory && reply.error ? `${reply.error}.` : "";
	if (!reply.error)
		Object.assign(state, hasHistory ? {history: reply, recorded: Readings.recorded(reply)} : {findings: reply});
	draw();
}

function take(reply) {
	const isFirst = !firstReply, end = reply.wall_clock_ms ?? Date.now();
	const pointOf = ({elapsed_ns: ns}) => ({start: end - ns / 1e6, end});

	state.present = new Present(reply);
	state.receivedAt = Date.now();
	state.seconds ??= !reply.has_history ? SPANS[0] : !reply.is_recording ? LIVE_SECONDS :
		SPANS.find(seconds => 1000 * seconds >= end - Date.parse(reply.start)) ?? SPANS.at(-1);
	if (!reply.has_history)
		state.seconds = Math.min(state.seconds, LIVE_SECONDS);
	// The first reply covers the whole session, and so is no reading.
	if (isFirst) {
		firstReply = reply;
	} else if (!reply.elapsed_ns && reply.cursor === firstReply.cursor && !reply.has_history) {
		state.totals = true;
		state.live = new Readings();
		state.live.add(pointOf(firstReply), firstReply.figures);
		state.present.figures = firstReply.figures;
	} else if (reply.elapsed_ns && reply.elapsed_ns < 1e6 * LATE_MS) {
		// A paused window keeps its readings for a while. If the clock went back, none is kept.
		const oldest = Math.max((state.until ?? end) - 1000 * LIVE_SECONDS, end - 3000 * LIVE_SECONDS);
		const keeps = !state.totals && !(end <= state.live.points.at(-1)?.end);
		if (!keeps || state.live.points[0]?.end < oldest - 30000)
			state.live = new Readings().append(state.live, point => keeps && point.end > oldest);
		state.totals = false;
		state.live.add(pointOf(reply), reply.figures);
	}
}

// The recording can be read while the module is not loaded.
function startWithoutTotals() {
	state.present = new Present({has_history: true, gauges: [], status: [], figures: [], warnings: []});
	state.receivedAt = Date.now();
	state.seconds ??= LIVE_SECONDS;
}

async function poll() {
	const due = performance.now() + PERIOD_MS;
	const late = setTimeout(() => {
		state.problem ||= "The server is slow to answer.";
		draw();
	}, LATE_MS);
	const reply = await ask(`figures.json${state.present?.cursor ? `?since=${state.present.cursor}` : ""}`);

	clearTimeout(late);
	state.problem = reply.error ? `${reply.error}.` : "";
	if (!reply.error)
		take(reply);
	else if (reply.has_history && !state.present)
		startWithoutTotals();
	if (state.present && Date.now() >= contextDue)
		loadContext();
	draw();
	// Each reading of a recording would sum all of it again.
	if (!state.present?.is_recording)
		setTimeout(poll, due - performance.now());
}

function readAddress() {
	const address = new URLSearchParams(location.hash.slice(1)), seconds = Number(address.get("span"));

	byId("filter").value = address.get("filter") ?? "";
	state.seconds = SPANS.includes(seconds) ? seconds : state.seconds;
	state.until = 1000 * Number(address.get("until")) || null;
}

function writeAddress() {
	const fields = {filter: byId("filter").value, span: state.seconds, until: state.until && Math.ceil(state.until / 1000)};
	window.history.replaceState(null, "", `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`);
}

function setWindow(seconds, until) {
	if (!state.present)
		return;
	getSelection().removeAllRanges();
	Object.assign(state, {seconds, until: until !== null && until <= boardNow() ? until : null});
	writeAddress();
	loadContext();
	draw();
}

function showPeriod(start, end) {
	const seconds = SPANS.find(length => 1000 * length >= 1.5 * (end - start)) ?? SPANS.at(-1);
	setWindow(seconds, Math.min((start + end) / 2 + 500 * seconds, boardNow()));
}

function followPointer(event) {
	const box = event.target.closest?.("svg")?.getBoundingClientRect();
	const share = box ? (event.clientX - box.left) / box.width : null;

	if (share !== pointerShare)
		pointAt(share);
}

const shift = halves => () => setWindow(state.seconds, (state.until ?? boardNow()) + 500 * halves * state.seconds);
byId("earlier").onclick = shift(-1);
byId("later").onclick = shift(1);
byId("pause").onclick = () => setWindow(state.seconds, state.until === null ? boardNow() : null);
byId("span").onchange = event => setWindow(Number(event.target.value), state.until);
byId("filter").oninput = () => {
	writeAddress();
	draw();
};
window.onhashchange = () => {
	readAddress();
	setWindow(state.seconds, state.until);
};
document.onpointermove = document.onpointerdown = followPointer;
readAddress();
poll();
