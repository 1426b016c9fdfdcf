// The candidates under review. A decision shows at once and is saved behind the
// curator's back, in order; one that the server refuses is taken back and reported.

import { sameText } from '../../lib/format.js';
import { query } from '../../lib/session.js';
import { toastError } from '../../lib/toast.js';

const candidateFields = `id term pairedWith lang register confidence kind scope method score known status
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

export const candidateQuery = `query($id: ID!) { candidate(id: $id) { ${candidateFields} } }`;

const mutations = {
  ACCEPTED: `mutation($id: ID!, $ifPending: Boolean, $register: Register, $concept: ID, $relation: CandidateKind, $scope: Scope) {
    candidate: acceptCandidate(id: $id, ifPending: $ifPending, register: $register, concept: $concept, relation: $relation, scope: $scope) {
      ${candidateFields}
    }
  }`,
  REJECTED: `mutation($id: ID!, $ifPending: Boolean) { candidate: rejectCandidate(id: $id, ifPending: $ifPending) { ${candidateFields} } }`,
  PENDING: `mutation($id: ID!) { candidate: undoReview(id: $id) { ${candidateFields} } }`,
};

/** A candidate as it would be accepted: as the server has it, with the curator's changes. */
export const claimOf = ({ register, kind, scope, concept }, changes) => ({ register, relation: kind, scope, concept, ...changes });

/** A verdict also holds for the same pair from another miner, either way round. */
const maySettle = (item, other) => other !== item && (sameText(other.term, item.term) || sameText(other.term, item.pairedWith) && sameText(other.pairedWith, item.term));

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
    this.items.push(...candidates.filter(({ id }) => !held.has(id)).map((c) => ({ ...c, savedStatus: c.status, changes: {}, waiting: 0 })));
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

  /** Changes the register, relation, scope or concept with which the current candidate would be accepted. */
  change(changes) {
    this.current.changes = { ...this.current.changes, ...changes };
    this.onChange();
  }

  /** Gives the current candidate a status, and goes on to the next that has not been decided meanwhile. */
  decide(status) {
    const item = this.current;
    if (!item) return;
    this.#save(item, status);
    this.decided.push(item);
    const next = this.items.findIndex((other, i) => i > this.position && other.status === this.#filter.status && !this.decided.includes(other));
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

  /** Takes what the server says of a candidate, though not over a decision that is still on its way. */
  #update(item, candidate) {
    const { status } = item;
    Object.assign(item, candidate, { savedStatus: candidate?.status ?? 'PENDING' });
    if (item.waiting) Object.assign(item, { status, decision: null });
    else item.status = item.savedStatus;
  }

  async #refresh(items) {
    await Promise.all(items.map((item) => query(candidateQuery, { id: item.id }).then(({ candidate }) => this.#update(item, candidate), () => {})));
  }

  #save(item, status) {
    const { changes } = item;
    const ifPending = item.status === 'PENDING'; // a verdict that the curator has not seen is never replaced
    this.#forget(item);
    Object.assign(item, { status, decision: null, problem: null });
    item.waiting++;
    unsaved++;
    saving = saving.then(async () => {
      const { concept, ...claim } = claimOf(item, changes);
      try {
        const { candidate } = await query(mutations[status], { id: item.id, ifPending, ...claim, concept: concept?.id }).finally(() => item.waiting--);
        this.#update(item, candidate);
        await this.#refresh(this.items.filter((other) => maySettle(item, other)));
      } catch (error) {
        toastError(new Error(`“${item.term}” was not saved: ${error.message}`));
        if (!item.waiting) {
          Object.assign(item, { status: item.savedStatus, problem: error.message });
          this.#forget(item);
          await this.#refresh([item]);
        }
      }
      unsaved--;
      this.onChange();
    });
  }
}
