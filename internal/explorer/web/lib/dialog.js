// Modal dialogs: a plain one, one with a form that makes an edit, and one that previews an edit first.

import { fill, h } from './dom.js';
import { announce, isConflict } from './edit.js';
import { button, form, problemLine, sentence } from './parts.js';
import { region } from './region.js';

/** Shows content(close, closed), where closed is an AbortSignal. */
function dialog(title, classes, content) {
  const closing = new AbortController();
  const element = h(`dialog${classes}`, { 'aria-label': title, onclose: close }, h('h2', title));
  function close() {
    closing.abort();
    element.close();
    element.remove();
  }
  addEventListener('popstate', close, { signal: closing.signal });
  element.append(content(close, closing.signal));
  document.body.append(element);
  element.showModal();
}

/** Closes and announces if attempt() is saved. Otherwise it shows why not, and resolves to the error. */
async function conclude(attempt, close, problem) {
  let saved;
  try {
    saved = await attempt();
  } catch (error) {
    fill(problem, 'Not saved. ', sentence(error.message));
    return error;
  }
  close();
  await announce(saved);
}

/** submit(values) sends the edit. What was typed stays until that is saved. */
export function formDialog(title, submit, ...content) {
  const problem = problemLine();
  dialog(title, '', (close) => form('.stack', (values) => conclude(() => submit(values), close, problem),
    content, problem, h('div.row', h('button.primary', 'Save'), button('Cancel', close))));
}

/**
 * controls(update) are the choices, which call update when they change. preview(ask, update) resolves to
 * { content, save }, where save() sends exactly what content shows, and is missing if there is nothing to save.
 */
export function previewDialog({ title, action, controls, preview }) {
  dialog(title, '.large', (close, closed) => {
    const [shown, problem] = [region(closed, 'div.stack'), problemLine()];
    let offered;
    const confirm = button(action, async () => {
      const error = offered && await conclude(offered, close, problem);
      if (error && isConflict(error)) {
        await shown.reload();
        if (offered) problem.append('. The preview is now up to date.');
      }
    }, '.primary');

    function offer(save) {
      offered = save;
      confirm.ariaDisabled = String(!save);
    }

    async function render(ask) {
      offer(null);
      const { content, save } = await preview(ask, update).catch((error) => {
        if (error.code !== 'BAD_USER_INPUT' && error.code !== 'DUPLICATE') throw error;
        return { content: h('p.problem', sentence(error.message)) };
      });
      offer(save);
      return content;
    }

    function update() {
      fill(problem);
      return shown.reload();
    }

    const choices = controls?.(update);
    shown.show(title, render);
    return h('div.stack', { tabindex: -1 }, choices, shown.element, h('footer.stack', problem, h('div.row', confirm, button('Cancel', close))));
  });
}
