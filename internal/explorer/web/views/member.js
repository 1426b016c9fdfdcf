// One forum member: their role, their activity and what they have answered on.

import { href, setTitle } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { count, day, decimal, shortened } from '../lib/format.js';
import { notAClinician, roleBadge, timeline } from '../lib/members.js';
import { cursorOf, pageFields, pager } from '../lib/pager.js';
import { bars, card, empty, facts, hint } from '../lib/parts.js';
import { answeredQuestion, bestBadge } from '../lib/posts.js';
import { region } from '../lib/region.js';

const memberQuery = `query($id: ID!) {
  user(id: $id) {
    id source role score joined
    timeline { month questions answers }
    topics(first: 15) { score answerCount concept { id name } }
  }
}`;

const pageSize = 10;

const answerQuery = `query($id: ID!, $after: String) {
  user(id: $id) { answers(first: ${pageSize}, after: $after) { ${pageFields} nodes { body best date question { id subject body } } } }
}`;

const topicRow = ({ concept, score, answerCount }) => ({
  label: [concept.name, h('span.facts', ` · ${count(answerCount, 'answer')}`)], href: href('experts', { concept: concept.id }), value: score,
});

const memberPage = (id) => async (ask) => {
  const { user } = await ask(memberQuery, { id });
  if (!user) return empty('No forum member has this id', 'They may have been erased. ', h('a', { href: href('experts') }, 'Rank the experts'), ' instead.');
  setTitle(user.id);
  return [
    h('header.heading', h('h1.row', user.id, roleBadge(user)),
      facts(`Member of ${user.source}`, user.joined && `joined ${day(user.joined)}`, user.score !== null && `peer-expert score ${decimal(user.score)}`)),
    notAClinician(),
    h('div.halves.member',
      card('Posts by month', timeline(user.timeline)),
      card('Has answered on', user.topics.length ? bars(user.topics.map(topicRow), decimal) : hint('No answer of theirs is on a known concept.'))),
  ];
};

const answerPage = (id, after) => async (ask) => {
  const answers = (await ask(answerQuery, { id, after })).user?.answers;
  return answers?.totalCount > 0 && card(count(answers.totalCount, 'answer'),
    h('ol.posts', { 'aria-label': 'Answers' }, answers.nodes.map((answer) => h('li',
      h('h3', answeredQuestion(answer)),
      h('p.excerpt', shortened(answer.body, 320)),
      h('div.row', facts(day(answer.date)), bestBadge(answer))))),
    pager(answers, pageSize));
};

export function member(leaving) {
  const [page, answers] = [region(leaving, 'div.stack'), region(leaving)];
  return {
    element: h('div.stack', page.element, answers.element),
    update(params) {
      const [id, after] = [params.get('id') ?? '', cursorOf(params)];
      return Promise.all([page.show(id, memberPage(id)), answers.show([id, after], answerPage(id, after))]);
    },
  };
}
