// Builds elements. A string only ever becomes a text node or an attribute's value.

const isAttributes = (value) => value?.constructor === Object;
const nodes = (content) => content.flat(Infinity).filter((item) => item || item === 0);

function build(create, selector, content) {
  const [tag, ...classes] = selector.split('.');
  const element = create(tag);
  const attributes = isAttributes(content[0]) ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') Object.entries(value).forEach((property) => element.style.setProperty(...property));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  element.classList.add(...classes);
  for (const node of nodes(content)) element.append(node);
  return element;
}

/** h('a.chip', { href }, 'text', [more]). The attributes are optional; null, false and '' are left out of the content. */
export const h = (selector, ...content) => build((tag) => document.createElement(tag), selector, content);

/** As h, for SVG. */
export const svg = (selector, ...content) => build((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag), selector, content);

/**
 * Replaces an element's content. Focus that was inside goes to the new element with
 * the same data-focus, or else to the container, so that the keyboard keeps its place.
 */
export function fill(element, ...content) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...nodes(content));
  if (!focused || focused === document.activeElement) return;
  const twin = [...element.querySelectorAll('[data-focus]')].find((other) => other.dataset.focus === focused.dataset.focus);
  (twin ?? element.closest('[tabindex]'))?.focus({ preventScroll: true });
}

/** Puts a separator between items. */
export const joined = (items, separator) => items.filter(Boolean).flatMap((item, i) => (i ? [separator, item] : [item]));
