// SPDX-License-Identifier: GPL-2.0-only
// Fills the page from the state that the next file keeps.

// A section has so many cards or rows at first, and as many more at each request.
const SHOWN_STEP = 24;
const shownMost = new Map();
// `pressedKey` is of the episode whose button had the focus before the window changed.
let pointerShare = null, isDrawDue = false, pressedKey = null;

// By the board's clock, which may not be the browser's.
function boardNow() {
	const {wall_clock_ms: wall, is_recording: stands} = state.present;
	return stands ? wall : (wall ?? state.receivedAt) + Date.now() - state.receivedAt;
}

function joinGaps(gaps) {
	return gaps.filter(gap => gap.end > gap.start).sort((a, b) => a.start - b.start).reduce((joined, gap) => {
		if (gap.start <= joined.at(-1)?.end + JOINED_MS)
			joined.at(-1).end = Math.max(joined.at(-1).end, gap.end);
		else
			joined.push({...gap});
		return joined;
	}, []);
}

function currentWindow() {
	const {live, recorded, totals, history, present, until, seconds} = state;
	if (totals)
		return {readings: new Excerpt().take(live), frame: Object.assign(new Frame(live.points[0].start, live.points[0].end, live.points, [], true),
			{hasDate: Boolean(present.wall_clock_ms), whyEmpty: ""})};
	const end = until ?? boardNow(), start = end - 1000 * seconds;
	// Live readings are finer, but a fixed window must be the same for whoever gets its link.
	const usesLive = !present.has_history || (until === null && seconds <= LIVE_SECONDS);
	const liveStart = usesLive && live.points[0]?.start || Infinity;
	const readings = new Excerpt().take(recorded, point => point.end > start && point.start < Math.min(liveStart, end));
	const from = Math.max(start, readings.points.at(-1)?.end ?? 0);

	if (usesLive)
		readings.take(live, point => point.end > from && point.start < end);
	const recordedGaps = (history?.gaps ?? []).map(gap =>
		({start: Math.max(Date.parse(gap.start), start), end: Math.min(Date.parse(gap.end), liveStart, end)}));
	const outage = state.problem && usesLive ? [{start: readings.points.at(-1)?.end ?? end, end}] : [];
	const frame = new Frame(start, end, readings.points, joinGaps([...readings.holes(), ...recordedGaps, ...outage]), false);

	frame.whyEmpty = present.has_history && !history ?
		state.historyProblem ? "The recording could not be read." : "Reading the recording\u2026" :
		!present.has_history && until === null ? "Waiting for a reading\u2026" : "No readings in this window.";
	return {readings, frame};
}

function cardsOf(charts, {frame}, most) {
	const shown = [];

	for (const chart of charts)
		if (shown.push(chart) > most)
			break;
	return {cards: shown.slice(0, most).map(chart => card(chart, frame)), hasMore: shown.length > most};
}

function drawSection(id, view) {
	const {charts, table, whyNone} = SECTIONS[id], section = byId(`${id}-section`), most = shownMost.get(id) ?? SHOWN_STEP;

	if (!section.open && !view.filter.isOn && id !== "others") {
		section.hidden = id === "log" && view.frame.totals;
		return;
	}
	const drawn = cardsOf(charts ? filtered(charts(view.readings, view.present), view.filter) : [], view, most);
	const {nodes = [], note, isEmpty = true, hasMore} = table?.(view, most) ?? {};
	const isBlank = !drawn.cards.length && isEmpty;

	section.hidden = (isBlank && (view.filter.isOn || id === "others")) || (id === "log" && view.frame.totals);
	byId(id).replaceChildren(...drawn.cards);
	fill(`${id}-rest`, ...nodes,
		element("p", "faint", note ?? (!isBlank ? "" : view.frame.points.length ? whyNone?.(view.present) : view.frame.whyEmpty)),
		(drawn.hasMore || hasMore) && element("button", {"data-more": id}, "Show more"));
}

