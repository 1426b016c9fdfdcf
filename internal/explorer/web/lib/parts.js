// The small pieces that every view is made of.

import { href } from './address.js';
import { h, joined } from './dom.js';
import { number, sameText } from './format.js';

export const heading = (title, ...lead) => h('header.heading', h('h1', title), h('p.muted', lead));

export const card = (title, ...content) => h('section.card', h('h2', title), content);

export const badge = (text, classes = '') => h(`span.badge${classes}`, text);

export const facts = (...items) => h('p.facts', joined(items, ' · '));

export const command = (text) => h('code', text);

export const hint = (...content) => h('p.hint', content);

/** A message of the API as a sentence, with what it has in backquotes set as code. */
export function sentence(message) {
  return (message.charAt(0).toUpperCase() + message.slice(1)).split('`').map((piece, i) => (i % 2 ? command(piece) : piece));
}

export const empty = (title, ...advice) => h('div.empty', h('h2', title), h('p', advice));

export function failure(error, retry) {
  const advice = error.code === 'NOT_FOUND' || error.code === 'BAD_USER_INPUT'
    ? button('Go back', () => history.back())
    : error.code !== 'LIMIT_EXCEEDED' && button('Try again', retry);
  return h('div.empty.failed', { role: 'alert' }, h('h2', 'This could not be shown'), h('p', sentence(error.message)), advice);
}

/** Ignores an event while the action that the last one started is under way, and shows that it is. */
function oneAtATime(action) {
  return async (event) => {
    const control = event.currentTarget;
    event.preventDefault();
    if (control.ariaBusy) return;
    control.ariaBusy = 'true';
    try {
      await action(event);
    } finally {
      control.ariaBusy = null;
    }
  };
}

export function button(label, action, classes = '', attributes = {}) {
  return h(`button${classes}`, { type: 'button', onclick: oneAtATime(action), ...attributes }, label);
}

export const removeButton = (what, action) => button('×', action, '.icon', { 'aria-label': `Remove ${what}`, title: 'Remove' });

/** A form that calls submit with its fields' values, by name. */
export function form(classes, submit, ...content) {
  return h(`form${classes}`, { onsubmit: oneAtATime(({ target }) => submit(Object.fromEntries(new FormData(target)))) }, content);
}

export const field = (label, control) => h('label.field', h('span', label), control);

/** As field, for controls that have labels of their own. */
export const labelled = (label, controls) => h('div.field', { role: 'group', 'aria-label': label }, h('span', label), controls);

export const problemLine = () => h('p.problem', { role: 'alert' });

export const textArea = (name, label, value) => h('textarea.plain', { name, rows: 4, 'aria-label': label }, value);

export function textInput(name, label, value) {
  return h('input', { name, value, required: true, pattern: '.*\\S.*', autocomplete: 'off', placeholder: label, 'aria-label': label, 'data-focus': name });
}

/** options are pairs of a value and its label. */
export function select(attributes, options, chosen) {
  return h('select', attributes, options.map(([value, label]) => h('option', { value, selected: value === (chosen ?? '') }, label)));
}

export function checkbox(label, checked, change) {
  return h('label.check', h('input', { type: 'checkbox', checked, 'data-focus': label, onchange: ({ target }) => change(target.checked) }), label);
}

export const disclosure = (label, ...content) => h('details', h('summary', label), h('div.stack', content));

export const conceptHref = (concept) => href('concepts', { id: concept.id });

export const conceptLink = (concept) => h('a', { href: conceptHref(concept) }, concept.name);

/** A concept's lay name, where it has one that differs from its name. */
export const layName = (concept) => !sameText(concept.layName ?? concept.name, concept.name) && h('span.lay', concept.layName);

export const bothNames = (concept) => joined([concept.name, layName(concept)], ' ');

/** A bar for a share from 0 to 1, whose figure must stand beside it. */
export const meter = (share) => h('span.meter', { 'aria-hidden': 'true', style: { '--share': share } });

/** A chart of links. Each row is { label, href, value }. */
export function bars(rows, format = number) {
  const most = Math.max(...rows.map((row) => row.value));
  return h('ol.bars', rows.map((row) => h('li',
    h('a', { href: row.href }, h('span.label', row.label), h('span.figure', format(row.value)), meter(row.value / most)))));
}

/** Each column is [heading, cell of a row, class]. */
export function table(columns, rows) {
  return h('div.scrolls', h('table',
    h('thead', h('tr', columns.map(([title, , kind]) => h('th', { class: kind, scope: 'col' }, title)))),
    h('tbody', rows.map((row) => h('tr', columns.map(([, cell, kind]) => h('td', { class: kind }, cell(row))))))));
}
