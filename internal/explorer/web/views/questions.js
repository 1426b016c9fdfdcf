// Questions: conjunctive navigation by concept. The four areas are the search box, the
// concepts that match it, the selected concepts, and the questions about all of those.

import { amended, go, href } from '../lib/address.js';
import { fill, h } from '../lib/dom.js';
import { count } from '../lib/format.js';
import { bars, bothNames, button, card, checkbox, command, conceptHref, empty, heading, hint, removeButton, select } from '../lib/parts.js';
import { conceptPicker } from '../lib/picker.js';
import { questionFields, questionList } from '../lib/posts.js';
import { region } from '../lib/region.js';

const searchQuery = `query($text: String!, $ids: [ID!], $narrower: Boolean) {
  search(text: $text, within: $ids, narrower: $narrower, first: 8) { term concept { id name layName } }
}`;

const pageQuery = `query($ids: [ID!]!, $narrower: Boolean, $after: String) {
  concepts(ids: $ids) { id }
  questions(concepts: $ids, narrower: $narrower, after: $after) {
    totalCount pageInfo { hasNextPage endCursor } nodes { ${questionFields} }
  }
}`;

const facetQuery = `query($ids: [ID!], $narrower: Boolean, $group: String) {
  semanticGroups { id name }
  questions(concepts: $ids, narrower: $narrower) { facets(group: $group) { count concept { id name layName } } }
}`;

const similarQuery = `query($text: String!) { similarQuestions(text: $text, first: 20) { question { ${questionFields} } } }`;

/** Any change to the selection starts again from its first page. */
const selecting = (changes) => amended({ after: null, like: null, ...changes });

const adding = (ids) => (concept) => selecting({ concept: [...new Set([...ids, concept.id])] });

const selectedTags = ({ ids, narrower }) => async (ask) => {
  if (!ids.length) return hint('No concept is selected. Search for one, or pick one to narrow by.');
  const { concepts } = await ask('query($ids: [ID!]!) { concepts(ids: $ids) { id name } }', { ids });
  const tag = (id, i) => h('li.tag',
    h('a', { href: conceptHref({ id }) }, concepts[i]?.name ?? 'Unknown concept', ' ', h('span.code', `(${id})`)),
    removeButton(concepts[i]?.name ?? id, () => go(selecting({ concept: ids.toSpliced(i, 1) }))));
  return [
    h('ul.row', { 'aria-label': 'Selected concepts' }, ids.map(tag)),
    button('Reset', () => go(href('questions')), '.quiet'),
    checkbox('Include narrower concepts', narrower, (checked) => go(selecting({ narrower: !checked && 'no' }))),
  ];
};

const facetChart = (selection, group) => async (ask) => {
  const { semanticGroups, questions: { facets } } = await ask(facetQuery, { ...selection, group });
  const groups = [['', 'Any kind of concept'], ...semanticGroups.map(({ id, name }) => [id, name])];
  return [
    select({ 'aria-label': 'Semantic group', 'data-focus': 'group', onchange: ({ target }) => go(amended({ group: target.value })) }, groups, group),
    facets.length
      ? bars(facets.map(({ concept, count: value }) => ({ label: bothNames(concept), href: adding(selection.ids)(concept), value })))
      : hint(group ? 'No concept of this kind would narrow the list. Try another kind.' : 'No concept would narrow the list further.'),
  ];
};

const questionPage = (selection, after) => async (ask) => {
  const { concepts, questions: { totalCount, nodes, pageInfo } } = await ask(pageQuery, { ...selection, after });
  if (!totalCount) {
    return selection.ids.length
      ? empty('No question is about all of these', 'Remove a concept, or press Reset.')
      : empty('There are no questions yet', 'Load some with ', command('healthlex fetch medquad'), ' or ', command('healthlex load FILE'), '.');
  }
  return card(h('span', { role: 'status' }, count(totalCount, 'question')),
    questionList(nodes, concepts.map((concept) => concept.id), adding(selection.ids)),
    h('div.row.spread',
      after && h('a.more', { href: amended({ after: null }) }, 'First page'),
      pageInfo.hasNextPage && h('a.more', { href: amended({ after: pageInfo.endCursor }) }, 'Next page')));
};

const similarPage = (text) => async (ask) => {
  const { similarQuestions } = await ask(similarQuery, { text });
  if (!similarQuestions.length) return empty(`No question is like “${text}”`, 'Try other words.');
  return card(`Questions like “${text}”`, questionList(similarQuestions.map((scored) => scored.question), [], adding([])));
};

export function questions(leaving) {
  const [tags, facets, results] = [region(leaving, 'div.row.selected'), region(leaving, 'div.stack'), region(leaving)];
  const searchArea = h('div');
  let selection;

  // The matches depend on the selection, so each selection has a box of its own.
  const searchBox = () => conceptPicker('Search for a concept', (concept) => go(adding(selection.ids)(concept)), {
    inline: true,
    search: async (text, ask) => (await ask(searchQuery, { text, ...selection })).search,
    none: (text) => ['No concept of these questions matches. ', h('a', { href: href('questions', { like: text }) }, 'Find questions worded like this')],
  });

  return {
    element: h('div', heading('Questions', 'Pick concepts to see the questions about all of them, in whatever words they were asked.'),
      h('div.navigator',
        h('div.finder', card('Find a concept', searchArea)),
        h('div.stack.results', tags.element, results.element),
        h('div.facets', card('Narrow by', facets.element)))),
    update(params) {
      const [group, after, like] = ['group', 'after', 'like'].map((name) => params.get(name));
      selection = { ids: params.getAll('concept'), narrower: params.get('narrower') !== 'no' };
      fill(searchArea, searchBox());
      return Promise.all([
        tags.show(selection, selectedTags(selection)),
        facets.show([selection, group], facetChart(selection, group)),
        results.show([selection, after, like], like ? similarPage(like) : questionPage(selection, after)),
      ]);
    },
  };
}
