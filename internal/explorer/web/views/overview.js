// Overview: what the graph holds, what people ask about, and where a lay name is most wanted.

import { actFields, actList } from '../lib/acts.js';
import { href } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { count, number } from '../lib/format.js';
import { badge, bars, bothNames, card, command, conceptHref, empty, heading, hint, table } from '../lib/parts.js';
import { region } from '../lib/region.js';

const overviewQuery = `{
  totals { concepts questions users }
  candidates(known: false, first: 0) { totalCount }
  clusterings { termCount }
  top: mostAsked(first: 12) { count concept { id name layName } }
  unnamed: mostAsked(first: 12, withoutLayName: true) { count concept { id name } }
  sources { name title version licence status classes terms mappings questions answers users }
  acts(first: 5) { nodes { ${actFields} } }
}`;

function tiles({ totals, candidates, clusterings }) {
  return h('div.tiles', [
    ['concepts', totals.concepts, 'Concepts'],
    ['questions', totals.questions, 'Questions'],
    ['clusters', clusterings.reduce((total, { termCount }) => total + termCount, 0), 'Clustered terms'],
    ['review', candidates.totalCount, 'To review'],
    ['experts', totals.users, 'Forum members'],
  ].map(([view, figure, label]) => h('a.card', { href: href(view) }, h('strong', number(figure)), label)));
}

function charts({ top, unnamed }) {
  if (!top.length) return empty('No question names a concept yet', 'Load a vocabulary and some questions with ', command('healthlex load'), '.');
  const chart = (facets, link) => bars(facets.map(({ concept, count: value }) => ({ label: bothNames(concept), href: link(concept), value })));
  return h('div.halves',
    card('Most asked about', hint('Concepts by the number of questions tagged with them.'),
      chart(top, (concept) => href('questions', { concept: concept.id, narrower: 'no' }))),
    h('div.wanting', card('Still without a lay name',
      hint(unnamed.length ? 'The most asked about first. Open one to name it.' : 'Every concept that is asked about has one.'),
      chart(unnamed, conceptHref))));
}

function contents(source) {
  const nouns = { classes: 'class', terms: 'term', mappings: 'mapping', questions: 'question', answers: 'answer', users: 'user' };
  return Object.entries(nouns).filter(([name]) => source[name]).map(([name, noun]) => count(source[name], noun, name)).join(', ');
}

function sourceTable(sources) {
  const unstated = () => h('span.muted', 'not stated');
  return card('Sources', table([
    ['Source', (source) => [h('strong', source.name), ' ',
      source.status !== 'complete' && badge('incomplete: load it again', '.bad'), source.title && h('small', source.title)]],
    ['Version', (source) => source.version ?? unstated(), 'nowrap'],
    ['Holds', contents],
    ['Licence', (source) => source.licence ?? unstated(), 'prose'],
  ], sources));
}

async function page(ask) {
  const data = await ask(overviewQuery);
  if (!data.sources.length) {
    return empty('The graph is empty', 'Load a vocabulary with ', command('healthlex fetch hpo'), ' or ', command('healthlex load FILE'), ', then reload this page.');
  }
  const acts = data.acts.nodes;
  return [
    tiles(data), charts(data), sourceTable(data.sources),
    acts.length > 0 && card('Latest decisions', actList(acts), h('a.more', { href: href('log') }, 'The whole log')),
  ];
}

export function overview(leaving) {
  const body = region(leaving, 'div.stack');
  return {
    element: h('div', heading('Overview', 'What patients say, joined to what clinicians say.'), body.element),
    refresh: body.reload,
    update: () => body.show(null, page),
  };
}
