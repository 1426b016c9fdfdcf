// The candidates under review. A verdict goes to the outbox and shows at once. What is shown of a
// candidate is what the server last said of it, under whatever waits in the outbox, and nothing else.

import { sameText, words } from '../../lib/format.js';
import { candidateFields, outbox, post, refused, waiting } from '../../lib/outbox.js';
import { isOutage } from '../../lib/request.js';
import { isMe, query } from '../../lib/session.js';
import { toast, toastError } from '../../lib/toast.js';
import { candidatesQuery } from './filters.js';

export const pageQuery = candidatesQuery(50, `nodes { ${candidateFields} }`);

export const candidateQuery = `query($id: ID!) { candidate(id: $id) { ${candidateFields} } }`;

/** A verdict also holds for the same pair either way round, and may give a concept to another pair that had none. */
function mayAffect(item, other) {
  const shares = (text) => sameText(text, item.term) || (!other.concept && sameText(text, item.pairedWith));
  return other !== item && (shares(other.term) || shares(other.pairedWith));
}

/** A claim as acceptCandidate and outcome take it. */
export const claimValues = ({ concept, ...claim }) => ({ ...claim, concept: concept?.id });

// The next page is fetched while this many candidates are still ahead.
const readAhead = 20;

/** A candidate, with the curator's changes to one that is pending. */
class Item {
  changes = {};

  constructor(candidate) {
    this.take(candidate);
  }

  take({ status, decision, ...candidate }) {
    Object.assign(this, candidate, { saved: { status, decision } });
  }

