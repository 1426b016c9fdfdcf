/** What each kind of candidate says of its term and the one that it was found with. */
export const claims = {
  SYNONYM: 'is another name for',
  COLLOQUIAL: 'is an everyday wording of',
  SPELLING: 'is another spelling of',
  MISSPELLING: 'is a misspelling of',
  ABBREVIATION: 'is short for',
  TRADITIONAL_MEDICINE: 'is a traditional name for',
  IS_A: 'is a kind of',
  MERGE: 'is the same concept as',
  REGISTER: 'has this register as a name of',
  MISSING_CONCEPT: 'is a new concept, nearest to',
};
