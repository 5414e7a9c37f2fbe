// SPDX-License-Identifier: GPL-2.0-only
// The figures over time. The server works out every one; the page only chooses and draws.
"use strict";

// Each point is {start, end}, in milliseconds. Each figure has a value for each point, or null.
class Readings {
	points = [];
	subjects = new Map();

	// From a reply of history.json.
	static recorded({points, series}) {
		const readings = new Readings();
		readings.points = points.map(point => ({start: point.start_ms, end: point.end_ms}));
		for (const {subject, figure, values} of series)
			readings.figuresOf(subject).set(figure, values);
		return readings;
	}

	figuresOf(subject) {
		if (!this.subjects.has(subject))
			this.subjects.set(subject, new Map());
		return this.subjects.get(subject);
	}

	*columns() {
		for (const [subject, figures] of this.subjects)
			for (const [figure, values] of figures)
				yield {subject, figure, values};
	}

	put(subject, figure, index, value) {
		const figures = this.figuresOf(subject);
		if (!figures.has(figure))
			figures.set(figure, []);
		figures.get(figure)[index] = value;
	}

	// Takes the rows of a reply of figures.json.
	add(point, rows) {
		for (const {subject, figure, value} of rows)
			this.put(subject, figure, this.points.length, value);
		this.points.push(point);
	}

	// Appends those points of `other` that `isWanted` takes, which must be one run.
	append(other, isWanted) {
		const points = other.points.filter(isWanted), first = other.points.indexOf(points[0]);
		for (const {subject, figure, values} of points.length ? other.columns() : [])
			values.slice(first, first + points.length).forEach((value, index) =>
				this.put(subject, figure, this.points.length + index, value));
		this.points.push(...points);
		return this;
	}

	values(subject, figure) {
		const values = this.subjects.get(subject)?.get(figure) ?? [];
		return this.points.map((point, index) => values[index] ?? null);
	}

	subjectsLike(pattern) {
		return [...this.subjects.keys()].filter(subject => pattern.test(subject));
	}

	figuresFrom(subject, prefix) {
		return [...this.subjects.get(subject)?.keys() ?? []].filter(figure => figure.startsWith(prefix));
	}

	// The times between points. Readings that follow one another may be a moment apart.
	holes() {
		return this.points.slice(1).map((point, index) => ({start: this.points[index].end, end: point.start}))
			.filter(hole => hole.end - hole.start > 1500);
	}
}

// What figures.json says of the present.
class Present {
	constructor(reply) {
		Object.assign(this, reply);
		this.byName = new Map();
		for (const series of reply.gauges) {
			if (!this.byName.has(series.name))
				this.byName.set(series.name, []);
			this.byName.get(series.name).push(series);
		}
	}

	series(name) {
		return this.byName.get(`socstat_${name}`) ?? [];
	}

	ofClock(name, id) {
		return this.series(`clock_${name}`).find(({labels}) => `${labels.source}/${labels.clock}` === id);
	}
}
