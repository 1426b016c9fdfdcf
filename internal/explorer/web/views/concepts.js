// Concepts: find one in anyone's words, read all that is known of it, and edit it in place.

import { curatorsOnly } from '../lib/account.js';
import { go, href, setTitle } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { editor } from '../lib/edit.js';
import { count, day, decimal, moment, sameText, shortened } from '../lib/format.js';
import { roleBadge } from '../lib/members.js';
import { bothNames, card, command, conceptHref, empty, facts, heading, hint, sentence } from '../lib/parts.js';
import { conceptPicker, findConcepts } from '../lib/picker.js';
import { memberLink, questionFacts, questionLink } from '../lib/posts.js';
import { region } from '../lib/region.js';
import { mayEdit } from '../lib/session.js';
import { classCard } from './concepts/classes.js';
import { mappingCard } from './concepts/mappings.js';
import { childFields, neighbourhood } from './concepts/neighbourhood.js';
import { summary } from './concepts/summary.js';
import { synonymCard } from './concepts/synonyms.js';

const conceptQuery = `query($id: ID!) {
  concept(id: $id) {
    id version name layName definition layDefinition codes parts
    definitions { text source }
    semanticTypes { name } semanticGroups { name }
    classes { code source label }
    joins { classes { code source } reasons objections }
    mappings { code relation sources }
    mapsTo { id name }
    synonyms(includeHidden: true) { text lang register scope sources abbreviation hidden }
    paths(first: 1) { id name }
    parents { id name }
    children(first: 7) { ${childFields} }
    questions(first: 5) { totalCount nodes { id source subject body date answerCount } }
    experts(first: 5) { score answerCount user { id role } }
    history(first: 6) { totalCount nodes { summary curator at undone } }
  }
  candidates(concept: $id, known: false, first: 0) { totalCount }
}`;

const retirementQuery = 'query($id: ID!) { retirement(id: $id) { id name replacement { id } decision { curator at } } }';

async function suggestions(ask) {
  const { mostAsked, totals } = await ask('{ totals { concepts } mostAsked(first: 20) { concept { id name layName } } }');
  if (!totals.concepts) return empty('There are no concepts yet', 'Load a vocabulary with ', command('healthlex load FILE'), '.');
  return [
    hint(`Type above to search ${count(totals.concepts, 'concept')}`, mostAsked.length ? ', or start from one that is much asked about.' : '.'),
    h('div.suggestions', mostAsked.map(({ concept }) => h('a.card', { href: conceptHref(concept) }, bothNames(concept)))),
  ];
}

function questionCard({ id, questions }) {
  if (!questions.totalCount) return card('Questions', hint('No loaded question is about this. A broader concept may have some.'));
  return card('Questions',
    h('ul.lines', questions.nodes.map((question) => h('li', h('div', questionLink(question), questionFacts(question))))),
    h('a.more', { href: href('questions', { concept: id }) }, `Browse ${count(questions.totalCount, 'question')}`));
}

function expertCard({ id, experts }) {
  if (!experts.length) return card('Experts', hint('No forum member has answered on this. A broader concept may have some.'));
  return card('Experts', hint('Forum members who answered well. A peer expert is not a clinician.'),
    h('ul.lines', experts.map(({ user, score, answerCount }) => h('li',
      h('div.row', memberLink(user), roleBadge(user)), facts(count(answerCount, 'answer'), `score ${decimal(score)}`)))),
    h('a.more', { href: href('experts', { concept: id }) }, 'See the ranking and its evidence'));
}

function historyCard({ id, history }) {
  if (!history.totalCount) return card('History', hint('No curator has changed it.'));
  return card('History',
    h('ul.lines', { 'aria-label': 'History' }, history.nodes.map(({ summary: what, curator, at, undone }) => h('li',
      h('div', h(undone ? 's' : 'span', sentence(what)), facts(curator, moment(at), undone && 'undone'))))),
    h('a.more', { href: href('log', { concept: id }) }, `See ${count(history.totalCount, 'decision')} in the log`));
}

function retirementNotice({ id, name, replacement, decision }) {
  return h('p.notice', `${decision.curator} retired ${name} (${id}) on ${day(decision.at)}. `,
    replacement ? 'This concept takes its place. ' : 'Nothing takes its place. ', h('a', { href: href('log', { curator: decision.curator }) }, 'See the log'));
}

/** A curator is offered a new concept, unless one has the very term. */
async function findOrCreate(text, ask) {
  const matches = await findConcepts(text, ask);
  if (!mayEdit() || matches.some(({ term }) => sameText(term, text))) return matches;
  return [...matches, { offer: `Create “${shortened(text, 60)}”…`, take: () => go(href('concepts/new', { name: text })) }];
}

export function concepts(leaving) {
  const page = region(leaving, 'div.stack');
  const title = heading('Concepts', 'One entry for each meaning, under every name that patients and clinicians give it. ',
    mayEdit() && h('a', { href: href('concepts/new') }, 'Create one'));
  const search = conceptPicker('Search in lay or professional words', (concept) => go(conceptHref(concept)), { search: findOrCreate });

  const conceptPage = (id) => async (ask) => {
    const [{ concept, candidates }, { retirement }] = await Promise.all([
      ask(conceptQuery, { id }).catch((error) => {
        if (error.code !== 'NOT_FOUND') throw error;
        return {};
      }),
      ask(retirementQuery, { id }),
    ]);
    const notice = retirement && retirementNotice(retirement);
    if (!concept) return notice ?? empty(`No concept has the id ${id}`, 'Its source may have been unloaded. Search for it by name above.');
    setTitle(concept.name);
    const edit = mayEdit() && editor(concept);
    return [
      notice,
      summary(concept, candidates.totalCount, edit),
      neighbourhood(concept, edit),
      h('div.halves',
        h('div.stack', synonymCard(concept, edit), classCard(concept, edit)),
        h('div.stack', mappingCard(concept, edit), historyCard(concept), questionCard(concept), expertCard(concept))),
      !edit && curatorsOnly('edit this concept'),
    ];
  };

  return {
    element: h('div', title, h('div.search', search), page.element),
    refresh: page.reload,
    update(params) {
      const id = params.get('id');
      title.hidden = Boolean(id);
      if (!id) {
        setTitle();
        search.querySelector('input').focus();
      }
      return page.show(id, id ? conceptPage(id) : suggestions);
    },
  };
}
