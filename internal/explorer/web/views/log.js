// Log: what the curators did, by whom, about what and when.

import { amended, go } from '../lib/address.js';
import { actFields, actList } from '../lib/acts.js';
import { conceptChoice } from '../lib/choice.js';
import { h } from '../lib/dom.js';
import { count } from '../lib/format.js';
import { cursorOf, pageFields, pager } from '../lib/pager.js';
import { card, empty, field, heading, labelled, select } from '../lib/parts.js';
import { region } from '../lib/region.js';

const pageSize = 20;

const pageQuery = `query($curator: String, $concept: ID, $since: String, $until: String, $after: String) {
  acts(curator: $curator, concept: $concept, since: $since, until: $until, first: ${pageSize}, after: $after) { ${pageFields} nodes { ${actFields} } }
}`;

const filtering = (changes) => go(amended({ after: null, ...changes }));

/** A day begins and ends by the reader's clock, as the times in the list do. */
const instant = (date, time) => (date && new Date(`${date}T${time}`).toJSON()) ?? date;

const menus = ({ curator, concept: id }) => async (ask) => {
  const { curators, concept } = await ask('query($id: ID!) { curators concept(id: $id) { id name } }', { id: id ?? '' });
  return [
    field('Curator', select({ 'aria-label': 'Curator', 'data-focus': 'curator', onchange: ({ target }) => filtering({ curator: target.value }) },
      [['', 'Anyone'], ...curators.map((name) => [name, name])], curator)),
    labelled('Concept', conceptChoice('Any concept', id && (concept ?? { name: id }), (chosen) => filtering({ concept: chosen?.id }))),
  ];
};

const page = (filter, after) => async (ask) => {
  const { acts } = await ask(pageQuery, { ...filter, since: instant(filter.since, '00:00'), until: instant(filter.until, '23:59:59.999'), after });
  if (acts.totalCount) return card(h('span', { role: 'status' }, count(acts.totalCount, 'act')), actList(acts.nodes), pager(acts, pageSize));
  return Object.values(filter).some(Boolean)
    ? empty('Nothing in the log fits', 'Drop a filter, or widen the dates.')
    : empty('No curator has decided anything yet', 'Each edit and verdict will be listed here.');
};

export function log(leaving) {
  const [filters, list] = [region(leaving, 'div.row.filters'), region(leaving)];
  // These stay in place, since a date changes while it is being typed.
  const [since, until] = ['since', 'until'].map((name) => h('input', { type: 'date', name, onchange: ({ target }) => filtering({ [name]: target.value }) }));
  return {
    element: h('div', heading('Log', 'All that curators have decided, newest first. Each act can be taken back whole.'),
      h('div.stack', h('div.row.filters', filters.element, field('From', since), field('To', until)), list.element)),
    refresh: () => Promise.all([filters.reload(), list.reload()]),
    update(params) {
      const filter = Object.fromEntries(['curator', 'concept', 'since', 'until'].map((name) => [name, params.get(name)]));
      for (const input of [since, until]) if (input.value !== (filter[input.name] ?? '')) input.value = filter[input.name];
      return Promise.all([filters.show([filter.curator, filter.concept], menus(filter)), list.show(String(params), page(filter, cursorOf(params)))]);
    },
  };
}
