// Builds and updates elements. Strings only ever become text nodes or the values of attributes, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    setAttribute(element, name, value);
  }
  element.append(...children.flat(Infinity).filter(child => child !== false && child != null));
  return element;
}

function setAttribute(element, name, value) {
  if (name === 'style') {
    // The page's policy forbids the attribute, but not the property.
    element.style.cssText = value;
  } else if (value != null) {
    element.setAttribute(name, value);
  }
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

export const span = (style, ...children) => html('span', {class: style}, children);

export const badge = (status, text = status) => span(`badge ${status}`, text);

/** Returns one line of text that is cut to fit, and shown whole when it is pointed at. */
export const clipped = (style, text, whole = text) => html('span', {class: `clipped ${style}`, title: whole}, text);

/** Returns a bar, filled from the left by parts that each have a style and a share of the whole. */
export const bar = (...parts) =>
  span('bar', parts.map(([style, share]) => html('i', {class: style, style: `width: ${Math.min(share, 1) * 100}%`})));

/** Gives an element new children by changing only what differs, so that focus, selection and scrolling survive. */
export function show(parent, ...children) {
  update(parent, html('div', {}, children));
}

function update(parent, model) {
  const wanted = [...model.childNodes];
  const present = [...parent.childNodes];
  present.slice(wanted.length).forEach(node => node.remove());
  wanted.forEach((node, place) => {
    const old = present[place];
    if (!old) {
      parent.append(node);
    } else if (old.nodeName !== node.nodeName) {
      old.replaceWith(node);
    } else if (node instanceof Element) {
      updateAttributes(old, node);
      update(old, node);
    } else if (old.data !== node.data) {
      old.data = node.data;
    }
  });
}

function updateAttributes(element, model) {
  element.getAttributeNames().filter(name => !model.hasAttribute(name)).forEach(name => element.removeAttribute(name));
  for (const {name, value} of model.attributes) {
    if (element.getAttribute(name) !== value) {
      setAttribute(element, name, value);
    }
  }
}