function makeSections() {
	byId("sections").append(...Object.entries(SECTIONS).map(([id, {title, help}]) =>
		element("details", {id: `${id}-section`, "data-section": id}, element("summary", "", title), element("p", "faint", help),
			element("div", {id, class: "cards"}), element("div", {id: `${id}-rest`}))));
}

const isSelecting = () => !getSelection().isCollapsed;

function pointAt(share) {
	if (isSelecting())
		return;
	pointerShare = share;
	document.querySelectorAll("[open] .card").forEach(node => node.pointAt(share));
}

function drawHeader({present, frame}) {
	const {board, kernel} = present.labels("board_info")[0] ?? {}, isReport = state.saved.length > 0;

	document.title = ["socstat", board && readable(board)].filter(Boolean).join(": ");
	fill("board", [board, kernel && `Linux ${kernel}`].filter(Boolean).join(" \u00b7 "));
	for (const option of byId("span").options)
		option.disabled = option.hidden || (!present.has_history && option.value > LIVE_SECONDS);
	Object.assign(byId("other-span"), {value: SPANS.includes(state.seconds) ? "" : state.seconds, text: duration(state.seconds)});
	byId("span").value = state.seconds;
	byId("controls").hidden = byId("timeline").hidden = frame.totals;
	byId("earlier").disabled = !present.has_history;
	// A disabled button would lose the focus that it has just been given.
	byId("later").disabled = state.until === null && document.activeElement !== byId("later");
	fill("pause", isReport ? "Whole report" : present.is_recording ? "Latest" : state.until === null ? "Pause" : "Go live");
	fill("window", !frame.totals && period(frame.start, frame.end));
}

function findingsSpan({history, present, frame}) {
	if (!present.has_history)
		return present.span ?? (present.start ? "of this saved window" : "since counting began");
	// A report has only the windows that were saved in it, and a long window is read again seldom.
	const slack = state.saved.length ? 2000 : 4 * LATE_MS;
	return Math.abs(history?.since_ms - Math.max(frame.start, 0)) > slack || Math.abs(history?.until_ms - frame.end) > slack ?
		`recorded from ${period(history.since_ms, history.until_ms)}, which is not quite this window` : "recorded in this window";
}

function draw() {
	const {present, history, live} = state;
	const problem = state.problem || state.historyProblem;

	document.body.classList.toggle("stale", Boolean(problem));
	fill("problem", problem ? problem + (state.problem && present?.cursor ? ` The last reading came at ${moment(state.receivedAt)}.` : "") :
		isSelecting() && !state.totals && !present?.is_recording && state.until === null && "Paused while text is selected.");
	isDrawDue = isSelecting();
	if (!present || isDrawDue)
		return;
	const {own_time_zone: name = "UTC", own_utc_offset_seconds: offset = 0} = history ?? present;
	Object.assign(zone, {name, offset: 1000 * offset});
	const {readings, frame} = currentWindow();
	const view = {readings, frame, present, history, filter: new Filter(byId("filter").value, readings, present)};
	const isLive = !frame.totals && state.until === null && live.points.length > 0;

	drawHeader(view);
	drawGlance(view, isLive ? new Excerpt().take(live, point => point === live.points.at(-1)) : null, Boolean(state.problem));
	if (!frame.totals)
		drawBands(view);
	drawFindings(view, present.has_history ? history : state.findings, findingsSpan(view));
	fill("warnings", ...[...state.until !== null && history?.warnings || present.warnings,
		...history?.series_left_out ? [{text: `The charts of the past leave out ${history.series_left_out} series, ` +
			"for lack of room. socstat show --source reads them all."}] : []].map(({text}) => element("li", "", text)));
	for (const id of Object.keys(SECTIONS))
		drawSection(id, view);
	fill("sections-note", view.filter.isOn &&
		(byId("sections").querySelector(":scope > :not([hidden])") ? "only what matches the filter" : "Nothing matches the filter."));
	pointAt(pointerShare);
	if (pressedKey && history) {
		if (document.activeElement === document.body)
			document.querySelector(`button[data-key="${CSS.escape(pressedKey)}"]`)?.focus({preventScroll: true});
		pressedKey = null;
	}
}