  get #sent() {
    return waiting().findLast(({ candidate }) => candidate.id === this.id);
  }

  get status() {
    return (this.#sent ?? this.saved).status;
  }

  /** The verdict that stands, unless one of the curator's own is on its way. */
  get decision() {
    return this.#sent ? null : this.saved.decision;
  }

  get isWaiting() {
    return Boolean(this.#sent);
  }

  get isAnothers() {
    return Boolean(this.decision) && !isMe(this.decision.curator);
  }

  /** Whether a change to its claim would count: in the next verdict, or at once. */
  get isChangeable() {
    return this.status !== 'REJECTED' && !this.isAnothers;
  }

  get refusal() {
    return refused().findLast(({ candidate }) => candidate.id === this.id)?.refusal;
  }

  /** How it was accepted, or would be. */
  get claim() {
    const { register, kind: relation, scope, concept } = this;
    return { register, relation, scope, concept, ...(this.status === 'PENDING' ? this.changes : this.#sent?.claim) };
  }
}

export class Queue {
  items = [];
  /** One past the last item at the end. */
  position = 0;
  /** What the curator has done here and could undo, oldest first: { item, key, act, before }. */
  acts = [];
  onChange = () => {};
  #filter;
  #pageInfo;
  #fetching = false;

  /** Starts at the candidate start, if given, wherever that stands in the list. */
  constructor(filter, page, start, leaving) {
    this.#filter = filter;
    this.total = page.totalCount;
    if (start && !page.nodes.some(({ id }) => id === start.id)) this.#add([start]);
    this.#add(page.nodes);
    this.#pageInfo = page.pageInfo;
    this.position = start ? this.items.findIndex(({ id }) => id === start.id) : this.#nextAfter(-1);
    outbox.addEventListener('answer', ({ detail }) => this.#answered(detail), { signal: leaving });
    outbox.addEventListener('change', () => this.onChange(), { signal: leaving });
  }

  get current() {
    return this.items[this.position];
  }

  get hasMore() {
    return this.#pageInfo.hasNextPage;
  }

  get decidedCount() {
    return new Set(this.acts.map(({ item }) => item).filter((item) => item.status !== 'PENDING')).size;
  }

  #add(candidates) {
    const held = new Set(this.items.map(({ id }) => id));
    this.items.push(...candidates.filter(({ id }) => !held.has(id)).map((candidate) => new Item(candidate)));
  }

  async #fetchMore() {
    this.#fetching = true;
    try {
      const { candidates } = await query(pageQuery, { ...this.#filter, after: this.#pageInfo.endCursor });
      this.#add(candidates.nodes);
      this.#pageInfo = candidates.pageInfo;
    } catch (error) {
      if (!isOutage(error)) toastError(error); // each move tries again
    }
    this.#fetching = false;
    this.onChange();
  }

  moveTo(position) {
    this.position = Math.min(Math.max(position, 0), this.items.length);
    if (this.hasMore && !this.#fetching && this.items.length - this.position < readAhead) this.#fetchMore();
    this.onChange();
  }

  /** The place of the next item that has not been decided meanwhile. */
  #nextAfter(position) {
    const next = this.items.findIndex((item, i) => i > position && item.status === this.#filter.status);
    return next < 0 ? this.items.length : next;
  }

  #post(item, mutation, values, shown) {
    return post({ candidate: { id: item.id, term: item.term }, mutation, values: { id: item.id, seen: [item.version], ...values }, ...shown });
  }

  #act(item, mutation, values, shown) {
    const before = { status: item.status, claim: item.claim };
    this.acts.push({ item, before, key: this.#post(item, mutation, values, shown) });
    this.onChange();
  }

  #accept(item, claim) {
    this.#act(item, 'acceptCandidate', claimValues(claim), { status: 'ACCEPTED', claim });
  }

  /** Changes the register, relation, scope or concept of the current candidate. An accepted one is saved anew at once. */
  change(changes) {
    const item = this.current;
    if (!item.isChangeable) toastError(new Error(`${standing(item)} Reopen it to change it.`));
    else if (item.status === 'ACCEPTED') this.#accept(item, { ...item.claim, ...changes });
    else item.changes = { ...item.changes, ...changes };
    this.onChange();
  }

  /** Gives the current candidate a status, and goes on to the next. */
  decide(status) {
    const item = this.current;
    if (!item) return;
    if (item.isAnothers) {
      toastError(new Error(`${standing(item)} Reopen it to decide anew.`));
      return;
    }
    if (item.status !== status && status === 'ACCEPTED') this.#accept(item, item.claim);
    else if (item.status !== status) this.#act(item, 'rejectCandidate', {}, { status });
    this.moveTo(this.#nextAfter(this.position));
  }

  /** Makes a candidate pending again, as it was proposed, whoever decided it. */
  reopen(item) {
    item.changes = {};
    this.#act(item, 'undoReview', { overrule: item.isAnothers }, { status: 'PENDING' });
  }

  /** Takes back the last thing that the curator did here, and nothing else. */
  undo() {
    const last = this.acts.pop();
    if (!last) {
      toast(`You have done nothing here to undo. ${this.current?.decision ? standing(this.current) : ''}`);
      return;
    }
    this.#post(last.item, 'undoAct', { id: last.act?.id }, { ...last.before, undoes: last.key });
    this.moveTo(this.items.indexOf(last.item));
  }

  #answered({ entry, candidate, act }) {
    const done = this.acts.find(({ key }) => key === entry.key);
    if (done) done.act = act;
    if (!act) this.acts = this.acts.filter((other) => other !== done);
    const item = this.items.find(({ id }) => id === entry.candidate.id);
    if (!item) return;
    const isOwn = candidate?.id === item.id;
    if (isOwn) item.take(candidate);
    this.refresh(this.items.filter((other) => (other === item ? !isOwn : mayAffect(item, other))));
  }

  /** Asks what has become of some items. An answer that a verdict has overtaken is dropped. */
  async refresh(items = this.items.slice(Math.max(0, this.position - 3), this.position + 8)) {
    await Promise.all(items.map(async (item) => {
      const { saved } = item;
      const { candidate } = await query(candidateQuery, { id: item.id }).catch(() => ({})); // its version still guards it
      if (candidate && item.saved === saved) item.take(candidate);
    }));
    this.onChange();
  }
}

function standing({ term, status, decision }) {
  return `“${term}” was ${words(status)} by ${!decision || isMe(decision.curator) ? 'you' : decision.curator}, and that stands.`;
}
