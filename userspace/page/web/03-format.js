// SPDX-License-Identifier: GPL-2.0-only
// Numbers, names and times as a person reads them.

function scaled(value, unit, digits = 3) {
	const prefixes = ["", "k", "M", "G", "T"];
	for (; value >= 999.5 && prefixes.length > 1; prefixes.shift())
		value /= 1000;
	return `${+value.toPrecision(digits)} ${prefixes[0]}${unit}`;
}

const percent = share => share > 0 && share < 0.0005 ? "under 0.1%" : `${(100 * share).toFixed(1)}%`;
const hertz = value => scaled(value, "Hz", 4);
const watts = value => value > 0 && value < 1 ? `${+(1000 * value).toPrecision(3)} mW` : scaled(value, "W");
const celsius = value => `${value.toFixed(1)} \u00b0C`;
const orUnknown = (value, format) => Number.isFinite(value) ? format(value) : "unknown";
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// In the two greatest units, as in "8 min 10 s".
function duration(seconds) {
	if (seconds < 300)
		return `${+seconds.toPrecision(3)} s`;
	const [large, small, unit, part] = seconds < 3599.5 ? [60, 1, "min", "s"] : seconds < 172000 ? [3600, 60, "h", "min"] : [86400, 3600, "days", "h"];
	const parts = Math.round(seconds / small), rest = parts % (large / small);
	return `${Math.floor(parts * small / large)} ${unit}${rest ? ` ${rest} ${part}` : ""}`;
}

const FORMATS = {hertz, watts, celsius, share: percent, seconds: duration, ratio: value => value.toFixed(2),
	"per_second": value => scaled(value, "/s"), "bytes_per_second": value => scaled(value, "B/s"), joules: value => scaled(value, "J")};
const formatOf = unit => FORMATS[unit] ?? (value => value.toFixed(0));

// Undoes socstat's %20 and then systemd's \x2d, unless that would hide or reorder text.
function readable(text) {
	const decode = run => {
		const bytes = Uint8Array.from(run.match(/[0-9a-f]{2}/gi), hex => parseInt(hex, 16));
		const plain = new TextDecoder().decode(bytes);
		return /[\p{C}\p{Zl}\p{Zp}\ufffd]/u.test(plain) ? run : plain;
	};
	return text.replace(/(%[0-9A-F]{2})+/g, decode).replace(/(\\x[0-9a-f]{2})+/g, decode);
}

// A subject's name without its group. A cgroup's path keeps its slash.
const shortName = subject => subject.replace(/^cgroup(:|(?=\/))|^[^/]*\//, "");

const cpusTitle = cpus => `CPU${/[-,]/.test(cpus) ? "s" : ""} ${cpus}`;

// The server's, so that times agree with its sentences, and are the same for all who get a link.
const zone = {name: "UTC", offset: 0};

const dateOf = ms => new Date(ms + zone.offset).toISOString().slice(0, 10);
const timeOfDay = ms => new Date(ms + zone.offset).toISOString().slice(11, 19);
const moment = ms => `${dateOf(ms)} ${timeOfDay(ms)} ${zone.name}`;
const period = (start, end) =>
	`${dateOf(start)} ${timeOfDay(start)} to ${dateOf(end) === dateOf(start) ? `${timeOfDay(end)} ${zone.name}` : moment(end)}`;
