// The shell: shows the view that the address names.
//
// A view is a function of an AbortSignal, which fires when the view is left. It
// returns { element, update }. update(params) is called for each address within
// the view, and its promise settles once the view shows that address. After an edit
// the view is opened anew, unless it also has refresh(), which brings it up to date in place.

import { accountControl, signInPage } from './lib/account.js';
import { current, href, onNavigate, setTitle, takeToken } from './lib/address.js';
import { fill, h } from './lib/dom.js';
import { onEdit } from './lib/edit.js';
import { adopt } from './lib/outbox.js';
import { empty, failure } from './lib/parts.js';
import { retryAfter } from './lib/request.js';
import { onSessionChange, resume, session, signIn } from './lib/session.js';
import { toastError } from './lib/toast.js';
import { showUnsaved } from './lib/unsaved.js';
import { clusters } from './views/clusters.js';
import { concepts } from './views/concepts.js';
import { createConcept } from './views/concepts/create.js';
import { experts } from './views/experts.js';
import { log } from './views/log.js';
import { member } from './views/member.js';
import { overview } from './views/overview.js';
import { question } from './views/question.js';
import { questions } from './views/questions.js';
import { releases } from './views/releases.js';
import { review } from './views/review.js';
import { reviewList } from './views/review/list.js';
import { translate } from './views/translate.js';

const views = new Map(Object.entries({
  overview, concepts, 'concepts/new': createConcept, questions, 'questions/one': question, clusters,
  review, 'review/list': reviewList, log, releases, translate, experts, 'experts/member': member,
}));

const main = document.querySelector('main');
let shown;

const still = (element) => ({ element, update() {} });

function notFound() {
  return still(empty('There is no such page', 'Check the address, or start from the ', h('a', { href: href('overview') }, 'overview'), '.'));
}

function open(name) {
  shown?.leaving.abort();
  const leaving = new AbortController();
  const view = session.locked ? still(signInPage()) : (views.get(name) ?? notFound)(leaving.signal);
  shown = { name, view, leaving };
  for (const link of document.querySelectorAll('.masthead nav a')) {
    link.ariaCurrent = link.hash === href(name.split('/')[0]) ? 'page' : null;
  }
  setTitle();
  fill(main, view.element);
  main.focus({ preventScroll: true });
}

async function route() {
  const token = takeToken();
  if (token) await signIn(token).catch(toastError);
  const { view, params } = current();
  if (shown?.name !== view) open(view);
  await shown.view.update(params);
}

function reopen() {
  open(current().view);
  return route();
}

function restart() {
  fill(document.querySelector('#account'), accountControl());
  adopt();
  return reopen();
}

/** Waits for a server that is away, since verdicts may be waiting for it. */
async function connect() {
  for (;;) {
    try {
      return await resume();
    } catch (error) {
      if (!main.querySelector('.failed')) fill(main, failure(error, () => location.reload()));
      await new Promise((retry) => setTimeout(retry, retryAfter));
    }
  }
}

async function start() {
  const token = takeToken();
  await connect();
  if (token) await signIn(token).catch(toastError);
  onSessionChange(restart);
  onNavigate(route);
  onEdit(() => (shown.view.refresh ?? reopen)());
  await restart();
}

document.querySelector('#skip').addEventListener('click', () => main.focus());
showUnsaved(document.querySelector('#unsaved'));
start();
