// SPDX-License-Identifier: GPL-2.0-only
// Makes nodes, and updates the page without replacing what a person is using.

const byId = id => document.getElementById(id);

function withAttributes(node, attributes) {
	for (const [name, value] of Object.entries(attributes))
		node.setAttribute(name, value);
	return node;
}

// Names come from drivers, so they only ever become text nodes. `attributes` may be just a class.
function element(tag, attributes, ...children) {
	const node = withAttributes(document.createElement(tag),
		typeof attributes !== "string" ? attributes : attributes ? {class: attributes} : {});
	node.append(...children.filter(Boolean).map(child => typeof child === "string" ? readable(child) : child));
	return node;
}

const svgElement = (tag, attributes) => withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
const tableRow = (attributes, ...cells) => element("tr", attributes, ...cells.map(cell => element("td", "", cell)));

// Makes `node` like `model`. A child with a data-key is only ever made like one with that key.
function update(node, model) {
	const keyOf = child => `${child.nodeName} ${child.dataset?.key}`, children = [...model.childNodes];
	const keys = new Set(children.map(keyOf));

	[...node.childNodes].filter(old => !keys.has(keyOf(old))).forEach(old => old.remove());
	children.forEach((child, index) => {
		let old = node.childNodes[index];
		while (old && keyOf(old) !== keyOf(child))
			old = old.nextSibling;
		if (!old || old !== node.childNodes[index])
			node.insertBefore(old ?? child, node.childNodes[index] ?? null);
		if (!old || old.isEqualNode(child))
			return;
		if (old.nodeType === Node.TEXT_NODE) {
			old.data = child.data;
			return;
		}
		old.getAttributeNames().filter(name => name !== "open" && !child.hasAttribute(name)).forEach(name => old.removeAttribute(name));
		withAttributes(old, Object.fromEntries([...child.attributes].map(({name, value}) => [name, value])));
		update(old, child);
	});
	[...node.childNodes].slice(children.length).forEach(old => old.remove());
}

// Nodes that stay keep the focus, a press that has begun, and whether they are open.
function fill(id, ...children) {
	const focused = document.activeElement;

	update(byId(id), element("div", "", ...children));
	if (focused !== document.activeElement)
		focused?.focus({preventScroll: true});
}
