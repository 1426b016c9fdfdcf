// Overview: what the graph holds, how much of what people ask it understands, and what it lacks.

import { actFields, actList } from '../lib/acts.js';
import { href } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { count, number } from '../lib/format.js';
import { badge, bars, bothNames, card, command, empty, heading, hint, table } from '../lib/parts.js';
import { region } from '../lib/region.js';
import { coverageFields, gapCard, jargonCard, shareCard } from './overview/coverage.js';

const overviewQuery = `{
  totals { concepts questions users }
  candidates(known: false, first: 0) { totalCount }
  clusterings { termCount }
  mostAsked(first: 12) { count concept { id name layName } }
  coverage { ${coverageFields} }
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

function mostAskedCard(facets) {
  const row = ({ concept, count: value }) => ({ label: bothNames(concept), href: href('questions', { concept: concept.id, narrower: 'no' }), value });
  return facets.length > 0 && card('Most asked about', hint('Concepts by the number of questions tagged with them.'), h('div.columns', bars(facets.map(row))));
}

function charts({ mostAsked, coverage }) {
  if (!coverage.questions) return empty('There are no questions yet', 'Load some with ', command('healthlex load'), ' to see how well the vocabulary covers them.');
  return [shareCard(coverage), h('div.halves', gapCard(coverage), jargonCard(coverage)), mostAskedCard(mostAsked)];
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
