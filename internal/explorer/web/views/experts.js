// Experts: forum members ranked for a concept or a question, with the answers behind each score.

import { go, href } from '../lib/address.js';
import { askedText, asking, linkToAsked, lostQuestion } from '../lib/asked.js';
import { h } from '../lib/dom.js';
import { count, day, decimal } from '../lib/format.js';
import { notAClinician, roleBadge, timeline } from '../lib/members.js';
import { bothNames, card, command, conceptLink, empty, facts, form, heading, hint, meter } from '../lib/parts.js';
import { conceptPicker } from '../lib/picker.js';
import { answeredQuestion, bestBadge, memberLink } from '../lib/posts.js';
import { region } from '../lib/region.js';

const rankingQuery = `query($ids: [ID!]!, $text: String) {
  concepts(ids: $ids) { id name }
  experts(concepts: $ids, text: $text) {
    score answerCount
    user { id role timeline { month questions answers } }
    answers { best date question { id subject body } }
  }
}`;

const suggestionQuery = '{ totals { users } mostAsked(first: 40) { concept { id name layName experts(first: 1) { score } } } }';

const forConcept = (concept) => href('experts', { concept: concept.id });

async function suggestions(ask) {
  const { totals, mostAsked } = await ask(suggestionQuery);
  if (!totals.users) return empty('No forum is loaded', 'Load one with ', command('healthlex load FOLDER'), ', then run ', command('healthlex mine experts'), '.');
  const answered = mostAsked.map((facet) => facet.concept).filter((concept) => concept.experts.length).slice(0, 15);
  return [
    hint('Choose a concept or type a question', answered.length ? ', or start from one of these.' : '.'),
    h('div.suggestions', answered.map((concept) => h('a.card', { href: forConcept(concept) }, bothNames(concept)))),
  ];
}

function expertCard({ user, score, answerCount, answers }, place, best, allMonths) {
  return h('li.card.expert',
    h('div.stack',
      h('h3.row', h('span.muted', `${place}.`), memberLink(user), roleBadge(user)),
      h('div', facts(`Score ${decimal(score)}`, `${count(answerCount, 'answer')} on the subject`), meter(score / best)),
      timeline(user.timeline, allMonths)),
    h('div',
      hint('Their answers that count most'),
      h('ul.lines.tight', answers.map((answer) => h('li',
        h('div', answeredQuestion(answer), ' ', bestBadge(answer)),
        h('span.facts.nowrap', day(answer.date)))))));
}

const ranking = (ids, text) => async (ask) => {
  const { concepts, experts: ranked } = await ask(rankingQuery, { ids, text });
  if (!ranked.length) return empty('No one has answered on this', 'Try a broader concept, or other words.');
  const allMonths = ranked.flatMap(({ user }) => user.timeline);
  return [
    h('h2', text ? 'Who should see this question' : ['Who has answered well on ', conceptLink(concepts[0])]),
    h('ol.stack', ranked.map((expertise, i) => expertCard(expertise, i + 1, ranked[0].score, allMonths))),
    text && linkToAsked(text),
  ];
};

export function experts(leaving) {
  const result = region(leaving, 'div.stack');
  const box = h('input', { name: 'text', required: true, autocomplete: 'off', 'aria-label': 'A question', placeholder: 'As a patient would ask it' });
  return {
    element: h('div', heading('Experts', 'The forum members who have answered best on a subject.'),
      h('div.stack', notAClinician(),
        h('div.halves',
          card('For a concept', conceptPicker('Search for a concept', (concept) => go(forConcept(concept)))),
          card('For a question', form('.row', ({ text }) => { go(href('experts', asking(text))); }, box, h('button.primary', 'Rank')))),
        result.element)),
    update(params) {
      const [ids, text] = [params.getAll('concept').slice(0, 1), askedText(params)];
      box.value = text ?? '';
      const lost = lostQuestion(params);
      return result.show(String(params), ids.length || text ? ranking(ids, text) : (ask) => lost || suggestions(ask));
    },
  };
}
