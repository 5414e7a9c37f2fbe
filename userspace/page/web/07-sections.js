// SPDX-License-Identifier: GPL-2.0-only
// Which charts and tables each section has. A function for charts takes an Excerpt and the Present.
// A chart is about one `subject`, or else each of its lines has its own.

// Subjects of any other type are drawn from their units, in the section "others".
const TYPES_WITH_CHARTS = ["clock", "gpu", "program", "core_type", "cgroup", "zone", "wakeup", "meter", "system",
	"device", "domain", "cpu_wake", "cpu_latency", "resume", "engine", "engine_program", "condition", "measured"];
const CPU_RATIOS = {"IPC": "Instructions per cycle", "cache misses": "Cache misses", "branch misses": "Branch misses"};
const LINES_SHOWN = 8;
const SHARES = {format: percent, top: 1};
const LAG_SECONDS = 5;

const lineOf = (readings, name, subject, figure = name) => ({name, values: readings.values(subject, figure)});
const wasKnown = line => line.values.some(value => value !== null);
const wasAboveZero = line => line.values.some(value => value > 0);

// A line for each figure whose name starts with `prefix`. A rate or an owner is absent until it has time.
const linesFrom = (readings, subject, prefix) => readings.columnsOf(subject, prefix)
	.map(({figure, item}) => ({...lineOf(readings, figure.slice(prefix.length), subject, figure), item, comesAndGoes: true}));

const linesAcross = (readings, type, figure) => readings.subjectsOf(type)
	.map(subject => ({...lineOf(readings, shortName(subject), subject, figure), subject})).filter(wasKnown);

// For subjects that are absent from a reading in which they did nothing.
const activeLines = (...which) => linesAcross(...which).filter(wasAboveZero).map(line => ({...line, comesAndGoes: true}));

// Leaves the lines that the filter takes. Of too many it leaves the greatest, in the order that they had.
function* filtered(charts, filter) {
	for (const chart of charts) {
		const texts = [chart.title, ...chart.words ?? []];
		const lines = chart.subject === undefined ? chart.lines.filter(line => filter.takes(line.subject, line.name, ...texts)) :
			filter.takes(chart.subject, ...texts, ...chart.lines.map(line => line.name)) ? chart.lines : [];
		const kept = chart.rates !== undefined || lines.length <= LINES_SHOWN ? lines :
			lines.map(line => [sumOf(line.values), line]).sort((a, b) => b[0] - a[0]).slice(0, LINES_SHOWN).map(([, line]) => line);

		if (lines.length)
			yield {...chart, lines: lines.filter(line => kept.includes(line)),
				...kept.length < lines.length && {summary: () => `the greatest ${kept.length} of ${lines.length}`}};
	}
}

// A clock has a mean in one of the two units of a rate.
const meanColumn = (readings, clock) => readings.columnsOf(clock).find(({unit}) => unit === "hertz" || unit === "raw");

// Those that are named by a rate, lowest first. A legend is shorter with GHz.
function rateBands(readings, clock, prefix) {
	const inHertz = meanColumn(readings, clock)?.unit === "hertz";
	return linesFrom(readings, clock, prefix).filter(line => line.item !== undefined).sort((a, b) => a.item - b.item)
		.map(line => ({...line, name: inHertz ? scaled(line.item, "Hz", 15) : line.name}));
}

// Policies and devices come before bare clocks.
function clocksOf(readings) {
	const isGoverned = id => /^(cpu|dev)freq\//.test(id);
	return readings.subjectsOf("clock").sort((a, b) => isGoverned(b) - isGoverned(a));
}

function* clockCharts(readings, present) {
	for (const id of clocksOf(readings)) {
		const {cpus, label} = present.clocks.get(id) ?? {};
		const bands = rateBands(readings, id, "at "), offline = readings.values(id, "offline");
		const mean = meanColumn(readings, id), means = readings.values(id, mean?.figure);
		yield {subject: id, title: id + (cpus ? ` (${cpusTitle(cpus)})` : "") + (label ? ` (${label})` : ""), ...SHARES, rates: bands.length,
			summary: index => `mean ${orUnknown(means[index], formatOf(mean?.unit))}` +
				(offline[index] > 0 ? `, offline ${percent(offline[index])}` : ""),
			lines: [...bands, lineOf(readings, "other", id, "at other rates"), lineOf(readings, "unknown", id, "at an unknown rate")]};
	}
}

