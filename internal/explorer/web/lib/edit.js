// A curator's edits. Each carries the versions that they saw and a key, and is reported with a way to take it back.

import { mutate } from './mutation.js';
import { button } from './parts.js';
import { isOutage } from './request.js';
import { newKey } from './storage.js';
import { toast, toastError } from './toast.js';

let refresh = () => {};

/** Names what brings the page up to date. */
export function onEdit(listener) {
  refresh = listener;
}

/** The keys of the requests that had no answer, so that sending one again applies it once. */
const unanswered = new Map();

export const isConflict = (error) => error.code === 'CONFLICT';

/**
 * Sends an edit, whose values hold `seen`, and resolves to what announce takes. If it is refused
 * because something has changed, the page shows what stands by the time that this throws.
 */
export async function send(mutation, values, fields = 'version') {
  const request = JSON.stringify([mutation, values]);
  const key = unanswered.get(request) ?? newKey();
  unanswered.delete(request);
  try {
    return await mutate(mutation, { ...values, key }, { fields, madeFields: 'act { id summary isUndo }' });
  } catch (error) {
    if (isOutage(error)) unanswered.set(request, key);
    if (isConflict(error)) await refresh();
    throw error;
  }
}

/** Says what was saved, and shows it. */
export async function announce({ result, made }) {
  const seen = result?.version && [result.version];
  await refresh();
  if (!made) toast('That changed nothing.');
  else toast(`Saved: ${made.act.summary}`, !made.act.isUndo && button('Undo', () => undo({ id: made.act.id, seen })));
}

/** Announces what attempt() sends, or shows its refusal. again names the button that tries anew after a conflict. */
export async function attemptEdit(attempt, again) {
  try {
    await announce(await attempt());
  } catch (error) {
    const label = isOutage(error) ? 'Try again' : isConflict(error) && again;
    toastError(error, label && button(label, () => attemptEdit(attempt, again)));
  }
}

/** Takes back one act. */
export const undo = (values) => attemptEdit(() => send('undoAct', values, 'id'));

const versionsShown = new Map();

/** Edits a concept or a cluster that is being shown. An edit names the version that was shown last. */
export function editor({ id, version }) {
  versionsShown.set(id, version);
  const sendSeen = (mutation, values) => send(mutation, { id, seen: [versionsShown.get(id)], ...values });
  return { send: sendSeen, apply: (mutation, values) => attemptEdit(() => sendSeen(mutation, values), 'Save mine all the same') };
}
