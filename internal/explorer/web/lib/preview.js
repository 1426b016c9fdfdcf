// The concepts and edges that an edit would leave.

import { h, joined } from './dom.js';
import { count, number, sameText } from './format.js';
import { badge, bothNames, facts, hint, sentence } from './parts.js';

export const previewFields = `version summary conceptCount edgeCount
  concepts(first: 200) { fate id name layName terms parents childCount classes { code } }
  edges(first: 200) { fate child parent }`;

const fates = { NEW: ['new', '.good'], CHANGED: ['changed', '.professional'], GONE: ['goes', '.bad'] };
const termsShown = 8;

const fateBadge = ({ fate }) => badge(...fates[fate]);

const rest = (total, shown) => total > shown && hint(`and ${number(total - shown)} more`);

function conceptLine(concept) {
  const terms = concept.terms.filter((term) => !sameText(term, concept.name) && !sameText(term, concept.layName));
  const stays = concept.fate !== 'GONE';
  return h('li',
    h('div', h('p.label', bothNames(concept), ' ', h('span.code', concept.id)),
      stays && terms.length > 0 && facts(['Also ', joined(terms.slice(0, termsShown), '; '), terms.length > termsShown && ` and ${terms.length - termsShown} more`]),
      stays && facts(concept.parents.length ? `Under ${concept.parents.join('; ')}` : 'Under nothing',
        concept.childCount > 0 && count(concept.childCount, 'narrower concept'),
        concept.classes.length > 1 && concept.classes.map(({ code }) => code).join(', '))),
    fateBadge(concept));
}

const edgeLine = (edge) => h('li', h('div', edge.child, h('span.muted', ' is a kind of '), edge.parent), fateBadge(edge));

/** What previewDialog takes, for a Preview. save(seen) sends the edit. */
export function previewed({ version, summary, concepts, conceptCount, edges, edgeCount }, save) {
  if (!summary) return { content: hint('This would change nothing.') };
  return {
    save: () => save([version]),
    content: [
      h('p', { role: 'status' }, sentence(summary)),
      conceptCount > 0 && h('div', h('h3', count(conceptCount, 'concept')),
        h('ul.lines.tight', { 'aria-label': 'Resulting concepts' }, concepts.map(conceptLine)), rest(conceptCount, concepts.length)),
      edgeCount > 0 && h('div', h('h3', count(edgeCount, 'edge')),
        h('ul.lines.tight', { 'aria-label': 'Resulting edges' }, edges.map(edgeLine)), rest(edgeCount, edges.length)),
    ],
  };
}
