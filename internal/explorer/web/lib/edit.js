// A curator's edits, each reported with a way to take it back.

import { button } from './parts.js';
import { query } from './session.js';
import { toast, toastError } from './toast.js';

const types = { id: 'ID!', other: 'ID!', parent: 'ID!', codes: '[String!]!', register: 'Register!' };

/**
 * Runs the mutation with a name, leaving out empty arguments, and then calls refresh,
 * as it does again after an Undo. A refusal is shown, and changes nothing.
 */
export async function edit(mutation, values, refresh) {
  const names = Object.keys(values).filter((name) => values[name]);
  const text = `mutation(${names.map((name) => `$${name}: ${types[name] ?? 'String!'}`)}) {
    ${mutation}(${names.map((name) => `${name}: $${name}`)}) { id }
    lastDecision { id summary undoes { id } }
  }`;
  try {
    const { lastDecision: made } = await query(text, Object.fromEntries(names.map((name) => [name, values[name]])));
    const undo = () => edit('undoDecision', { id: made.id }, refresh);
    toast(made ? `Saved: ${made.summary}` : 'That changed nothing.', made && !made.undoes && button('Undo', undo));
  } catch (error) {
    toastError(error);
    return;
  }
  await refresh();
}
