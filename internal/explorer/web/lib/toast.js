// A passing message at the foot of the window.

import { fill, h } from './dom.js';
import { button, sentence } from './parts.js';

const shownFor = 12_000; // milliseconds

function show(selector, message, action) {
  const element = h(selector, h('span', sentence(message)), action, button('×', () => element.remove(), '.icon', { 'aria-label': 'Dismiss' }));
  fill(document.querySelector('#toast'), element);
  return element;
}

export function toast(message, action) {
  const element = show('div.toast', message, action);
  setTimeout(() => element.matches(':hover, :focus-within') || element.remove(), shownFor);
}

/** Stays until it is dismissed or replaced. */
export function toastError(error, action) {
  show('div.toast.failed', error.message, action);
}
