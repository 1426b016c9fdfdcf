// One forum member: their role, their activity and what they have answered on.

import { href, setTitle } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { count, day, decimal } from '../lib/format.js';
import { notAClinician, roleBadge, timeline } from '../lib/members.js';
import { bars, card, empty, facts, hint } from '../lib/parts.js';
import { region } from '../lib/region.js';

const memberQuery = `query($id: ID!) {
  user(id: $id) {
    id source role score joined
    timeline { month questions answers }
    topics(first: 15) { score answerCount concept { id name } }
  }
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

export function member(leaving) {
  const page = region(leaving, 'div.stack');
  return { element: page.element, update: (params) => page.show(params.get('id'), memberPage(params.get('id') ?? '')) };
}
