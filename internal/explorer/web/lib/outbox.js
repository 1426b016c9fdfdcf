// Verdicts on their way to the server. Each is stored in the browser before it is sent, and leaves the store only when
// the server has answered it, so neither an outage nor a reload loses one. Its key makes sending it twice harmless.
//
// An entry is { key, order, curator, candidate: { id, term }, status, claim, mutation, values }. One that
// takes back an entry which has no act yet has that entry's key as `undoes`. One that was refused has `refusal`.

import { mutate } from './mutation.js';
import { isOutage, retryAfter } from './request.js';
import { session } from './session.js';
import { lasting, newKey } from './storage.js';

export const candidateFields = `id version term pairedWith lang register confidence kind scope methods score people reach known status
  decision { curator at }
  concept { id name layName definition }
  termConcept { id name definition }
  evidence { text document revision pattern }
  counts { termConsumer termProfessional pairedConsumer pairedProfessional }`;

const prefix = 'healthlex.verdict.';
const patience = 60_000; // milliseconds

/** Fires `change` whenever anything here does, and before that `answer`, whose detail is { entry, candidate, act }. */
export const outbox = new EventTarget();

let entries = [];
let sending;
let retry;
let stalled = false;

const mine = () => entries.filter(({ curator }) => curator === session.viewer?.name);

export const waiting = () => mine().filter((entry) => !entry.refusal);
export const refused = () => mine().filter((entry) => entry.refusal);
export const isStalled = () => stalled;

const changed = () => outbox.dispatchEvent(new Event('change'));

function store(entry) {
  lasting[prefix + entry.key] = JSON.stringify(entry);
}

function remove(entry) {
  entries = entries.filter((other) => other !== entry);
  delete lasting[prefix + entry.key];
}

export function dismiss(...dismissed) {
  dismissed.forEach(remove);
  changed();
}

/** What the curator did next to the same candidate rests on this entry, and so on the version and the act that it led to. */
function handOn(entry, candidate, act) {
  for (const later of waiting().filter((other) => other !== entry && other.candidate.id === entry.candidate.id)) {
    if (later.undoes === entry.key && !act) {
      remove(later);
      continue;
    }
    if (later.undoes === entry.key) later.values.id = act.id;
    if (candidate) later.values.seen = [candidate.version];
    store(later);
  }
}

/** Resolves to whether the server answered. */
async function deliver(entry) {
  const signal = AbortSignal.timeout(patience);
  const isUndo = entry.mutation === 'undoAct';
  let detail = { entry };
  try {
    const { result, made } = await mutate(entry.mutation, { ...entry.values, key: entry.key }, {
      fields: isUndo ? 'id' : candidateFields, madeFields: `act { id } ${isUndo ? `candidate { ${candidateFields} }` : ''}`, signal,
    });
    detail = { entry, candidate: isUndo ? made?.candidate : result, act: made?.act };
  } catch (error) {
    if (signal.aborted || isOutage(error) || error.code === 'UNAUTHENTICATED') return false;
    entry.refusal = error.message;
  }
  handOn(entry, detail.candidate, detail.act);
  if (entry.refusal) store(entry);
  else remove(entry);
  outbox.dispatchEvent(new CustomEvent('answer', { detail }));
  return true;
}

async function drain() {
  clearTimeout(retry);
  do {
    const [entry] = waiting();
    stalled = Boolean(entry) && !await deliver(entry);
    changed();
  } while (!stalled && waiting().length);
  if (stalled) retry = setTimeout(flush, retryAfter);
}

/** Sends what waits, in order. Resolves once all of it is answered, or the server is found to be away. */
export function flush() {
  sending ??= drain().finally(() => { sending = null; });
  return sending;
}

/** Adds an entry, in place of any refusal about the same candidate, and returns its key. */
export function post(values) {
  const entry = { ...values, key: newKey(), order: Math.max(Date.now(), (entries.at(-1)?.order ?? 0) + 1), curator: session.viewer.name };
  store(entry);
  entries.push(entry);
  dismiss(...refused().filter(({ candidate }) => candidate.id === entry.candidate.id));
  if (!stalled) flush();
  return entry.key;
}

/** Takes up what earlier pages left in the store. */
export function adopt() {
  const held = new Set(entries.map(({ key }) => prefix + key));
  const left = Object.keys(lasting).filter((name) => name.startsWith(prefix) && !held.has(name)).map((name) => JSON.parse(lasting[name]));
  entries = [...entries, ...left].sort((a, b) => a.order - b.order);
  flush();
}

// Only a browser that refuses storage can lose anything.
addEventListener('beforeunload', (event) => waiting().length > 0 && !(lasting instanceof Storage) && event.preventDefault());
