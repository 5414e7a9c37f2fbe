// SPDX-License-Identifier: GPL-2.0-only
// The first screen: a tile for each cluster, GPU, engine and governed device, and for heat and power.
// A tile is {subject, title, value, unit, detail, held, trend, top}. Its figures are from the Excerpt `shown`.

const TILES_SHOWN = 10;

// Sentences about what slows a clock.
function holdsOf(shown, clock) {
	const share = figure => shown.meanOrZero(clock, figure);
	const during = part => part < 0.995 ? ` for ${percent(part)} of the time` : "";
	const held = prefix => shown.columnsOf(clock, prefix).filter(({figure}) => share(figure) > 0);
	const limits = held("capped at ").map(({item}) => item);
	const owners = held("capped by ").map(({figure}) => figure.slice("capped by ".length));

	return [
		share("capped") > 0 && "Capped" +
			(limits.length ? ` to ${limits.length > 1 ? "as little as " : ""}${hertz(Math.min(...limits))}` : "") +
			(owners.length ? ` by ${owners.join(" and ")}` : "") + during(share("capped")),
		share("throttled") > 0 && `Throttled${during(share("throttled"))}`,
		...(clock.startsWith("cpufreq/") ? shown.subjectsOf("condition") : []).map(id => shown.mean(id, "active") > 0 &&
			`Firmware: ${shortName(id).replaceAll("_", " ")}${during(shown.mean(id, "active"))}`),
	].filter(Boolean);
}

function loadTile(shown, readings, {subject, title, figure, clock, caveat = "busy"}) {
	const load = shown.mean(subject, figure), rate = shown.mean(clock, "mean");
	// The firmware measures one rate, which is that of the only policy.
	const isOnlyPolicy = String(shown.subjectsOf("clock").filter(id => id.startsWith("cpufreq/"))) === clock;
	const [measured] = isOnlyPolicy ? shown.subjectsOf("measured").map(id => shown.mean(id, "measured")) : [];
	const held = holdsOf(shown, clock);

	if (shown.mean(clock, "offline") >= 0.995)
		return {subject, clock, title, value: "offline", held: []};
	if (load === null)
		return {subject, clock, title, held, value: orUnknown(measured || rate, hertz), detail: `${measured ? "as measured; " : ""}load unknown`, trend: readings.values(clock, "mean")};
	return {subject, clock, title, held, value: percent(load), unit: caveat, trend: readings.values(subject, figure), top: 1,
		detail: measured ? `${hertz(measured)}, as measured` : rate === null ? "" : `mean ${hertz(rate)}`};
}

function* loadTiles(shown, readings, present) {
	const clocks = shown.subjectsOf("clock"), taken = new Set();
	const tile = fields => loadTile(shown, readings, fields);

	for (const id of clocks.filter(clock => clock.startsWith("cpufreq/"))) {
		const {cpus} = present.clocks.get(id) ?? {};
		yield tile({subject: id, title: cpus ? cpusTitle(cpus) : id, figure: "load", clock: id});
	}
	for (const id of shown.subjectsOf("gpu")) {
		const {model, clock, definition} = gpuInfo(present, id);
		const figure = shown.mean(id, "busy") === null ? "load" : "busy";
		taken.add(`devfreq/${clock}`);
		yield tile({subject: id, title: `GPU ${model || shortName(id)}`, figure, clock: `devfreq/${clock}`,
			caveat: figure === "busy" ? busyName(definition) : "active"});
	}
	for (const id of shown.subjectsOf("engine")) {
		taken.add(`devfreq/${shortName(id)}`);
		yield tile({subject: id, title: `Engine ${shortName(id)}`, figure: "busy", clock: `devfreq/${shortName(id)}`,
			caveat: busyName(engineInfo(present, id).definition)});
	}
	for (const id of clocks.filter(clock => clock.startsWith("devfreq/") && !taken.has(clock)))
		yield tile({subject: id, title: present.clocks.get(id)?.label ?? shortName(id), figure: "load", clock: id, caveat: "load"});
}

const highest = (subjects, valueOf) => subjects.map(subject => ({subject, value: valueOf(subject)}))
	.filter(({value}) => Number.isFinite(value)).sort((a, b) => b.value - a.value)[0];

