// What accepting a pending candidate would add or coin, and the choice where its term has a concept already.

import { h, joined } from '../../lib/dom.js';
import { button, hint, sentence } from '../../lib/parts.js';
import { isOutage } from '../../lib/request.js';
import { claimValues } from './queue.js';

const outcomeQuery = `query($id: ID!, $register: Register, $concept: ID, $relation: CandidateKind, $scope: Scope, $distinct: Boolean) {
  candidate(id: $id) {
    outcome(register: $register, concept: $concept, relation: $relation, scope: $scope, distinct: $distinct) {
      summary coins adds refusal duplicates { id name layName definition }
    }
  }
}`;

/** attach(concept) and change(changes) alter the claim. */
export const outcomeLine = (id, claim, { attach, change }) => async (ask) => {
  const { candidate } = await ask(outcomeQuery, { id, ...claimValues(claim) }).catch((error) => {
    if (!isOutage(error)) throw error;
    return {};
  });
  if (!candidate) return null;
  const { summary, coins, adds, refusal, duplicates } = candidate.outcome;
  if (duplicates.length) {
    return h('div.row.notice', 'A concept has this term already.',
      duplicates.map((concept) => button(`Use ${concept.name}`, () => attach(concept))),
      button('Mine means something else', () => change({ distinct: true }), '.quiet'));
  }
  if (refusal) return h('p.problem', 'It cannot be accepted like this. ', sentence(refusal));
  if (coins.length) return h('p.notice', `Accepting coins ${coins.length > 1 ? 'new concepts' : 'a new concept'}: `, joined(coins.map((name) => h('strong', name)), ', '));
  if (adds.length && claim.concept) return hint(`Accepting gives ${claim.concept.name} the term “${adds.join('” and “')}”.`);
  return hint(summary ? `The log will say: ${summary}` : 'Accepting changes nothing.');
};
