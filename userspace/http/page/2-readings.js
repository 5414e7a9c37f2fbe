// SPDX-License-Identifier: GPL-2.0-only
// The figures over time. The server works out every one; the page only chooses and draws.
"use strict";

// Each point is {start, end}, in milliseconds. Each figure is a column: a value for each point,
// or null, and the server's description of it. That is its subject's `type` and its `unit`; the
// number of its `item`, such as a rate; and for a `condition` of a clock, its place among those.
class Readings {
	points = [];
	subjects = new Map();

	// From a reply of history.json.
	static recorded({points, series}) {
		const readings = new Readings();
		readings.points = points.map(point => ({start: point.start_ms, end: point.end_ms}));
		for (const column of series)
			readings.figuresOf(column.subject).set(column.figure, column);
		return readings;
	}

	figuresOf(subject) {
		if (!this.subjects.has(subject))
			this.subjects.set(subject, new Map());
		return this.subjects.get(subject);
	}

	columns() {
		return [...this.subjects.values()].flatMap(figures => [...figures.values()]);
	}

	put(description, index, value) {
		const figures = this.figuresOf(description.subject);
		if (!figures.has(description.figure))
			figures.set(description.figure, {...description, values: []});
		figures.get(description.figure).values[index] = value;
	}

	// Takes the rows of a reply of figures.json.
	add(point, rows) {
		for (const row of rows)
			this.put(row, this.points.length, row.value);
		this.points.push(point);
	}

	// Appends those points of `other` that `isWanted` takes, which must be one run.
	append(other, isWanted) {
		const points = other.points.filter(isWanted), first = other.points.indexOf(points[0]);
		for (const column of points.length ? other.columns() : [])
			column.values.slice(first, first + points.length).forEach((value, index) =>
				this.put(column, this.points.length + index, value));
		this.points.push(...points);
		return this;
	}

	values(subject, figure) {
		const values = this.subjects.get(subject)?.get(figure)?.values ?? [];
		return this.points.map((point, index) => values[index] ?? null);
	}

	subjectsOf(type) {
		return [...this.subjects].filter(([, figures]) => figures.values().next().value.type === type).map(([subject]) => subject);
	}

	columnsOf(subject, prefix = "") {
		return [...this.subjects.get(subject)?.values() ?? []].filter(({figure}) => figure.startsWith(prefix));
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
