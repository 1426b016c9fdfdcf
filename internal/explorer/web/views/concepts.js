// Concepts: find one in anyone's words, read all that is known of it, and edit it in place.

import { curatorsOnly } from '../lib/account.js';
import { go, href, setTitle } from '../lib/address.js';
import { h, joined } from '../lib/dom.js';
import { edit } from '../lib/edit.js';
import { count, decimal } from '../lib/format.js';
import { roleBadge } from '../lib/members.js';
import { badge, bothNames, card, command, conceptHref, conceptLink, empty, facts, form, heading, hint, textInput } from '../lib/parts.js';
import { conceptPicker } from '../lib/picker.js';
import { memberLink, questionFacts, questionLink } from '../lib/posts.js';
import { region } from '../lib/region.js';
import { mayEdit } from '../lib/session.js';
import { classCard } from './concepts/classes.js';
import { childFields, neighbourhood } from './concepts/neighbourhood.js';
import { synonymCard } from './concepts/synonyms.js';

const conceptQuery = `query($id: ID!) {
  concept(id: $id) {
    id name layName definition layDefinition codes
    semanticTypes { name } semanticGroups { name }
    classes { code source label }
    joins { classes { code } reasons }
    mappings { code prefix relation }
    mapsTo { id name }
    synonyms(includeHidden: true) { text lang register scope sources abbreviation hidden }
    paths(first: 1) { id name }
    parents { id name }
    children(first: 7) { ${childFields} }
    questions(first: 5) { totalCount nodes { id source subject body date answerCount } }
    experts(first: 5) { score answerCount user { id role } }
  }
  candidates(concept: $id, known: false, first: 0) { totalCount }
}`;

async function suggestions(ask) {
  const { mostAsked, totals } = await ask('{ totals { concepts } mostAsked(first: 20) { concept { id name layName } } }');
  if (!totals.concepts) return empty('There are no concepts yet', 'Load a vocabulary with ', command('healthlex load FILE'), '.');
  return [
    hint(`Type above to search ${count(totals.concepts, 'concept')}`, mostAsked.length ? ', or start from one that is much asked about.' : '.'),
    h('div.suggestions', mostAsked.map(({ concept }) => h('a.card', { href: conceptHref(concept) }, bothNames(concept)))),
  ];
}

function summary(concept, pending, change) {
  const kinds = concept.semanticTypes.length ? concept.semanticTypes : concept.semanticGroups;
  const trail = (concept.paths[0] ?? []).slice(1).reverse();
  return h('header.concept',
    trail.length > 0 && h('p.facts', joined(trail.map(conceptLink), ' › ')),
    h('h1', concept.name),
    h('div.row',
      concept.layName ? h('p.lay-name', h('span.muted', 'In lay words '), h('span.lay', concept.layName)) : h('p.lay-name.muted', 'No lay name yet'),
      change && form('.row', ({ layName }) => change('setLayName', { text: layName }),
        textInput('layName', concept.layName ? 'Another lay name' : 'Lay name'), h('button', 'Set'))),
    concept.layDefinition && h('p.definition', h('span.muted', 'For patients: '), concept.layDefinition),
    concept.definition && h('p.definition', concept.definition),
    h('div.row', h('span.code', concept.id), kinds.map((kind) => badge(kind.name)),
      pending > 0 && h('a', { href: href('review', { concept: concept.id }) }, `${count(pending, 'candidate')} to review`)));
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

export function concepts(leaving) {
  const page = region(leaving, 'div.stack');
  const title = heading('Concepts', 'One entry for each meaning, under every name that patients and clinicians give it.');
  const search = conceptPicker('Search in lay or professional words', (concept) => go(conceptHref(concept)));

  const conceptPage = (id) => async (ask) => {
    const { concept, candidates } = await ask(conceptQuery, { id }).catch((error) => {
      if (error.code !== 'NOT_FOUND') throw error;
      return {};
    });
    if (!concept) return empty(`No concept has the id ${id}`, 'Its source may have been unloaded. Search for it by name above.');
    setTitle(concept.name);
    const change = mayEdit() && ((mutation, values) => edit(mutation, { id: concept.id, ...values }, page.reload));
    return [
      summary(concept, candidates.totalCount, change),
      neighbourhood(concept, change),
      h('div.halves',
        h('div.stack', synonymCard(concept, change), classCard(concept, change)),
        h('div.stack', questionCard(concept), expertCard(concept))),
      !change && curatorsOnly('edit this concept'),
    ];
  };

  return {
    element: h('div', title, h('div.search', search), page.element),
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
