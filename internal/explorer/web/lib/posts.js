// Questions and answers, as several views show them.

import { href } from './address.js';
import { h } from './dom.js';
import { count, day, shortened } from './format.js';
import { marked } from './marks.js';
import { badge, facts } from './parts.js';

const mentionFields = 'startUtf16 endUtf16 negated concept { id name ancestors { id } }';

export const questionFields = `id source subject body date answerCount concepts { id name }
  subjectMentions { ${mentionFields} } bodyMentions { ${mentionFields} }`;

const excerptLength = 320;

const questionHref = (question) => href('questions/one', { id: question.id });

export const questionTitle = (question) => question.subject || shortened(question.body, 90) || question.id;

export const questionLink = (question) => h('a', { href: questionHref(question) }, questionTitle(question));

export const memberLink = (user) => h('a', { href: href('experts/member', { id: user.id }) }, user.id);

export const answeredQuestion = (answer) => (answer.question ? questionLink(answer.question) : 'A question that the source lacks');

export const questionFacts = ({ source, date, answerCount }) => facts(source, day(date), answerCount ? count(answerCount, 'answer') : badge('unanswered'));

export const bestBadge = (answer) => answer.best && badge('best answer', '.good');

/** Marks a mention, strongly if isChosen(mention). */
export const mentionMark = (isChosen) => (words, mention) => h('mark', {
  class: mention.negated ? 'negated' : isChosen(mention) && 'strong',
  title: mention.negated ? `${mention.concept.name} (negated)` : mention.concept.name,
}, words);

/** Whole words of a long body, around the first chosen mention. */
function excerpt({ body, bodyMentions }, isChosen) {
  const chosen = bodyMentions.find(isChosen);
  const from = chosen?.endUtf16 > excerptLength ? body.lastIndexOf(' ', chosen.startUtf16 - excerptLength / 3) + 1 : 0;
  const space = body.indexOf(' ', from + excerptLength);
  const to = space < 0 ? body.length : space;
  return [from > 0 && '… ', marked(body, bodyMentions, mentionMark(isChosen), from, to), to < body.length && ' …'];
}

/** Questions, with the mentions of the chosen concepts standing out. A tag leads to tagHref(concept). */
export function questionList(questions, chosenIDs, tagHref) {
  const chosen = (concept) => chosenIDs.includes(concept.id);
  const isChosen = ({ concept }) => chosen(concept) || concept.ancestors.some(chosen);
  return h('ol.posts', questions.map((question) => h('li',
    h('h3', h('a', { href: questionHref(question) },
      question.subject ? marked(question.subject, question.subjectMentions, mentionMark(isChosen)) : 'Question')),
    question.body && question.body !== question.subject && h('p.excerpt', excerpt(question, isChosen)),
    h('div.row', questionFacts(question),
      question.concepts.filter((concept) => !chosen(concept)).map((concept) => h('a.chip', { href: tagHref(concept) }, concept.name))))));
}
