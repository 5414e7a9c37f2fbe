// SPDX-License-Identifier: GPL-2.0-only
// The figures over time. The server works out every one; the page chooses, averages and draws.
"use strict";

// Readings that follow one another may be a moment apart.
const JOINED_MS = 1500;

// Each point is {start, end}, in milliseconds. Each figure is a column: a value for each point,
// or null, and the server's description of it. That is its subject's `type` and its `unit`; the
// number of its `item`, such as a rate; and for a `condition` of a clock, its place among those.
class Readings {
	points = [];
	subjects = new Map();

	// From a reply of history.json.
	static recorded({points, series}) {
		const readings = new Readings();
		readings.points = points.map(point => ({start: point.start_ms, end: point.end_ms, elapsed: point.elapsed_ms}));
		for (const column of series)
			readings.figuresOf(column.subject).set(column.figure, column);
		return readings;
	}

	figuresOf(subject) {
		if (!this.subjects.has(subject))
			this.subjects.set(subject, new Map());
		return this.subjects.get(subject);
	}

	// Takes the rows of a reply of figures.json.
	add(point, rows) {
		for (const row of rows) {
			const figures = this.figuresOf(row.subject);
			if (!figures.has(row.figure))
				figures.set(row.figure, {...row, values: []});
			figures.get(row.figure).values[this.points.length] = row.value;
		}
		this.points.push(point);
		return this;
	}

	forgetBefore(ms) {
		const count = this.points.filter(point => point.end <= ms).length;
		this.points.splice(0, count);
		for (const [subject, figures] of this.subjects) {
			for (const [figure, {values}] of figures)
				if (values.splice(0, count).length && !values.length)
					figures.delete(figure);
			if (!figures.size)
				this.subjects.delete(subject);
		}
	}
}

// Some points of some Readings. It copies no value until it is asked for.
class Excerpt {
	points = [];
	parts = [];
	types = new Map();

	// Appends those points that `isWanted` takes, which must be one run.
	take(readings, isWanted = () => true) {
		const points = readings.points.filter(isWanted);
		if (!points.length)
			return this;
		this.parts.push({readings, points, first: readings.points.indexOf(points[0])});
		this.points.push(...points);
		for (const [subject, figures] of readings.subjects)
			this.types.set(subject, figures.values().next().value.type);
		return this;
	}

	subjectsOf(type) {
		return [...this.types].filter(([, its]) => its === type).map(([subject]) => subject);
	}

	columnsOf(subject, prefix = "") {
		const columns = new Map(this.parts.flatMap(({readings}) => [...readings.subjects.get(subject) ?? []]));
		return [...columns.values()].filter(({figure}) => figure.startsWith(prefix));
	}

	values(subject, figure) {
		return this.parts.flatMap(({readings, points, first}) => {
			const values = readings.subjects.get(subject)?.get(figure)?.values ?? [];
			return points.map((point, index) => values[first + index] ?? null);
		});
	}

	lengths() {
		return this.points.map(lengthOfPoint);
	}

	// Over the time for which it is known; or null.
	mean(subject, figure) {
		return meanOf(this.values(subject, figure), this.lengths());
	}

	// For a figure that is absent while it would be 0.
	meanOrZero(subject, figure) {
		return meanOf(this.values(subject, figure).map(value => value ?? 0), this.lengths());
	}

	// The times between points.
	holes() {
		return this.points.slice(1).map((point, index) => ({start: this.points[index].end, end: point.start}))
			.filter(hole => hole.end - hole.start > JOINED_MS);
	}
}

// A recorded point may have a gap in it, which its figures leave out.
const lengthOfPoint = ({start, end, elapsed}) => elapsed ?? end - start;
const sumOf = values => values.reduce((sum, value) => sum + value, 0);

function meanOf(values, weights) {
	const weight = sumOf(values.map((value, index) => value === null ? 0 : weights[index]));
	return weight > 0 ? sumOf(values.map((value, index) => value * weights[index])) / weight : null;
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
		this.clocks = new Map(this.labels("clock_info").map(labels => [`${labels.source}/${labels.clock}`, labels]));
	}

	series(name) {
		return this.byName.get(`socstat_${name}`) ?? [];
	}

	labels(name) {
		return this.series(name).map(({labels}) => labels);
	}
}
