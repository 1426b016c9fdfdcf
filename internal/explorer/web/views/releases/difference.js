// What differs between a release and a later one, or the vocabulary as it stands.

import { amended } from '../../lib/address.js';
import { h } from '../../lib/dom.js';
import { download } from '../../lib/download.js';
import { count, number, words } from '../../lib/format.js';
import { cursorOf, pageFields, pager } from '../../lib/pager.js';
import { badge, button, card, conceptHref, disclosure, field, hint, select, sentence } from '../../lib/parts.js';

const pageSize = 20;
const changesShown = 8;

const differenceQuery = `query($from: String!, $to: String, $under: [ID!], $groups: [String!], $aspect: Aspect, $action: Action, $after: String) {
  difference(from: $from, to: $to, under: $under, groups: $groups) {
    counts { aspect action count }
    concepts(aspect: $aspect, action: $action, first: ${pageSize}, after: $after) {
      ${pageFields} nodes { id name action concept { id } changes { action summary } }
    }
  }
}`;

const badgeClasses = { ADDED: '.good', REMOVED: '.bad', CHANGED: '.professional' };

function conceptLine({ id, name, action, concept, changes }) {
  const lines = changes.map((change) => h(`li.${words(change.action)}`, sentence(change.summary)));
  const rest = lines.splice(changesShown);
  return h('li',
    h('div.row', h('h3', concept ? h('a', { href: conceptHref(concept) }, name) : name), h('span.code', id), badge(words(action), badgeClasses[action])),
    h('ul.changed', lines),
    rest.length > 0 && disclosure(`${number(rest.length)} more`, h('ul.changed', rest)));
}

/** Each count keeps the list to its kind of change, or lets all kinds back in. */
function countChips(counts, chosen) {
  return h('div.row', { 'data-stay': true }, counts.map(({ aspect, action, count: n }) => {
    const isChosen = aspect === chosen.aspect && action === chosen.action;
    return h('a.chip', { href: amended({ aspect: !isChosen && aspect, action: !isChosen && action, after: null }), 'aria-current': isChosen && 'true', 'data-focus': aspect + action },
      `${count(n, words(aspect))} ${words(action)}`);
  }));
}

/** choose(changes) amends the address. */
export const differenceCard = (params, { under, group }, choose) => async (ask) => {
  const names = (await ask('{ releases { name } }')).releases.map(({ name }) => [name, name]);
  if (!names.length) return null;
  const [from, to] = [params.get('from') ?? names[0][0], params.get('to')];
  const chosen = { aspect: params.get('aspect'), action: params.get('action') };
  const { difference: { counts, concepts } } = await ask(differenceQuery, {
    from, to, under: under && [under], groups: group && [group], ...chosen, after: cursorOf(params),
  });
  const menu = (name, label, options, value) => field(label, select({
    'aria-label': label, 'data-focus': name, onchange: ({ target }) => choose({ from, [name]: target.value, aspect: null, action: null }),
  }, options, value));
  const file = (format, label) => button(label, () => download('diff', { from, to, under, group, format }), '', { 'aria-label': `Download the difference as ${label}` });
  return card('What changed',
    h('div.row.filters', menu('from', 'From', names, from), menu('to', 'To', [['', 'As it stands'], ...names], to),
      counts.length > 0 && h('div.field', h('span', 'Download'), h('div.row', file('text', 'text'), file('csv', 'CSV'), file('json', 'JSON')))),
    counts.length ? countChips(counts, chosen) : hint('Nothing differs.'),
    h('ol.posts', { 'aria-label': 'Changed concepts' }, concepts.nodes.map(conceptLine)),
    pager(concepts, pageSize));
};