// Why each clock ran at those rates.
function* reasonCharts(readings) {
	for (const id of clocksOf(readings)) {
		const conditions = readings.columnsOf(id).filter(({condition}) => condition !== undefined).sort((a, b) => a.condition - b.condition);
		const bands = rateBands(readings, id, "active at ");
		const [limits, owners] = ["capped at ", "capped by "].map(prefix => linesFrom(readings, id, prefix));
		const namesAt = (lines, index, word) => lines.filter(line => line.values[index] > 0)
			.map((line, place) => `${place ? "and" : word} ${line.name}`).slice(0, 3);
		yield* [
			{title: id, summary: index => [...namesAt(limits, index, "limit"), ...namesAt(owners, index, "by")].join(" "),
				// Any other line that stays at zero would only hide the first two.
				lines: [...new Set(["active", "capped", ...conditions.map(({figure}) => figure)])].map(name => lineOf(readings, name, id))
					.filter((line, place) => place < 2 ? wasKnown(line) : wasAboveZero(line))},
			{title: `${id} load`, lines: [lineOf(readings, "load", id)].filter(wasKnown)},
			...["capped by", "floored by", "governed by"].map(figure =>
				({title: `${id} ${figure}`, lines: linesFrom(readings, id, `${figure} `).filter(wasAboveZero)})),
			{title: `${id} while active`, rates: bands.length, lines: bands.some(wasAboveZero) ? bands : []},
		].map(chart => ({...chart, ...SHARES, subject: id}));
	}
}

// A counter dump may be a second older than the clock's totals. Just after the rate has changed,
// the cycles of one rate would be divided by the other. So there the load is that of the last few
// seconds, by the higher of the two rates that they may have had.
function activeLine(readings, id, clock) {
	const means = readings.values(clock, "mean"), lengths = readings.lengths(), cycles = readings.values(id, "active_cycles");
	const sampledMs = readings.values(id, "sampled").map((share, index) => share * lengths[index]);
	const earlierMeans = means.map((mean, index) => means[index - 1] ?? mean);

	return {name: "active", values: readings.values(id, "load").map((load, index) => {
		if (lengths[index] > 1000 * LAG_SECONDS || (load !== null && Math.abs(means[index] / earlierMeans[index] - 1) < 0.05))
			return load;
		const recent = values => values.slice(Math.max(index + 1 - LAG_SECONDS, 0), index + 1);
		const rate = Math.max(...[means, earlierMeans].map(values => meanOf(recent(values), recent(lengths))));
		const isSampled = sumOf(recent(sampledMs)) >= sumOf(recent(lengths)) / 2;
		return rate > 0 && isSampled ? Math.min(meanOf(recent(cycles), recent(sampledMs)) / rate, 1) : null;
	})};
}

const programsOn = (readings, engine, type, figure) => activeLines(readings, type, figure)
	.filter(line => line.name.startsWith(`${engine}/`))
	.map(line => ({...line, name: line.name.slice(engine.length + 1).replace(/[/:]/, " in $&").replace(" in :", " in ")}));

const gpuInfo = (present, id) =>
	Object.assign({}, ...["gpu_info", "gpu_busy_info"].map(name => present.labels(name).find(({gpu}) => gpu === shortName(id))));
const engineInfo = (present, id) => present.labels("engine_info").find(({engine}) => engine === shortName(id)) ?? {};
const busyName = definition => ({queued: "busy, at most", sampled: "busy, sampled"})[definition] ?? "busy";

function* engineCharts(readings, present) {
	for (const id of readings.subjectsOf("gpu")) {
		const gpu = shortName(id), ways = ["read", "write"], {model = "", clock, definition} = gpuInfo(present, id);
		const ifSampled = lines => wasAboveZero(lineOf(readings, "sampled", id)) ? lines : [];
		yield* [
			{subject: id, title: `${gpu} load`, ...SHARES, lines: [...ifSampled([activeLine(readings, id, `devfreq/${clock}`)]),
				...[lineOf(readings, busyName(definition), id, "busy")].filter(wasKnown)]},
			{title: `${gpu} programs, waiting included`, ...SHARES, lines: programsOn(readings, gpu, "program", "GPU busy")},
			{subject: id, title: `${gpu} memory bandwidth`, format: value => scaled(value, "B/s"),
				lines: ifSampled(ways.map(way => lineOf(readings, way, id, `external_${way}_bytes`)))},
			{subject: id, title: `${gpu} stalls per L2 slice`, ...SHARES,
				lines: ifSampled(ways.map(way => lineOf(readings, way, id, `${way} stalls`)))},
		].map(chart => ({...chart, words: [id, gpu, model], summary: () => model}));
	}
	for (const id of readings.subjectsOf("engine")) {
		yield {subject: id, title: id, ...SHARES, lines: [lineOf(readings, busyName(engineInfo(present, id).definition), id, "busy")]};
		yield {title: `${shortName(id)} programs`, words: [id, shortName(id)], ...SHARES,
			lines: programsOn(readings, shortName(id), "engine_program", "engine busy")};
	}
}

