// SPDX-License-Identifier: GPL-2.0-only
// Which charts each section has. Each function takes the Readings and the Present.

// Subjects of any other type are drawn from their units, in the section "others".
const TYPES_WITH_CHARTS = ["clock", "gpu", "program", "core_type", "cgroup", "zone", "wakeup", "meter", "system",
	"device", "domain", "cpu_wake", "cpu_latency", "resume", "engine", "engine_program", "condition", "measured"];
const CPU_RATIOS = {"IPC": "Instructions per cycle", "cache misses": "Cache misses", "branch misses": "Branch misses"};
const BUSIEST = 8;
const SHARES = {format: percent, top: 1};

const lineOf = (readings, name, subject, figure = name) => ({name, values: readings.values(subject, figure)});
const wasKnown = line => line.values.some(value => value !== null);
const wasAboveZero = line => line.values.some(value => value > 0);
const sumOf = line => line.values.reduce((sum, value) => sum + value, 0);
const greatest = lines => lines.filter(wasAboveZero).sort((a, b) => sumOf(b) - sumOf(a)).slice(0, BUSIEST);

// A line for each figure whose name starts with `prefix`. A rate or an owner is absent until it has time.
const linesFrom = (readings, subject, prefix) => readings.columnsOf(subject, prefix)
	.map(({figure, item}) => ({...lineOf(readings, figure.slice(prefix.length), subject, figure), item, comesAndGoes: true}));

