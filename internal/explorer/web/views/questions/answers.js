// The passages of stored answers that speak to a question.

import { fill, h } from '../../lib/dom.js';
import { day } from '../../lib/format.js';
import { roleBadge } from '../../lib/members.js';
import { button, card, facts, hint } from '../../lib/parts.js';
import { answeredQuestion, bestBadge, memberLink } from '../../lib/posts.js';

const answerQuery = `query($text: String!, $ids: [ID!]!, $narrowed: Boolean!) {
  concepts(ids: $ids) { id }
  answers(text: $text, first: 30) {
    passage
    answer {
      source body best date author { id role }
      question { id subject body concepts @include(if: $narrowed) { id ancestors { id } } }
    }
  }
}`;

const atOnce = 3;
const context = 90; // characters on either side of a passage

/** The passage, marked among the words around it, with a way to the rest. */
function quotation(body, passage) {
  const start = body.indexOf(passage);
  const [before, after] = [body.slice(0, start), body.slice(start + passage.length)];
  const mark = () => h('mark.strong', passage);
  if (before.length <= context && after.length <= context) return h('p.excerpt', before, mark(), after);
  const holder = h('p.excerpt', { tabindex: -1 },
    before.length > context ? `…${before.slice(-context).replace(/^\S*/, '')}` : before,
    mark(),
    after.length > context ? `${after.slice(0, context).replace(/\S*$/, '')}… ` : `${after} `,
    button('Read it all', () => fill(holder, h('span.text', before, mark(), after)), '.link'));
  return holder;
}

function answerLine({ passage, answer }) {
  return h('li',
    h('h3', answeredQuestion(answer)),
    quotation(answer.body, passage),
    h('div.row', facts(answer.source, answer.author && memberLink(answer.author), day(answer.date)), answer.author && roleBadge(answer.author), bestBadge(answer)));
}

/** Keeps to the answers whose question is about all of the selected concepts. */
export const answerCard = ({ text, ids, narrower }) => async (ask) => {
  const { concepts, answers } = await ask(answerQuery, { text, ids, narrowed: ids.length > 0 });
  const isAbout = (question, { id }) => question?.concepts.some((tag) => tag.id === id || (narrower && tag.ancestors.some((above) => above.id === id)));
  const kept = answers.filter(({ answer }) => concepts.every((concept) => concept && isAbout(answer.question, concept)));
  if (!kept.length) return card('Answers', hint(answers.length ? 'None of the closest answers is about the selected concepts.' : 'No stored answer speaks to this.'));
  const holder = h('div', { tabindex: -1 });
  const draw = (shown) => fill(holder, h('ol.posts', { 'aria-label': 'Answers' }, kept.slice(0, shown).map(answerLine)),
    shown < kept.length && button('More answers', () => draw(shown + 2 * atOnce), '.link', { 'data-focus': 'more' }));
  draw(atOnce);
  return card('Answers', hint('Written for other people’s questions, and shown as their source has them. Nothing here is medical advice.'), holder);
};
