// SPDX-License-Identifier: GPL-2.0-only
// Draws one chart. A chart is {title, format, lines}, and a line is {name, values}.
// It may have `top`, the least top of its axis; `summary`, which makes text for a point's
// index; and `rates`, which makes it stacked, with that many rates as its first lines.

const LINE_COLOURS = ["#2f7ed8", "#e8710a", "#1e9e6a", "#a142f4", "#d93064", "#8c6d3f", "#0e9fb0", "#8a9400", "#e066c4", "#6b7486"];
const TICK_SECONDS = [1, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21600, 43200, 86400, 172800, 604800];
const WIDTH = 1000;

// A name keeps its colour in every chart and window, wherever it ranks.
const colours = new Map(["active", "capped", "busy", "at the limit", "throttled"].map((name, index) => [name, index]));

// A new name tries the colour that its letters give, and then the next that its chart has left.
function lineColour(chart, {name}) {
	if (!colours.has(name)) {
		const used = chart.lines.map(line => colours.get(line.name));
		const first = [...name].reduce((hash, letter) => (31 * hash + letter.codePointAt(0)) % 65521, 0);
		colours.set(name, LINE_COLOURS.map((unused, step) => (first + step) % LINE_COLOURS.length).find(index => !used.includes(index)));
	}
	return LINE_COLOURS[colours.get(name)];
}

function colourOf(chart, line, index) {
	if (chart.rates === undefined)
		return lineColour(chart, line);
	if (index >= chart.rates)
		return line.name === "other" ? "#8a6f5a" : "#c9a9c9";
	// From dark blue for the lowest rate to yellow for the highest, so that lightness alone tells.
	const heat = index / Math.max(chart.rates - 1, 1);
	return `hsl(${228 - 183 * heat} ${48 + 42 * heat ** 3}% ${34 + 24 * heat}%)`;
}

function roundUp(value) {
	const step = 10 ** Math.floor(Math.log10(value));
	return value > 0 ? Math.ceil(value / step - 1e-3) * step : 1;
}

// The time that every chart shows. With `totals`, it has one point and no time of day.
class Frame {
	constructor(start, end, points, gaps, totals) {
		Object.assign(this, {start, end, points, gaps, totals});
	}

	x(ms) {
		return +(WIDTH * (ms - this.start) / (this.end - this.start)).toFixed(1);
	}

	// Round times, clear of the edges. Midnight has its date.
	ticks() {
		const length = this.end - this.start, ticks = [];
		const step = 1000 * (TICK_SECONDS.find(seconds => length <= 4500 * seconds) ?? 86400 * Math.ceil(length / 4500 / 86400));
		for (let ms = Math.ceil((this.start + zone.offset) / step) * step - zone.offset; ms < this.end && !this.totals; ms += step)
			ticks.push({x: this.x(ms), text: timeOfDay(ms) === "00:00:00" ? dateOf(ms) : timeOfDay(ms).slice(0, step < 60000 ? 8 : 5)});
		return ticks.filter(({x}) => x > 0.08 * WIDTH && x < 0.92 * WIDTH);
	}

	// The point at that share of the width; the newest for null; -1 if there is none.
	indexAt(share) {
		const ms = this.start + share * (this.end - this.start);
		return share === null ? this.points.length - 1 : this.points.findIndex(point => point.start - 500 <= ms && ms < point.end);
	}

	describe(index) {
		const point = this.points[index];
		if (!point)
			return "no reading";
		const length = duration(lengthOfPoint(point) / 1000);
		return this.totals ? `totals over ${length}` : `${length} to ${timeOfDay(point.end)} ${zone.name}`;
	}

	// What a mean of all the points covers.
	describeAll() {
		const [first, last] = [this.points[0], this.points.at(-1)];
		const ms = sumOf(this.points.map(lengthOfPoint));
		if (this.totals)
			return `over ${duration(ms / 1000)}${this.hasDate ? `, to ${moment(last.end)}` : ""}`;
		return `over ${duration(ms / 1000)}${ms < 0.98 * (last.end - first.start) ? " of readings" : ""}, ` +
			`from ${period(first.start, last.end)}`;
	}
}

