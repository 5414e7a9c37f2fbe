// SPDX-License-Identifier: GPL-2.0-only
// Gets the page's data: from its server, or in a report from the document itself.

const PERIOD_MS = 1000, TIMEOUT_MS = 30000, LATE_MS = 5000, RETRY_MAX_MS = 30000;
// The recorder may not yet have written the end of a window that is younger than this.
const SETTLED_MS = 120000;
// The page keeps its own readings for this long. Longer windows come from the recording.
const LIVE_SECONDS = 300;
const SPANS = [...byId("span").options].map(option => Number(option.value)).filter(Boolean);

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
	saved: [], // a report's histories, the whole one first
	problem: "",
	historyProblem: "",
};
let firstReply;

// Asks one kind of question, and waits twice as long after each failure.
class Asker {
	failures = 0;

	cancel() {
		clearTimeout(this.timer);
		this.request?.abort();
		this.request = null;
	}

	// Resolves to the reply, which may have an `error`; or to null if it was cancelled.
	async ask(path, onLate) {
		const request = this.request = new AbortController();
		const timers = [setTimeout(onLate, LATE_MS), setTimeout(() => request.abort(), TIMEOUT_MS)];
		let reply;

		try {
			const response = await fetch(path, {signal: request.signal});
			reply = response.headers.get("Content-Type") === "application/json" ? await response.json() :
				{error: `The server answered ${response.status}: ${(await response.text()).slice(0, 200).trim().replace(/\.$/, "")}`};
		} catch {
			reply = {error: `No answer from the server${request.signal.aborted ? ` in ${TIMEOUT_MS / 1000} s` : ""}`};
		}
		timers.forEach(clearTimeout);
		if (request !== this.request)
			return null;
		this.failures = reply.error ? this.failures + 1 : 0;
		return reply;
	}

	// Returns the sentence that says so.
	retry(action, {error}) {
		const ms = Math.min(PERIOD_MS * 2 ** (this.failures - 1), RETRY_MAX_MS);
		this.timer = setTimeout(action, ms);
		return `${error}; trying again in ${ms / 1000} s.`;
	}
}

const readingAsker = new Asker(), contextAsker = new Asker();

function setHistory(history) {
	Object.assign(state, {history, recorded: history ? Readings.recorded(history) : new Readings(), historyProblem: ""});
}

// The shortest one that has all of that time, or else the whole.
const savedHistoryOf = (start, end) => state.saved.filter(({since_ms: since, until_ms: until}) => since <= start + 1000 && end - 1000 <= until)
	.sort((a, b) => a.until_ms - a.since_ms - (b.until_ms - b.since_ms))[0] ?? state.saved[0];

// Findings, and with a recording, the window's past.
async function loadContext() {
	const {has_history: hasHistory, is_recording: stands} = state.present;
	const until = Math.ceil((state.until ?? boardNow()) / 1000), since = Math.max(until - state.seconds, 0);

	if (state.saved.length) {
		setHistory(savedHistoryOf(1000 * since, 1000 * until));
		return;
	}
	contextAsker.cancel();
	const reply = await contextAsker.ask(hasHistory ? `history.json?since=${since}&until=${until}` : "why.json", () => {
		state.historyProblem ||= "The server is slow to answer.";
		draw();
	});
	if (!reply)
		return;
	const isSame = !hasHistory && reply.session === state.findings?.session && reply.end_ns === state.findings?.end_ns;

	if (reply.error)
		state.historyProblem = contextAsker.retry(loadContext, reply);
	else if (hasHistory)
		setHistory(reply);
	else
		Object.assign(state, {findings: reply, historyProblem: ""});
	// A longer window changes more slowly, and costs the board more to read.
	if (!reply.error && !stands && (!hasHistory || boardNow() - (state.until ?? boardNow()) < SETTLED_MS))
		contextAsker.timer = setTimeout(loadContext, Math.max(LATE_MS, 1000 * state.seconds / 120));
	if (!isSame || document.body.classList.contains("stale"))
		draw();
}