function* cpuCharts(readings, present) {
	const summaryFor = figure => () => present.figures.some(row => row.figure === figure && row.estimated) ? "estimated" : "";

	for (const [figure, title] of Object.entries(CPU_RATIOS))
		yield {title, ...figure === "IPC" ? {format: value => value.toFixed(2), top: 2} : SHARES,
			words: [figure], summary: summaryFor(figure), lines: linesAcross(readings, "core_type", figure)};
	for (const id of clocksOf(readings).filter(clock => clock.startsWith("cpufreq/")))
		yield {subject: id, title: `${shortName(id)} frequency while busy`, format: hertz, summary: summaryFor("delivered"),
			lines: ["requested", "delivered"].map(name => lineOf(readings, name, id)).filter(wasKnown)};
}

function* contextCharts(readings) {
	yield {title: "Temperature", format: celsius, top: 100, lines: linesAcross(readings, "zone", "temperature")};
	for (const id of readings.subjectsOf("core_type"))
		yield {subject: id, title: `${id} idle in`, ...SHARES, lines: linesFrom(readings, id, "idle in ").filter(wasAboveZero)};
	yield {title: "What the firmware did, by samples", ...SHARES, lines: linesAcross(readings, "condition", "active")};
	yield {title: "Rate that the firmware measured", format: hertz, lines: linesAcross(readings, "measured", "measured")};
	yield {title: "Keeps the system awake", ...SHARES, lines: activeLines(readings, "wakeup", "keeps awake")};
}

function* poweredCharts(readings) {
	const devices = activeLines(readings, "device", "active");

	yield {title: "Active devices", ...SHARES, lines: devices};
	yield {title: "Power domains that are on", ...SHARES, lines: activeLines(readings, "domain", "on")};
	yield {title: "What woke the CPUs", format: formatOf("per_second"), lines: activeLines(readings, "cpu_wake", "wake-ups")};
	yield {title: "Who limited the CPUs' latency", ...SHARES, lines: activeLines(readings, "cpu_latency", "held")};
	yield {title: "What ended a suspend", format: formatOf("count"), lines: activeLines(readings, "resume", "resumes")};
	for (const {name, subject} of devices)
		yield {subject, title: `${name} held by`, ...SHARES, lines: linesFrom(readings, subject, "held by ").filter(wasAboveZero)};
}

function cgroupTable({readings, frame, filter}, most) {
	const lengths = readings.lengths();
	const busiest = readings.subjectsOf("cgroup").filter(id => filter.takes(id))
		.map(id => ({id, load: readings.meanOrZero(id, "CPU load")})).filter(({load}) => load > 0).sort((a, b) => b.load - a.load);
	const rowOf = ({id, load}) => tableRow("", percent(load),
		orUnknown(readings.mean(id, "CPU cycles") && readings.meanOrZero(id, "CPU cycles"), formatOf("per_second")),
		orUnknown(meanOf(readings.values(id, "mean rate"), readings.values(id, "CPU load").map((each, index) => each * lengths[index])), hertz),
		shortName(id));

	return !busiest.length ? {} : {isEmpty: false, hasMore: busiest.length > most, note: `The table has the means ${frame.describeAll()}.`,
		nodes: [element("table", {id: "cgroups"}, tableRow("faint", "CPU load", "cycles", "mean rate", "cgroup"), ...busiest.slice(0, most).map(rowOf))]};
}

// Only a figure that is known to come from a file loses the label.
function powerOrigin(present) {
	const powers = present.figures.filter(row => row.figure === "power" && row.type !== "meter");
	return powers.length && !powers.some(row => row.relative) ? "modelled" : "modelled, relative";
}

