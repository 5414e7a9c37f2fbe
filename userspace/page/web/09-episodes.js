// SPDX-License-Identifier: GPL-2.0-only
// Episodes, as bands on one time axis and as a table; and the findings.

const LANES_SHOWN = 6, FINDINGS_SHOWN = 3, GAPS_TOLD = 3;
// These cost speed. Any other kind costs energy.
const SLOW_KINDS = {capped: "capped", throttled: "throttled", hot: "past a trip", cpu_bound: "no idle time",
	gpu_bound: "saturated", engine_bound: "saturated"};

// With no recording, the page's own readings still show each cap, to the second.
function capsInReadings(readings) {
	const caps = [], {points} = readings;

	for (const subject of readings.subjectsOf("clock")) {
		const owners = readings.columnsOf(subject, "capped by "), capped = readings.values(subject, "capped");
		for (const {figure} of owners.length ? owners : [{figure: "capped"}]) {
			const shares = readings.values(subject, figure);
			shares.forEach((share, index) => {
				if (!(share > 0))
					return;
				if (!(shares[index - 1] > 0 && joins(readings, index)))
					caps.push({kind: "capped", subject, owner: figure.slice("capped by ".length) || "unknown", seconds: 0,
						start: points[index].start, began_earlier: !joins(readings, index) && capped[index] > 0.995});
				caps.at(-1).seconds += share * (points[index].end - points[index].start) / 1000;
				Object.assign(caps.at(-1), {end: points[index].end, unfinished: !joins(readings, index + 1) && capped[index] > 0.995});
			});
		}
	}
	return caps;
}

// Those in the frame, the latest first.
function episodesOf({history, readings, frame, present}) {
	const all = !present.has_history ? capsInReadings(readings) : [...history?.episodes ?? [], ...history?.other_episodes ?? []]
		.map(episode => ({...episode, start: Date.parse(episode.start), end: Date.parse(episode.end),
			// Only a cap is followed past the window's end.
			unfinished: episode.unfinished || (episode.kind !== "capped" && episode.end === history.end)}));
	return all.filter(({start, end}) => end >= frame.start - 1000 && start <= frame.end + 1000).sort((a, b) => b.start - a.start);
}

function subjectTitle(present, subject) {
	const {cpus} = present.clocks.get(subject) ?? {};
	return cpus ? cpusTitle(cpus) : subject;
}

const whatHeld = ({kind, condition, owner}) => kind === "capped" ? `capped by ${owner}` :
	(condition ?? SLOW_KINDS[kind] ?? kind).replaceAll("_", " ");
const laneTitle = (present, episode) => `${subjectTitle(present, episode.subject)}: ${whatHeld(episode)}`;
const takesEpisode = (filter, episode) =>
	filter.takes(episode.subject, episode.owner ?? "", episode.kind, laneTitle(filter.present, episode));
const startOf = episode => `${moment(episode.start)}${episode.began_earlier ? " or earlier" : ""}`;
const lengthOf = episode => `${duration(episode.seconds)}${episode.began_earlier || episode.unfinished ? " or more" : ""}`;
const keyOf = episode => `${episode.subject} ${whatHeld(episode)} ${episode.began_earlier ? "" : episode.start}`;
const zoomTo = episode => ({"data-start": episode.start, "data-end": episode.end});

function placeOf(frame, {start, end}) {
	const [left, right] = [start, end].map(ms => Math.min(Math.max(100 * frame.x(ms) / WIDTH, 0), 100));
	return `left: min(${left}%, 100% - 7px); width: ${(right - left).toFixed(2)}%`;
}

function lane(title, bands) {
	return element("div", {class: "lane", "data-key": title},
		element("span", {class: "one-line", title: readable(title)}, title), element("div", "track", ...bands));
}

function band(frame, episode, title) {
	const label = readable(`${title}: ${startOf(episode)}, for ${lengthOf(episode)}`);
	return element("button", {class: SLOW_KINDS[episode.kind] ? "slow" : "", style: placeOf(frame, episode), title: label,
		"aria-label": label, "data-key": keyOf(episode), ...zoomTo(episode)});
}

function gapsSentence(gaps) {
	const longest = [...gaps].sort((a, b) => b.end - b.start - (a.end - a.start)).slice(0, GAPS_TOLD).sort((a, b) => a.start - b.start);
	return `No readings from ${longest.map(({start, end}) => period(start, end)).join(", or from ")}` +
		`${gaps.length > GAPS_TOLD ? `, or in ${counted(gaps.length - GAPS_TOLD, "shorter gap")}` : ""}.`;
}

