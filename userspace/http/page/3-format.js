// SPDX-License-Identifier: GPL-2.0-only
// Numbers and times as a person reads them, and nodes to show them in.

// Names come from drivers, so they only ever become text nodes.
function element(tag, className, ...children) {
	const node = document.createElement(tag);
	node.className = className;
	node.append(...children);
	return node;
}

const tableRow = (className, ...cells) => element("tr", className, ...cells.map(cell => element("td", "", cell)));

function scaled(value, unit, digits = 3) {
	const prefixes = ["", "k", "M", "G", "T"];
	for (; value >= 999.5 && prefixes.length > 1; prefixes.shift())
		value /= 1000;
	return `${+value.toPrecision(digits)} ${prefixes[0]}${unit}`;
}

const percent = share => `${(100 * share).toFixed(1)}%`;
const hertz = value => scaled(value, "Hz", 4);
const watts = value => value > 0 && value < 1 ? `${+(1000 * value).toPrecision(3)} mW` : scaled(value, "W");
const celsius = value => `${value.toFixed(1)} \u00b0C`;
const orUnknown = (value, format) => Number.isFinite(value) ? format(value) : "unknown";

function duration(seconds) {
	const [length, unit] = [[86400, "days"], [3600, "h"], [60, "min"]].find(([each]) => seconds >= 2 * each) ?? [1, "s"];
	return `${+(seconds / length).toPrecision(3)} ${unit}`;
}

const FORMATS = {hertz, watts, celsius, share: percent, seconds: duration, ratio: value => value.toFixed(2),
	"per_second": value => scaled(value, "/s"), "bytes_per_second": value => scaled(value, "B/s"), joules: value => scaled(value, "J")};
const formatOf = unit => FORMATS[unit] ?? (value => value.toFixed(0));

// In the browser's time zone. The Swedish order is that of ISO 8601.
const dateAndTime = ms => new Date(ms).toLocaleString("sv");
const timeOfDay = ms => dateAndTime(ms).slice(-8);
