// The candidates under review. A decision shows at once and is saved behind the
// curator's back, in order; one that the server refuses is taken back and reported.

import { query } from '../../lib/session.js';
import { toastError } from '../../lib/toast.js';

export const candidateFields = `id term pairedWith lang register confidence kind method score known status
  decision { curator at }
  concept { id name layName definition }
  termConcept { id name definition }
  evidence { text document revision pattern }
  counts { termConsumer termProfessional pairedConsumer pairedProfessional }`;

export const pageQuery = `query($concept: ID, $method: String, $kind: CandidateKind, $status: ReviewStatus, $known: Boolean, $after: String) {
  candidates(concept: $concept, method: $method, kind: $kind, status: $status, known: $known, first: 50, after: $after) {
    totalCount pageInfo { hasNextPage endCursor } nodes { ${candidateFields} }
  }
}`;

const mutations = {
  ACCEPTED: `mutation($id: ID!, $register: Register, $concept: ID, $relation: CandidateKind) {
    candidate: acceptCandidate(id: $id, register: $register, concept: $concept, relation: $relation) { decision { curator at } }
  }`,
  REJECTED: 'mutation($id: ID!) { candidate: rejectCandidate(id: $id) { decision { curator at } } }',
  PENDING: 'mutation($id: ID!) { candidate: undoReview(id: $id) { decision { curator at } } }',
};

// The next page is fetched while this many candidates are still ahead.
const readAhead = 20;

// Saving outlives the view, so that leaving it loses nothing.
let saving = Promise.resolve();
let unsaved = 0;
addEventListener('beforeunload', (event) => unsaved > 0 && event.preventDefault());

export const allSaved = () => saving;
export const unsavedCount = () => unsaved;

export class Queue {
  /** Each is a candidate, with the curator's changes to it and any problem in saving it. */
  items = [];
  /** One past the last item at the end. */
  position = 0;
  /** The items decided here, oldest first. */
  decided = [];
  onChange = () => {};
  #filter;
  #pageInfo;
  #fetching = false;

  /** Starts at the candidate start, if given, wherever that stands in the list. */
  constructor(filter, page, start) {
    this.#filter = filter;
    this.total = page.totalCount;
    if (start && !page.nodes.some(({ id }) => id === start.id)) this.#add([start]);
    this.#add(page.nodes);
    this.#pageInfo = page.pageInfo;
    this.position = Math.max(0, this.items.findIndex(({ id }) => id === start?.id));
  }

  get current() {
    return this.items[this.position];
  }

  get hasMore() {
    return this.#pageInfo.hasNextPage;
  }

  #add(candidates) {
    const held = new Set(this.items.map(({ id }) => id));
    this.items.push(...candidates.filter(({ id }) => !held.has(id)).map((c) => ({ ...c, savedStatus: c.status, changes: {}, saves: 0 })));
  }

  async #fetchMore() {
    this.#fetching = true;
    try {
      const { candidates } = await query(pageQuery, { ...this.#filter, after: this.#pageInfo.endCursor });
      this.#add(candidates.nodes);
      this.#pageInfo = candidates.pageInfo;
    } catch (error) {
      toastError(error);
    }
    this.#fetching = false;
    this.onChange();
  }

  moveTo(position) {
    this.position = Math.min(Math.max(position, 0), this.items.length);
    if (this.hasMore && !this.#fetching && this.items.length - this.position < readAhead) this.#fetchMore();
    this.onChange();
  }

  /** Changes the register, relation or concept with which the current candidate would be accepted. */
  change(changes) {
    this.current.changes = { ...this.current.changes, ...changes };
    this.onChange();
  }

  /** Gives the current candidate a status, and goes on to the next that was not decided here. */
  decide(status) {
    const item = this.current;
    if (!item) return;
    this.#save(item, status);
    this.decided.push(item);
    const next = this.items.findIndex((other, i) => i > this.position && !this.decided.includes(other));
    this.moveTo(next < 0 ? this.items.length : next);
  }

  /** What undo would take back: the last decision made here, or else that on the current candidate. */
  get undoable() {
    return this.decided.at(-1) ?? (this.current?.status === 'PENDING' ? undefined : this.current);
  }

  undo(item = this.undoable) {
    if (!item) return;
    this.#save(item, 'PENDING');
    this.moveTo(this.items.indexOf(item));
  }

  #forget(item) {
    this.decided = this.decided.filter((other) => other !== item);
  }

  #save(item, status) {
    const { register, relation, concept } = status === 'ACCEPTED' ? item.changes : {};
    const turn = ++item.saves;
    this.#forget(item);
    Object.assign(item, { status, decision: null, problem: null });
    unsaved++;
    saving = saving.then(async () => {
      try {
        const { candidate } = await query(mutations[status], { id: item.id, register, relation, concept: concept?.id });
        Object.assign(item, { savedStatus: status, decision: candidate?.decision });
      } catch (error) {
        toastError(new Error(`“${item.term}” was not saved: ${error.message}`));
        if (turn === item.saves) {
          Object.assign(item, { status: item.savedStatus, problem: error.message });
          this.#forget(item);
        }
      }
      unsaved--;
      this.onChange();
    });
  }
}