function defaultSeconds() {
	const {has_history: hasHistory, is_recording: stands, start} = state.present, [whole] = state.saved;

	if (whole)
		return Math.ceil((whole.until_ms - whole.since_ms) / 1000);
	return !hasHistory ? SPANS[0] : !stands ? LIVE_SECONDS :
		SPANS.find(seconds => 1000 * seconds >= boardNow() - Date.parse(start)) ?? SPANS.at(-1);
}

function setPresent(reply) {
	state.present = new Present(reply);
	state.receivedAt = Date.now();
	state.seconds = Math.min(state.seconds ?? defaultSeconds(), reply.has_history ? Infinity : LIVE_SECONDS);
}

function pointOf({wall_clock_ms: wall, elapsed_ns: ns}) {
	const end = wall ?? Date.now();
	return {start: end - ns / 1e6, end};
}

function showTotals(reply) {
	Object.assign(state, {totals: true, live: new Readings().add(pointOf(reply), reply.figures)});
	state.present.figures = reply.figures;
}

// Returns whether the page has to be drawn again.
function take(reply) {
	const last = state.present, point = pointOf(reply);

	if (state.totals && reply.cursor === last.cursor && reply.session === last.session)
		return false;
	setPresent(reply);
	// The first reply covers the whole session, and so is no reading.
	if (!firstReply) {
		firstReply = reply;
	} else if (!reply.elapsed_ns && reply.cursor === firstReply.cursor && !reply.has_history) {
		showTotals(firstReply);
	// However late it is, it is a reading if it starts where the last one ended.
	} else if (reply.elapsed_ns && (Math.abs(reply.start_ns - last.cursor) < 1e6 || reply.elapsed_ns < 1e6 * LATE_MS)) {
		// If the clock went back, no reading is kept. A paused window keeps its own for a while.
		if (state.totals || point.end <= state.live.points.at(-1)?.end)
			Object.assign(state, {totals: false, live: new Readings()});
		const oldest = Math.max((state.until ?? point.end) - 1000 * LIVE_SECONDS, point.end - 3000 * LIVE_SECONDS);
		if (state.live.points[0]?.end < oldest - 30000)
			state.live.forgetBefore(oldest);
		state.live.add(point, reply.figures);
	}
	return true;
}

async function poll() {
	const due = performance.now() + PERIOD_MS, wasEmpty = !state.present;
	const reply = await readingAsker.ask(`figures.json${state.present?.cursor ? `?since=${state.present.cursor}` : ""}`, () => {
		state.problem ||= "The server is slow to answer.";
		draw();
	});
	const hasChanged = (!reply.error && take(reply)) || reply.error || state.problem;

	state.problem = reply.error ? readingAsker.retry(poll, reply) : "";
	// The recording can be read while the module is not loaded.
	if (reply.error && reply.has_history && wasEmpty)
		setPresent({has_history: true, gauges: [], status: [], figures: [], warnings: []});
	if (state.present && wasEmpty)
		loadContext();
	if (hasChanged)
		draw();
	// Each reading of a recording would sum all of it again.
	if (!reply.error && !reply.is_recording)
		setTimeout(poll, due - performance.now());
}

// Each piece is JSON, compressed with gzip, in base64.
async function openReport(pieces) {
	const [reply, ...histories] = await Promise.all([...pieces].map(({textContent}) => new Response(
		new Blob([Uint8Array.from(atob(textContent), digit => digit.charCodeAt(0))]).stream()
			.pipeThrough(new DecompressionStream("gzip"))).json()));

	state.saved = histories;
	setPresent({...reply, wall_clock_ms: histories[0]?.until_ms ?? reply.wall_clock_ms});
	if (histories.length) {
		loadContext();
	} else {
		showTotals(reply);
		state.findings = reply;
	}
	draw();
}
