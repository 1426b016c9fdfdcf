// Merging, splitting and retiring, each shown before it is saved.

import { conceptChoice } from '../../lib/choice.js';
import { previewDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { send } from '../../lib/edit.js';
import { checkbox, hint, labelled } from '../../lib/parts.js';
import { previewed, previewFields } from '../../lib/preview.js';

const mergeQuery = `query($id: ID!, $other: ID!) { preview: previewMerge(id: $id, other: $other) { ${previewFields} } }`;
const splitQuery = `query($id: ID!, $codes: [String!]!, $wholeParts: Boolean) {
  preview: previewSplit(id: $id, codes: $codes, wholeParts: $wholeParts) { ${previewFields} }
}`;
const retireQuery = `query($id: ID!, $replacement: ID) { preview: previewRetirement(id: $id, replacement: $replacement) { ${previewFields} } }`;

/** The query and the mutation get the same values. */
async function preview(ask, query, mutation, values, fields) {
  return previewed((await ask(query, values)).preview, (seen) => send(mutation, { ...values, seen }, fields));
}

export function mergeDialog({ id, name }) {
  let other;
  previewDialog({
    title: `Merge another concept into ${name}`,
    action: 'Merge',
    controls: (update) => conceptChoice('The concept to merge in', null, (chosen) => {
      other = chosen;
      update();
    }),
    preview: async (ask) => (other
      ? preview(ask, mergeQuery, 'mergeConcepts', { id, other: other.id })
      : { content: hint(`Choose one to see the result. ${name} keeps its name.`) }),
  });
}

export function retireDialog({ id, name }) {
  let replacement;
  previewDialog({
    title: `Retire ${name}`,
    action: 'Retire',
    controls: (update) => labelled('The concept to use in its place, if there is one', conceptChoice('Its replacement', null, (chosen) => {
      replacement = chosen;
      update();
    })),
    preview: (ask) => preview(ask, retireQuery, 'retireConcept', { id, replacement: replacement?.id }, 'id'),
  });
}

/** Starts with a code ticked and, if curators merged the concept, the rest of what came with that code. */
export function splitDialog({ id, name, codes, parts, classes }, first) {
  const ticked = new Set(parts.length > 1 ? parts.find((part) => part.includes(first)) : [first]);
  const box = (code, update) => h('li', checkbox(`${classes.find((entry) => entry.code === code)?.label ?? name} (${code})`, ticked.has(code), (checked) => {
    if (checked) ticked.add(code);
    else ticked.delete(code);
    update();
  }));
  previewDialog({
    title: `Split ${name}`,
    action: 'Split',
    controls: (update) => labelled('The entries that become a concept of their own', h('ul', parts.flat().map((code) => box(code, update)))),
    preview: async (ask) => (ticked.size > 0 && ticked.size < codes.length
      ? preview(ask, splitQuery, 'splitConcept', { id, codes: [...ticked], wholeParts: false })
      : { content: hint('Tick some of them, but not all.') }),
  });
}
