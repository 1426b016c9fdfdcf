// One question in full, with its answers and the questions most like it.

import { href, setTitle } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { count, day } from '../lib/format.js';
import { marked } from '../lib/marks.js';
import { roleBadge } from '../lib/members.js';
import { bothNames, card, empty, facts, hint } from '../lib/parts.js';
import { bestBadge, memberLink, mentionMark, questionFacts, questionFields, questionLink, questionTitle } from '../lib/posts.js';
import { region } from '../lib/region.js';

const answerQuery = 'query($id: ID!) { question(id: $id) { answers(first: 200) { body best date author { id role } } } }';

const similarQuery = `query($text: String!) {
  similarQuestions(text: $text, first: 7) { question { id source subject body date answerCount } }
}`;

const answerList = ({ id, answerCount }) => async (ask) => {
  if (!answerCount) return hint('Its source has no answer to it. A similar question may have one.');
  const { question: { answers } } = await ask(answerQuery, { id });
  return [hint('Shown as their source has them. Nothing here is medical advice.'), h('ol.posts', answers.map((answer) => h('li',
    h('div.row', facts(answer.author && memberLink(answer.author), day(answer.date)), answer.author && roleBadge(answer.author), bestBadge(answer)),
    h('p.text', answer.body))))];
};

const similarList = ({ id, subject, body }) => async (ask) => {
  const { similarQuestions } = await ask(similarQuery, { text: `${subject}\n${body}`.slice(0, 5000) });
  const others = similarQuestions.map((scored) => scored.question).filter((other) => other.id !== id);
  if (!others.length) return hint('No other question is like it.');
  return h('ul.lines', others.map((other) => h('li', h('div', questionLink(other), questionFacts(other)))));
};

export function question(leaving) {
  const page = region(leaving, 'div.stack');
  const browse = () => h('a', { href: href('questions') }, 'Browse the questions');

  // The answers alone need the database, so the rest is shown even while that is away.
  function part(render) {
    const { element, show } = region(leaving, 'div.stack');
    show([], render);
    return element;
  }

  const questionPage = (id) => async (ask) => {
    const { question: found } = await ask(`query($id: ID!) { question(id: $id) { ${questionFields} } }`, { id });
    if (!found) return empty('No question has this id', 'Its source may have been unloaded. ', browse(), ' instead.');
    setTitle(questionTitle(found));
    const mark = mentionMark(() => false);
    return [
      h('header.heading', h('h1', found.subject || 'Question'), questionFacts(found)),
      h('div.aside-right',
        h('div.stack',
          h('section.card', h('p.text', found.body ? marked(found.body, found.bodyMentions, mark) : marked(found.subject, found.subjectMentions, mark)),
            h('div.row', found.concepts.map((concept) => h('a.chip', { href: href('questions', { concept: concept.id }) }, bothNames(concept))))),
          card(count(found.answerCount, 'answer'), part(answerList(found)))),
        card('Similar questions', part(similarList(found)))),
    ];
  };

  return { element: page.element, update: (params) => page.show(params.get('id'), questionPage(params.get('id') ?? '')) };
}