function heatTile(shown, readings, filter, isNow) {
	const peakOf = id => Math.max(...(isNow ? ["temperature"] : ["temperature", "peak temperature"])
		.flatMap(figure => shown.values(id, figure)).filter(value => value !== null));
	const hottest = highest(shown.subjectsOf("zone").filter(id => filter.takes(id, "Hottest zone")), peakOf);

	return hottest && {title: "Hottest zone", value: celsius(hottest.value), held: [], top: 100,
		detail: shortName(hottest.subject) + (isNow ? "" : shown.columnsOf(hottest.subject, "peak").length ? ", at its peak" : ", at the end"), subject: hottest.subject,
		trend: readings.values(hottest.subject, "temperature")};
}

// Meters are not added up, since one rail may feed another.
function powerTile(shown, readings, present, filter) {
	const meters = shown.subjectsOf("meter").filter(id => filter.takes(id, "Power"));
	const meter = highest(meters, id => shown.mean(id, "power"));
	const clocks = shown.subjectsOf("clock").filter(id => shown.columnsOf(id, "power").length && shown.mean(id, "power") !== null);
	const trends = clocks.map(id => readings.values(id, "power"));

	if (meter)
		return {title: "Power", value: watts(meter.value), held: [], subject: meter.subject,
			detail: `measured on ${shortName(meter.subject)}${meters.length > 1 ? `, the most of ${meters.length} meters` : ""}`,
			trend: readings.values(meter.subject, "power")};
	return clocks.length && filter.takes("", "Power") && {title: "Power", subject: "", held: [],
		value: watts(sumOf(clocks.map(id => shown.mean(id, "power")))),
		detail: `of ${counted(clocks.length, "clock")}, ${powerOrigin(present)}`,
		trend: trends[0].map((unused, index) => trends.some(values => values[index] === null) ? null :
			sumOf(trends.map(values => values[index])))};
}

function tileNode({subject, title, value, unit, detail, held, trend = [], top = 0}, frame) {
	const svg = svgElement("svg", {viewBox: `0 -0.04 ${WIDTH} 1.08`, preserveAspectRatio: "none", "aria-hidden": true});
	const most = Math.max(top, ...trend) || 1;

	svg.append(
		svgElement("path", {d: bandPath(frame, trend.map(each => each / most), trend.map(() => 0)), fill: "currentColor", opacity: 0.15}),
		svgElement("path", {d: linePath(frame, trend, most), fill: "none", stroke: "currentColor", "stroke-width": 1.5}));
	return element("div", {class: held.length ? "tile held" : "tile", "data-key": `${title} ${subject}`},
		element("h3", {class: "one-line", title: readable(subject)}, title),
		element("p", "faint", element("b", "", value), unit && ` ${unit}`), element("p", "faint", detail),
		...held.map(text => element("p", "failed", text)), !frame.totals && trend.some(each => each !== null) && svg);
}

// `latest` is the last reading if the window follows the present, and otherwise null.
function drawGlance({readings, present, frame, filter}, latest, isStale) {
	const shown = latest ?? readings;
	const all = [...loadTiles(shown, readings, present)]
		.filter(tile => filter.takes(tile.subject, tile.title, tile.clock, ...tile.held));
	// Of too many, those that are slowed stay.
	const kept = [...all].sort((a, b) => !a.held.length - !b.held.length).slice(0, TILES_SHOWN);
	const tiles = [...all.filter(tile => kept.includes(tile)), heatTile(shown, readings, filter, Boolean(latest)),
		powerTile(shown, readings, present, filter)].filter(Boolean);

	fill("glance", ...tiles.map(tile => tileNode(tile, frame)));
	fill("glance-title", !latest ? "On average" : isStale ? "At the last reading" : "Now");
	fill("glance-note", !shown.points.length ? frame.whyEmpty :
		(latest ? moment(latest.points[0].end) : frame.describeAll()) +
		(all.length > kept.length ? `; ${all.length - kept.length} more are under Details` : "") +
		(tiles.length ? "" : filter.isOn ? "; the filter hides all of it" : "; no cluster, GPU or zone is known"));
}