const powerCharts = (readings, present) => [
	{title: "Power, measured", lines: linesAcross(readings, "meter", "power")},
	{title: `Power of clocks, ${powerOrigin(present)}`, lines: linesAcross(readings, "clock", "power").map(line => ({...line, name: line.subject}))},
	{title: `Power of cgroups, ${powerOrigin(present)}`, lines: activeLines(readings, "cgroup", "power")},
].map(chart => ({...chart, format: watts}));

// A chart for each figure of each type, with a line for each subject.
function otherCharts(readings) {
	const columns = [...readings.types].filter(([, type]) => !TYPES_WITH_CHARTS.includes(type)).flatMap(([subject]) => readings.columnsOf(subject));
	return [...new Map(columns.map(column => [`${column.type} ${column.figure}`, column]))].map(([title, {type, figure, unit}]) =>
		({title, ...unit === "share" ? SHARES : {format: formatOf(unit)}, lines: linesAcross(readings, type, figure)}));
}

function sourceTable({present, filter}) {
	const rows = present.status.filter(({source, state: how, why}) => filter.takes("", source, how, why))
		.map(({source, state: how, why}) => tableRow({working: "", failed: "failed"}[how] ?? "faint", source, how, why));
	return {isEmpty: !rows.length, nodes: [element("table", {id: "sources"}, ...rows)]};
}

const whyWithheld = present => present.series("counters_withheld")[0]?.value ?
	"Withheld: the reader is neither root nor in the module's gid group." : "";

const whyOff = (present, source, parameter) =>
	present.labels("source_info").some(labels => labels.source === source && labels.state === "off") ?
		`Run: echo 1 | sudo tee /sys/module/socstat/parameters/${parameter}` : "";

// Each has `charts` or a `table`, or both; and `whyNone`, for when it is empty.
const SECTIONS = {
	log: {title: "Each episode", table: episodeTable,
		help: "A clock is capped while it may not run at its top rate. The owner is who asked for that."},
	clocks: {title: "Time at each rate", charts: clockCharts,
		help: "The share of the time that a clock was set to each rate. Grey is a gap, with no readings.",
		whyNone: () => "No clock has changed. 'socstat clocks' lists the steady ones."},
	reasons: {title: "Clocks that were active, capped or powered off", charts: reasonCharts,
		help: "Active: enabled, or with a CPU out of idle. At the limit: capped, and running as fast as allowed. " +
			"Floored: not allowed its lowest rate. Throttled: slowed by the hardware. Runtime-suspended: powered off.",
		whyNone: present => whyOff(present, "cpu-idle", "activity") || "No clock's active time or limit is known."},
	users: {title: "Who was running", table: cgroupTable,
		charts: readings => [{title: "CPU load of cgroups", ...SHARES, lines: activeLines(readings, "cgroup", "CPU load")}],
		help: "A cgroup is a service or a container. A load of 100% is one whole CPU.",
		whyNone: present => whyWithheld(present) || whyOff(present, "cgroups", "cgroups") || "No cgroup ran, or none is counted."},
	context: {title: "Heat and idle states", charts: contextCharts,
		help: "An idle state is how deeply a CPU sleeps. A wake-up source keeps the whole system from suspending.",
		whyNone: () => "No thermal zone or idle state was read."},
	powered: {title: "What kept the board powered", charts: poweredCharts,
		help: "A device is active until runtime power management suspends it. Its holder is who took it into use.",
		whyNone: present => whyOff(present, "devices", "devices") || "No device was active."},
	gpus: {title: "GPU and other engines", charts: engineCharts,
		help: "Active: the share of its cycles with work. Busy: the share of the time with a job. " +
			"Stalls: the share of its active cycles spent waiting for memory.",
		whyNone: present => whyWithheld(present) || (!present.series("gpu_info").length ? "No GPU is counted." :
			"No counter dumps are arriving; socstat serve --gpu.sample asks for them.")},
	cpus: {title: "CPU counters", charts: cpuCharts,
		help: "Requested: the rate that was set while the CPUs worked. Delivered: the rate that their cycles show.",
		whyNone: present => whyWithheld(present) || "Instructions are not counted."},
	power: {title: "Power", charts: powerCharts,
		help: "Measured: by a meter. Modelled: busy time at each rate, times a table of watts. " +
			"Relative: from the kernel's table, which is not calibrated, so compare it only under one device tree.",
		whyNone: present => whyOff(present, "cpu-idle", "activity") || "This needs --meter, the kernel's energy model or --power-model."},
	others: {title: "Other figures", charts: otherCharts},
	status: {title: "Sources", table: sourceTable, help: "What the module could count, as of the last reading."},
};
