// Questions: the answers and questions that are close to a typed one, and conjunctive navigation by concept.

import { amended, go, href } from '../lib/address.js';
import { askedText, asking, linkToAsked, lostQuestion } from '../lib/asked.js';
import { fill, h } from '../lib/dom.js';
import { count, shortened } from '../lib/format.js';
import { cursorOf, pageFields, pager } from '../lib/pager.js';
import { bars, bothNames, button, card, checkbox, command, conceptHref, empty, heading, hint, removeButton, select } from '../lib/parts.js';
import { questionFields, questionList } from '../lib/posts.js';
import { region } from '../lib/region.js';
import { answerCard } from './questions/answers.js';
import { questionBox } from './questions/box.js';

const pageSize = 20;
const variables = '$text: String, $answered: Boolean, $ids: [ID!]!, $narrower: Boolean';
const selected = 'text: $text, answered: $answered, concepts: $ids, narrower: $narrower';

const pageQuery = `query(${variables}, $after: String) {
  concepts(ids: $ids) { id }
  questions(${selected}, first: ${pageSize}, after: $after) { ${pageFields} nodes { ${questionFields} } }
}`;

const facetQuery = `query(${variables}, $group: String) {
  semanticGroups { id name }
  questions(${selected}) { facets(group: $group) { count concept { id name layName } } }
}`;

const answeredChoices = [['', 'Answered or not'], ['yes', 'Answered'], ['no', 'Unanswered']];

function readSelection(params) {
  const answered = params.has('answered') ? params.get('answered') !== 'no' : null;
  return { text: askedText(params), answered, ids: params.getAll('concept'), narrower: params.get('narrower') !== 'no' };
}

const isNarrowed = ({ ids, answered }) => ids.length > 0 || answered !== null;

/** Any change to the selection starts again from its first page. */
const selecting = (changes) => amended({ after: null, ...changes });

const adding = (ids) => (concept) => selecting({ concept: [...new Set([...ids, concept.id])] });

const selectedTags = ({ text, ids, narrower }) => async (ask) => {
  if (!ids.length && !text) return null;
  const { concepts } = await ask('query($ids: [ID!]!) { concepts(ids: $ids) { id name } }', { ids });
  const tag = (id, i) => h('li.tag',
    h('a', { href: conceptHref({ id }) }, concepts[i]?.name ?? 'Unknown concept', ' ', h('span.code', `(${id})`)),
    removeButton(concepts[i]?.name ?? id, () => go(selecting({ concept: ids.toSpliced(i, 1) }))));
  return [
    h('ul.row', { 'aria-label': 'Selected' },
      text && h('li.tag', h('q', shortened(text, 120)), removeButton('the question', () => go(selecting({ asked: null, text: null })))),
      ids.map(tag)),
    button('Reset', () => go(href('questions')), '.quiet'),
    ids.length > 0 && checkbox('Include narrower concepts', narrower, (checked) => go(selecting({ narrower: !checked && 'no' }))),
  ];
};

const facetChart = (selection, params) => async (ask) => {
  const group = params.get('group');
  const { semanticGroups, questions: { facets } } = await ask(facetQuery, { ...selection, group });
  const menu = (label, options, chosen, address) => select({ 'aria-label': label, 'data-focus': label, onchange: ({ target }) => go(address(target.value)) }, options, chosen);
  return [
    menu('Answered', answeredChoices, params.get('answered'), (answered) => selecting({ answered })),
    menu('Semantic group', [['', 'Any kind of concept'], ...semanticGroups.map(({ id, name }) => [id, name])], group, (id) => selecting({ group: id })),
    facets.length
      ? bars(facets.map(({ concept, count: value }) => ({ label: bothNames(concept), href: adding(selection.ids)(concept), value })))
      : hint(group ? 'No concept of this kind would narrow the list. Try another kind.' : 'No concept would narrow the list further.'),
  ];
};

function noQuestions(selection) {
  if (isNarrowed(selection)) return empty('No question fits all of this', 'Remove a concept, or list answered and unanswered questions alike.');
  if (selection.text) return empty('No stored question is like this one', 'Try other words.');
  return empty('There are no questions yet', 'Load some with ', command('healthlex fetch medquad'), ' or ', command('healthlex load FILE'), '.');
}

const questionPage = (selection, params) => async (ask) => {
  const { concepts, questions: page } = await ask(pageQuery, { ...selection, after: cursorOf(params) });
  if (!page.totalCount) return noQuestions(selection);
  const { text } = selection;
  return card(h('span', { role: 'status' }, count(page.totalCount, 'question'), text && ' like this one'),
    questionList(page.nodes, concepts.map((concept) => concept.id), adding(selection.ids)),
    pager(page, pageSize),
    text && h('div.row.spread', h('a.more', { href: href('experts', { asked: params.get('asked'), text: params.get('text') }) }, 'Who could answer it'), linkToAsked(text)));
};

export function questions(leaving) {
  const [tags, facets, answers, results] = ['div.row.selected', 'div.stack', 'div', 'div'].map((selector) => region(leaving, selector));
  const lost = h('div');
  let selection;
  const box = questionBox(() => selection, (concept) => go(adding(selection.ids)(concept)), (text) => go(href('questions', asking(text))));

  // The facets come first for the keyboard, so in a narrow window they start folded, to leave the results in view.
  const narrowing = h('details.card.facets', { open: matchMedia('(width >= 56rem)').matches }, h('summary', 'Narrow by'), facets.element);

  return {
    element: h('div', heading('Questions', 'Ask as a patient would, or pick concepts to see the questions about all of them.'),
      h('div.search', box, lost), tags.element,
      h('div.navigator', narrowing, h('div.stack.results', answers.element, results.element))),
    update(params) {
      selection = readSelection(params);
      const withAnswers = Boolean(selection.text) && !cursorOf(params) && selection.answered !== false;
      fill(lost, lostQuestion(params));
      return Promise.all([
        tags.show(selection, selectedTags(selection)),
        facets.show(String(params), facetChart(selection, params)), // links carry all of the address
        answers.show(withAnswers && selection, withAnswers ? answerCard(selection) : () => null),
        results.show(String(params), questionPage(selection, params)),
      ]);
    },
  };
}