function episodeNotes(view, all, taken) {
	const {history, present, frame, readings} = view;
	const listed = history ? history.episodes.length + history.other_episodes.length : 0;
	const total = history ? history.episode_count + history.other_episode_count : 0;

	return [
		taken.length < all.length && `The filter hides ${counted(all.length - taken.length, "episode")}.`,
		total > listed && `Of ${total} episodes, these are the last ${listed}. Choose a shorter window for the others.`,
		!present.has_history ? `${all.length ? "Only caps are shown, and only from" : "No clock was capped in"} the readings that this page has of this window. ` +
			"For the past and for other kinds, start the server with --record FOLDER." :
			!history || !readings.points.length ? frame.whyEmpty : !all.length && "None in this window.",
		frame.end - history?.until_ms > 4 * LATE_MS && `The recording was read up to ${moment(history.until_ms)}.`,
	].filter(Boolean).join(" ");
}

function drawBands(view) {
	const {present, frame, filter, history} = view, lanes = new Map();
	const all = episodesOf(view), taken = all.filter(episode => takesEpisode(filter, episode));
	const titleOf = episode => laneTitle(present, episode);
	// In the order of the findings, and then by name, so that lanes keep their places.
	const ranks = new Map((history?.findings ?? []).map((finding, rank) => [titleOf(finding), rank]));
	const rankOf = title => ranks.get(title) ?? ranks.size;
	const titles = [...new Set(taken.map(titleOf))].sort().sort((a, b) => rankOf(a) - rankOf(b));
	const own = titles.slice(0, titles.length > LANES_SHOWN ? LANES_SHOWN - 1 : LANES_SHOWN);
	const rest = `${titles.length - own.length} more`;

	for (const title of [...own, ...own.length < titles.length ? [rest] : []])
		lanes.set(title, []);
	for (const episode of [...taken].reverse())
		(lanes.get(titleOf(episode)) ?? lanes.get(rest)).push(band(frame, episode, titleOf(episode)));
	if (frame.gaps.length)
		lanes.set("No readings", frame.gaps.map(gap =>
			element("span", {class: "hole", style: placeOf(frame, gap), title: period(gap.start, gap.end)})));
	fill("bands", ...[...lanes].map(([title, bands]) => lane(title, bands)),
		lanes.size > 0 && element("div", "lane", element("span", ""), timeAxis(frame)),
		element("p", "faint", [episodeNotes(view, all, taken), frame.gaps.length && gapsSentence(frame.gaps)].filter(Boolean).join(" ")));
}

// A cap may have had several limits. Their mean is a rate that was never set.
function worstOf({kind, worst, worst_is_mean: isMean, limit_hz: mean, unit}) {
	if (worst === undefined)
		return "";
	if (kind !== "capped")
		return formatOf(unit)(worst);
	return isMean ? `${hertz(worst)} on average` : `${mean > 1.001 * worst ? "as low as " : ""}${hertz(worst)}`;
}

function episodeTable(view, most) {
	const all = episodesOf(view), taken = all.filter(episode => takesEpisode(view.filter, episode));
	const rows = taken.slice(0, most).map(episode => tableRow({"data-key": keyOf(episode)}, startOf(episode), lengthOf(episode),
		episode.subject, whatHeld(episode), worstOf(episode), Number.isFinite(episode.celsius) ? celsius(episode.celsius) : "",
		element("button", zoomTo(episode), "Show")));

	return {hasMore: taken.length > most, note: episodeNotes(view, all, taken), isEmpty: !rows.length,
		nodes: rows.length ? [element("table", {id: "episodes"},
			tableRow("faint names", "start", "for", "subject", "what", "limit, or worst", "hottest", ""), ...rows)] : []};
}

const findingNode = ({subject, kind, owner, text, next}) => element("li", {"data-key": `${subject} ${kind} ${owner}`},
	element("details", "", element("summary", "", text), element("p", "faint", next)));

// `report` is a reply of history.json or of why.json, or null. `span` says what it covers.
function drawFindings({filter, frame}, report, span) {
	const all = report?.findings ?? [];
	const taken = all.filter(({subject, kind, owner, text}) => filter.takes(subject, kind, owner ?? "", text));
	const list = findings => element("ol", "findings", ...findings.map(findingNode));
	const group = (key, title, ...nodes) => element("details", {"data-key": key}, element("summary", "faint", title), ...nodes);

	fill("findings-note", report?.findings && `in the ${duration(report.elapsed_ns / 1e9)} ${span}${all.length > 1 ? ", the costliest first" : ""}`);
	fill("findings", list(taken.slice(0, FINDINGS_SHOWN)),
		!all.length && element("div", report?.findings ? "good" : "faint",
			report?.findings ? "Nothing that socstat can see held this board back or kept it awake." : frame.whyEmpty),
		taken.length < all.length && element("div", "faint", `The filter hides ${counted(all.length - taken.length, "finding")}.`),
		taken.length > FINDINGS_SHOWN && group("more", `${taken.length - FINDINGS_SHOWN} more`, list(taken.slice(FINDINGS_SHOWN))),
		report?.unseen?.length > 0 && group("unseen", `${counted(report.unseen.length, "thing")} could not be seen`, element("ul", "",
			...report.unseen.map(({text, command}) => element("li", "", text, " ", element("code", "", command))))));
}