// Where a point starts: at the end of the one before, unless there is a hole.
const joins = ({points}, index) => points[index]?.start - points[index - 1]?.end <= JOINED_MS;
const leftOf = (frame, index) => frame.x(joins(frame, index) ? frame.points[index - 1].end : frame.points[index].start);

// A value is a mean over its point's time, so it is drawn level across that time.
function linePath(frame, values, top) {
	return values.map((value, index) => value === null ? "" :
		`${joins(frame, index) && values[index - 1] !== null ? "L" : "M"}${leftOf(frame, index)} ` +
		`${(1 - value / top).toFixed(4)}H${frame.x(frame.points[index].end)}`).join("");
}

// Raises `floors` by this band.
function bandPath(frame, values, floors) {
	return values.map((value, index) => value > 0 ?
		`M${leftOf(frame, index)} ${(1 - (floors[index] += value)).toFixed(4)}H${frame.x(frame.points[index].end)}` +
		`v${value.toFixed(4)}H${leftOf(frame, index)}z` : "").join("");
}

function picture(chart, lines, frame, top) {
	const svg = svgElement("svg", {viewBox: `0 -0.01 ${WIDTH} 1.02`, preserveAspectRatio: "none", role: "img",
		"aria-label": readable(chart.title)});
	const floors = frame.points.map(() => 0);

	svg.append(svgElement("path", {class: "tick", d: frame.ticks().map(({x}) => `M${x} 0v1`).join("")}));
	for (const [index, {name, values, ink}] of lines.entries())
		svg.append(svgElement("path", chart.rates !== undefined ?
			{d: bandPath(frame, values, floors), fill: ink, "shape-rendering": "crispEdges"} :
			{d: linePath(frame, values, top), fill: "none", stroke: ink, "stroke-width": 2,
				// The first often lie on the line before them, and the second share its colour.
				"stroke-dasharray": name.startsWith("at the") || lines.findIndex(line => line.ink === ink) < index ? "3 6" : "none"}));
	svg.append(svgElement("path", {class: "gap",
		d: frame.gaps.map(({start, end}) => `M${frame.x(start)} 0H${frame.x(end)}v1H${frame.x(start)}z`).join("")}));
	return svg;
}

function timeAxis(frame) {
	return element("div", "axis times", ...frame.ticks().map(({x, text}) => element("span", {style: `left: ${100 * x / WIDTH}%`}, text)));
}

// The card's method pointAt() takes what Frame.indexAt() does, and shows that point's values.
function card(chart, frame) {
	const lines = chart.lines.map((line, index) => ({...line, ink: colourOf(chart, line, index)}))
		.filter(line => chart.rates === undefined || line.values.some(value => value > 0));
	const top = chart.rates !== undefined ? 1 :
		roundUp(lines.reduce((most, line) => Math.max(most, ...line.values), chart.top ?? 0));
	const svg = picture(chart, lines, frame, top), pointer = svgElement("path", {class: "pointer"});
	const summary = element("span", "faint"), time = element("span", ""), legend = element("div", "legend");
	const node = element("section", "card", element("div", "row", element("h3", "", chart.title), summary),
		element("div", "axis", element("span", "", `0 to ${chart.format(top)}`), time), svg, timeAxis(frame), legend);

	svg.append(pointer);
	node.pointAt = share => {
		const index = frame.indexAt(share);
		pointer.setAttribute("d", share === null ? "" : `M${share * WIDTH} 0v1`);
		time.textContent = frame.describe(index);
		summary.textContent = readable(chart.summary?.(index) ?? "");
		const present = lines.filter(line => !line.comesAndGoes || line.values[index] !== null);
		legend.replaceChildren(...present.map(({name, values, ink}) =>
			element("span", "", element("i", {style: `background: ${ink}`}), `${name}: ${orUnknown(values[index], chart.format)}`)));
	};
	return node;
}