// A subject's name without its group. A cgroup's path keeps its slash.
const shortName = subject => subject.replace(/^cgroup(:|(?=\/))|^[^/]*\//, "");

const linesAcross = (readings, type, figure) => readings.subjectsOf(type)
	.map(subject => lineOf(readings, shortName(subject), subject, figure));

// A clock has a mean in one of the two units of a rate.
const meanOf = (readings, clock) => readings.columnsOf(clock).find(({unit}) => unit === "hertz" || unit === "raw");

// Those that are named by a rate, lowest first. A legend is shorter with GHz.
function rateBands(readings, clock, prefix) {
	const inHertz = meanOf(readings, clock)?.unit === "hertz";
	return linesFrom(readings, clock, prefix).filter(line => line.item !== undefined).sort((a, b) => a.item - b.item)
		.map(line => ({...line, name: inHertz ? scaled(line.item, "Hz", 15) : line.name}));
}

// "0-2,5" becomes "cpu0 cpu1 cpu2 cpu5", for the filter.
const cpuWords = (list = "") => list.split(",").flatMap(range => {
	const [first, last = first] = range.split("-").map(digits => parseInt(digits));
	return Array.from({length: Math.min(last - first + 1, 8192)}, (unused, index) => `cpu${first + index}`);
}).join(" ");

// Policies and devices come before bare clocks.
function clocksOf(readings, present) {
	const isGoverned = ({id}) => /^(cpu|dev)freq\//.test(id);
	const infos = new Map(present.series("clock_info").map(({labels}) => [`${labels.source}/${labels.clock}`, labels]));
	return readings.subjectsOf("clock").map(id => {
		const {cpus, label} = infos.get(id) ?? {};
		return {id, words: `${cpuWords(cpus)} ${label ?? ""}`,
			title: id + (cpus ? ` (CPU ${cpus})` : "") + (label ? ` (${label})` : "")};
	}).sort((a, b) => isGoverned(b) - isGoverned(a));
}

function clockCharts(readings, present) {
	return clocksOf(readings, present).map(({id, title, words}) => {
		const bands = rateBands(readings, id, "at "), offline = readings.values(id, "offline");
		const mean = meanOf(readings, id), means = readings.values(id, mean?.figure);
		return {title, words, ...SHARES, rates: bands.length,
			summary: index => `mean ${orUnknown(means[index], formatOf(mean?.unit))}` +
				(offline[index] > 0 ? `, offline ${percent(offline[index])}` : ""),
			lines: [...bands, lineOf(readings, "other", id, "at other rates"),
				lineOf(readings, "unknown", id, "at an unknown rate")]};
	});
}

// Why each clock ran at those rates.
function reasonCharts(readings, present) {
	const conditions = new Set(readings.columns().filter(({type, condition}) => type === "clock" && condition !== undefined)
		.sort((a, b) => a.condition - b.condition).map(({figure}) => figure));
	return clocksOf(readings, present).flatMap(({id, words}) => {
		const bands = rateBands(readings, id, "active at ");
		const [limits, owners] = ["capped at ", "capped by "].map(prefix => linesFrom(readings, id, prefix));
		const namesAt = (lines, index, word) => lines.filter(line => line.values[index] > 0)
			.map((line, place) => `${place ? "and" : word} ${line.name}`).slice(0, 3);
		return [
			{title: id, summary: index => [...namesAt(limits, index, "limit"), ...namesAt(owners, index, "by")].join(" "),
				// Any other line that stays at zero would only hide the first two.
				lines: [...new Set(["active", "capped", ...conditions])].map((name, colour) => ({...lineOf(readings, name, id), colour}))
					.filter((line, place) => place < 2 ? wasKnown(line) : wasAboveZero(line))},
			{title: `${id} governor's load`, lines: id.startsWith("devfreq/") ? [lineOf(readings, "load", id)].filter(wasKnown) : []},
			...["capped by", "floored by", "governed by"].map(figure =>
				({title: `${id} ${figure}`, lines: linesFrom(readings, id, `${figure} `).filter(wasAboveZero)})),
			{title: `${id} while active`, rates: bands.length, lines: bands.some(wasAboveZero) ? bands : []},
		].map(chart => ({...chart, ...SHARES, words}));
	});
}

// A counter dump may be a second older than the clock's totals. In a short reading just after
// the rate has changed, the cycles of one rate would be divided by the other.
function steadyLoad(readings, id, clock) {
	const means = readings.values(`devfreq/${clock}`, "mean"), changes = readings.values(`devfreq/${clock}`, "changes");
	const isSteady = index => readings.points[index].end - readings.points[index].start > 5000 ||
		(index ? Math.abs(means[index] / means[index - 1] - 1) < 0.05 : !changes[index]);
	return {name: "active", values: readings.values(id, "load").map((load, index) => isSteady(index) ? load : null)};
}

const programsOn = (readings, engine, type, figure) => linesAcross(readings, type, figure)
	.filter(line => line.name.startsWith(`${engine}/`))
	.map(line => ({...line, name: line.name.slice(engine.length + 1).replace(/[/:]/, " in $&").replace(" in :", " in ")}));

const BUSY_NAMES = {queued: "busy, at most", sampled: "busy, sampled"};

function engineCharts(readings, present) {
	return readings.subjectsOf("engine").flatMap(id => {
		const engine = shortName(id);
		const {definition} = present.series("engine_info").find(({labels}) => labels.engine === engine)?.labels ?? {};
		return [
			{title: id, lines: [lineOf(readings, BUSY_NAMES[definition] ?? "busy", id, "busy")]},
			{title: `${engine} programs`, lines: greatest(programsOn(readings, engine, "engine_program", "engine busy"))},
		].map(chart => ({...chart, ...SHARES, words: "engine"}));
	});
}

function gpuCharts(readings, present) {
	return readings.subjectsOf("gpu").flatMap(id => {
		const gpu = id.slice("gpu/".length), ways = ["read", "write"];
		const {model, clock} = present.series("gpu_info").find(({labels}) => labels.gpu === gpu)?.labels ?? {};
		const ifSampled = lines => wasAboveZero(lineOf(readings, "sampled", id)) ? lines : [];
		const programs = programsOn(readings, gpu, "program", "GPU busy");
		return [
			{title: `${gpu} load`, ...SHARES,
				lines: [...ifSampled([steadyLoad(readings, id, clock)]), ...[lineOf(readings, "busy", id)].filter(wasKnown)]},
			{title: `${gpu} programs, waiting included`, ...SHARES, lines: greatest(programs)},
			{title: `${gpu} memory bandwidth`, format: value => scaled(value, "B/s"),
				lines: ifSampled(ways.map(way => lineOf(readings, way, id, `external_${way}_bytes`)))},
			{title: `${gpu} stalls per L2 slice`, ...SHARES,
				lines: ifSampled(ways.map(way => lineOf(readings, way, id, `${way} stalls`)))},
		].map(chart => ({...chart, words: `gpu ${model}`, summary: () => model}));
	});
}

function cpuCharts(readings, present) {
	const summaryFor = figure => () =>
		present.figures.some(row => row.figure === figure && row.estimated) ? "estimated" : "";
	const words = present.series("cpu_online").map(({labels}) => `cpu${labels.cpu}`).join(" ");
	return [
		...Object.entries(CPU_RATIOS).map(([figure, title]) => ({
			title, ...figure === "IPC" ? {format: value => value.toFixed(2), top: 2} : SHARES,
			words: `${words} ${figure}`, summary: summaryFor(figure), lines: linesAcross(readings, "core_type", figure),
		})),
		...clocksOf(readings, present).filter(({id}) => id.startsWith("cpufreq/")).map(({id, words: ofClock}) => ({
			title: `${id.slice("cpufreq/".length)} frequency while busy`, words: `${id} ${ofClock}`, format: hertz,
			summary: summaryFor("delivered"), lines: ["requested", "delivered"].map(name => lineOf(readings, name, id)),
		})),
	].filter(chart => chart.lines.some(wasKnown));
}

function contextCharts(readings, present) {
	const cpusOf = id => present.series("cpu_online").filter(({labels}) => `cpu/${labels.core_type ?? "cpu"}` === id)
		.map(({labels}) => `cpu${labels.cpu}`).join(" ");
	return [
		{title: "Temperature", format: celsius, top: 100, lines: linesAcross(readings, "zone", "temperature")},
		...readings.subjectsOf("core_type").map(id => ({title: `${id} idle in`, words: cpusOf(id), ...SHARES,
			lines: linesFrom(readings, id, "idle in ").filter(wasAboveZero)})),
		{title: "What the firmware did, by samples", ...SHARES, lines: linesAcross(readings, "condition", "active")},
		{title: "Rate that the firmware measured", format: hertz, lines: linesAcross(readings, "measured", "measured")},
		{title: "Keeps the system awake", ...SHARES, lines: greatest(linesAcross(readings, "wakeup", "keeps awake"))},
	];
}

// Any of these is absent from a reading in which it did nothing.
function poweredCharts(readings, present, isWanted) {
	const chartOf = (title, type, figure) => ({title, ...SHARES, lines: greatest(linesAcross(readings, type, figure)
		.filter(line => isWanted(`${title} ${line.name}`)).map(line => ({...line, comesAndGoes: true})))});
	const devices = chartOf("Active devices", "device", "active");
	return [
		devices,
		chartOf("Power domains that are on", "domain", "on"),
		{...chartOf("What woke the CPUs", "cpu_wake", "wake-ups"), format: formatOf("per_second"), top: undefined},
		chartOf("Who limited the CPUs' latency", "cpu_latency", "held"),
		{...chartOf("What ended a suspend", "resume", "resumes"), format: formatOf("count"), top: undefined},
		...devices.lines.map(({name}) => ({title: `${name} held by`, ...SHARES,
			lines: greatest(linesFrom(readings, `device/${name}`, "held by "))})),
	];
}

function userCharts(readings, present, isWanted) {
	return [{title: "CPU load of the busiest cgroups", ...SHARES,
		lines: greatest(linesAcross(readings, "cgroup", "CPU load").filter(line => isWanted(`cgroup ${line.name}`)))}];
}

function powerCharts(readings, present) {
	// Only a figure that is known to come from a file loses the label.
	const powers = present.figures.filter(row => row.figure === "power" && row.type !== "meter");
	const model = powers.length && !powers.some(row => row.relative) ? "modelled" : "modelled, relative";
	return [
		{title: "Power, measured", lines: linesAcross(readings, "meter", "power").filter(wasKnown)},
		{title: `Power of clocks, ${model}`,
			lines: clocksOf(readings, present).map(({id}) => lineOf(readings, id, id, "power")).filter(wasKnown)},
		{title: `Power of cgroups, ${model}`, lines: greatest(linesAcross(readings, "cgroup", "power"))},
	].map(chart => ({...chart, format: watts}));
}

// A chart for each figure of each type, with a line for each subject.
function otherCharts(readings) {
	const columns = readings.columns().filter(({type}) => !TYPES_WITH_CHARTS.includes(type));
	return [...new Map(columns.map(column => [`${column.type} ${column.figure}`, column]))].map(([title, {type, figure, unit}]) => ({
		title, ...unit === "share" ? SHARES : {format: formatOf(unit)},
		lines: linesAcross(readings, type, figure).filter(wasKnown).sort((a, b) => sumOf(b) - sumOf(a)).slice(0, BUSIEST),
	}));
}

const whyWithheld = present => present.series("counters_withheld")[0]?.value ?
	"Withheld: the server is neither root nor in the module's gid group." : "";

const whyOff = (present, source, parameter) =>
	present.series("source_info").some(({labels}) => labels.source === source && labels.state === "off") ?
		`Run: echo 1 | sudo tee /sys/module/socstat/parameters/${parameter}` : "";

// Each has its charts, and the note for when it has none.
const SECTIONS = {
	clocks: [clockCharts, () => "No clock has changed. 'socstat clocks' lists the steady ones."],
	reasons: [reasonCharts, present => whyOff(present, "cpu-idle", "activity") || "No clock's active time or limit is known."],
	context: [contextCharts, () => "No thermal zone or idle state was read."],
	powered: [poweredCharts, present => whyOff(present, "devices", "devices") || "No device was active."],
	gpus: [(readings, present) => [...gpuCharts(readings, present), ...engineCharts(readings, present)], present => whyWithheld(present) || (!present.series("gpu_info").length ? "No GPU is counted." :
		"No counter dumps are arriving; socstat serve --gpu.sample asks for them.")],
	cpus: [cpuCharts, present => whyWithheld(present) || "Instructions are not counted."],
	users: [userCharts, present => whyWithheld(present) || whyOff(present, "cgroups", "cgroups") || "No cgroup is counted."],
	power: [powerCharts, present => whyOff(present, "cpu-idle", "activity") ||
		"This needs --meter, the kernel's energy model or --power-model."],
	others: [otherCharts, () => ""],
};
