// SPDX-License-Identifier: GPL-2.0-only
// Fills the page from the state that the next file keeps.

const CARDS_SHOWN = 24, CGROUPS_SHOWN = 10;
const byId = id => document.getElementById(id);
const shownWhole = new Set();
let pointerShare = null, pointAtCgroups = () => {};

// Every word of the filter must be in the text, in any case. "cpu 1" is not found in "cpu12".
function matches(text) {
	const all = `${text} ${text.replace(/%([0-9A-F]{2})/g, (code, hex) => String.fromCharCode(parseInt(hex, 16)))}`.toLowerCase();
	return byId("filter").value.toLowerCase().replace(/\bcpu +(?=\d)/g, "cpu").split(" ")
		.every(word => /^cpu\d+$/.test(word) ? new RegExp(`\\b${word}\\b`).test(all) : all.includes(word));
}

// A node that would not change stays, so that it can be clicked and keeps its place.
function fill(id, ...children) {
	if (element("div", "", ...children).textContent !== byId(id).textContent)
		byId(id).replaceChildren(...children);
}

function button(text, action) {
	return Object.assign(element("button", "", text), {onclick: action});
}

function drawSection(id, readings, present, frame) {
	const [chartsOf, whyNone] = SECTIONS[id];
	const charts = chartsOf(readings, present, matches).filter(({title, words, lines}) =>
		lines.length && matches([title, words, id === "users" ? "cgroup" : "", ...lines.map(line => line.name)].join(" ")));
	const shown = shownWhole.has(id) ? charts : charts.slice(0, CARDS_SHOWN);

	byId(id).replaceChildren(...shown.map(chart => card(chart, frame)));
	fill(`${id}-note`, shown.length < charts.length ? button(`Show all ${charts.length}`, () => {
		shownWhole.add(id);
		draw();
	}) : charts.length ? "" : !frame.points.length ? "No readings in this window." :
		byId("filter").value ? "Nothing matches the filter." : whyNone(present));
}

function drawCgroups(readings, frame, index) {
	const value = (id, figure) => readings.subjects.get(id).get(figure)?.values[index];
	const busiest = readings.subjectsOf("cgroup").filter(id => value(id, "CPU load") > 0 && matches(id))
		.sort((a, b) => value(b, "CPU load") - value(a, "CPU load")).slice(0, CGROUPS_SHOWN);

	fill("cgroups", ...!busiest.length ? [] : [tableRow("faint", "CPU load", "cycles", "mean rate", `cgroup, ${frame.describe(index)}`)],
		...busiest.map(id => tableRow("", percent(value(id, "CPU load")),
			orUnknown(value(id, "CPU cycles"), cycles => scaled(cycles, "/s")),
			orUnknown(value(id, "mean rate"), hertz), shortName(id))));
}

function drawFindings(report, span, wordsOf) {
	const findings = report?.findings ?? [];

	fill("findings", ...findings.filter(({subject, text}) => matches(`${subject} ${text} ${wordsOf(subject)}`))
		.map(({text, next}) => element("li", "", element("b", "", text), " ", element("span", "faint", next))));
	fill("unseen", ...(report?.unseen ?? []).map(({text, command}) =>
		element("li", "", text, " ", element("code", "", command ?? ""))));
	fill("findings-note", !report?.findings ? "No totals yet for this window." :
		`In the ${duration(report.elapsed_ns / 1e9)} ${span}${findings.length ? ", the costliest first:" : ": nothing that socstat can see."}`);
}

function drawEpisodes(history, wordsOf) {
	const episodes = (history?.episodes ?? []).filter(({subject, owner}) => matches(`${subject} ${owner} ${wordsOf(subject)}`));

	fill("episodes", ...!episodes.length ? [] : [tableRow("faint", "start", "capped for", "clock", "limit", "owner", "hottest", "")],
		...episodes.reverse().map(episode => tableRow("", dateAndTime(episode.start),
			duration(episode.capped_seconds) + (episode.unfinished ? " or more" : ""), episode.subject,
			orUnknown(episode.limit_hz, hertz), episode.owner, orUnknown(episode.celsius, celsius),
			button("Show", () => showPeriod(Date.parse(episode.start), Date.parse(episode.end))))));
	fill("episodes-note", !state.present.has_history ? "Past caps need a recording: socstat serve --record FOLDER." :
		history?.episode_count > history?.episodes.length ? `These are the last of ${history.episode_count}.` :
		history?.points.length && !history.episode_count ? "No cap was recorded in this window." : "");
}

function drawPresent(present, warnings) {
	const {board, kernel} = present.series("board_info")[0]?.labels ?? {};

	fill("board", [board, kernel && `Linux ${kernel}`].filter(Boolean).join(" \u00b7 "));
	fill("warnings", ...warnings.map(({text}) => element("li", "", text)));
	fill("sources", ...present.status.filter(row => matches(Object.values(row).join(" "))).map(({source, state, why}) =>
		tableRow(state === "working" ? "" : state === "failed" ? "failed" : "faint", source, state, why)));
}

const isSelecting = () => !getSelection().isCollapsed;

function pointAt(share) {
	if (isSelecting())
		return;
	pointerShare = share;
	document.querySelectorAll(".card").forEach(node => node.pointAt(share));
	pointAtCgroups();
}

function drawControls(frame) {
	const {totals, present} = state;

	for (const option of byId("span").options)
		option.disabled = !present.has_history && option.value > LIVE_SECONDS;
	byId("span").value = state.seconds;
	byId("span").disabled = byId("pause").disabled = totals;
	byId("earlier").disabled = totals || !present.has_history;
	byId("later").disabled = totals || state.until === null;
	fill("pause", state.until === null ? "Pause" : present.is_recording ? "Latest" : "Go live");
	fill("window", totals ? `A saved snapshot: ${frame.describe(0)}` +
		(present.wall_clock_ms ? `, to ${dateAndTime(present.wall_clock_ms)}` : "") :
		`${dateAndTime(frame.start)} to ${timeOfDay(frame.end)}`);
}

function draw() {
	const {present, history} = state;
	const problem = state.problem || state.historyProblem;

	document.body.classList.toggle("stale", Boolean(problem));
	fill("problem", problem ? problem + (present?.cursor ? ` The last reading came at ${timeOfDay(state.receivedAt)}.` : "") :
		isSelecting() ? "Paused while text is selected." : "");
	if (!present || isSelecting())
		return;
	const {readings, frame} = currentWindow();
	const words = new Map(clocksOf(readings, present).map(clock => [clock.id, clock.words]));
	const wordsOf = subject => words.get(subject) ?? "";

	drawControls(frame);
	drawPresent(present, [...state.until !== null && history?.warnings || present.warnings,
		...history?.series_left_out ? [{text: `The charts of the past leave out ${history.series_left_out} series, ` +
			"for lack of room. socstat show --source reads them all."}] : []]);
	drawFindings(history ?? state.findings, history ? "recorded in this window" :
		present.start ? "of this saved window" : "since counting began", wordsOf);
	drawEpisodes(history, wordsOf);
	for (const id of Object.keys(SECTIONS))
		drawSection(id, readings, present, frame);
	byId("others-section").hidden = !byId("others").childElementCount;
	pointAtCgroups = () => drawCgroups(readings, frame, frame.indexAt(pointerShare));
	pointAt(pointerShare);
}
