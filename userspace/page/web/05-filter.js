// SPDX-License-Identifier: GPL-2.0-only
// Decides what the filter leaves on the page.

const folded = text => readable(text).toLowerCase().replace(/\s+/g, " ").trim();

// "0-2,5" becomes "cpu0 cpu1 cpu2 cpu5".
const cpuWords = list => list.split(",").flatMap(range => {
	const [first, last = first] = range.split("-").map(digits => parseInt(digits));
	return Array.from({length: Math.min(last - first + 1, 8192)}, (unused, index) => `cpu${first + index}`);
}).join(" ");

// A number must end where it was typed to end, so that uart1 is not found in uart12.
const patternOf = word => new RegExp(word.replace(/[^\w ]/g, "\\$&") + (/\d$/.test(word) ? "(?!\\d)" : ""));

class Filter {
	constructor(typed, readings, present) {
		const text = folded(typed), isSubject = subject => folded(subject) === text;

		this.isOn = text !== "";
		this.exact = /^"(.+)"$/.exec(text)?.[1] ?? (text.includes("/") && [...readings.types.keys()].some(isSubject) ? text : null);
		this.phrase = patternOf(text);
		this.words = text.replace(/^"/, "").replace(/\bcpu (?=\d+( |$))/g, "cpu").split(" ").map(patternOf);
		this.present = present;
	}

	// What else finds a subject: its CPUs, and its label.
	aliasesOf(subject) {
		const {cpus, label} = this.present.clocks.get(subject) ?? {};
		const cores = !subject.startsWith("cpu/") ? [] :
			this.present.labels("cpu_online").filter(labels => `cpu/${labels.core_type ?? "cpu"}` === subject);
		return [label ?? "", ...cpus ? [cpuWords(cpus), cpusTitle(cpus)] : [], ...cores.map(({cpu}) => `cpu${cpu}`)];
	}

	// Whether it takes something about `subject` that shows those `texts`.
	takes(subject, ...texts) {
		if (!this.isOn)
			return true;
		const all = [subject, shortName(subject), subject.split("/").at(-1), ...texts, ...this.aliasesOf(subject)].map(folded), joined = all.join("\n");
		return this.exact ? all.includes(this.exact) : this.phrase.test(joined) || this.words.every(word => word.test(joined));
	}
}
