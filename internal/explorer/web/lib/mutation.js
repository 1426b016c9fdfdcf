// Writes a mutation from its name and its arguments.

import { query } from './session.js';

const types = {
  id: 'ID', other: 'ID', parent: 'ID', replacement: 'ID', concept: 'ID', code: 'ID', ids: '[ID!]', except: '[ID!]',
  seen: '[String!]', codes: '[String!]', terms: '[String!]',
  register: 'Register', toRegister: 'Register', scope: 'Scope', toScope: 'Scope', relation: 'CandidateKind', 'addMapping.relation': 'Relation',
  distinct: 'Boolean', overrule: 'Boolean', noParent: 'Boolean', wholeParts: 'Boolean',
};

/**
 * Runs a mutation, leaving out the arguments that are null. Resolves to { result, made }: the fields of
 * what it returns, if it has any, and the madeFields of its last decision, which is null if nothing changed.
 */
export function mutate(mutation, values, { fields, madeFields, signal }) {
  const given = Object.entries(values).filter(([, value]) => value != null);
  const declared = given.map(([name]) => `$${name}: ${types[`${mutation}.${name}`] ?? types[name] ?? 'String'}!`);
  return query(`mutation(${declared}) {
    result: ${mutation}(${given.map(([name]) => `${name}: $${name}`)}) ${fields ? `{ ${fields} }` : ''}
    made: lastDecision { ${madeFields} }
  }`, Object.fromEntries(given), signal);
}
