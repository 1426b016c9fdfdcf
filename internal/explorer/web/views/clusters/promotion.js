// Promoting a cluster: its name, its parent and its terms are chosen beside the concepts and edges that will result.

import { conceptChoice } from '../../lib/choice.js';
import { previewDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { send } from '../../lib/edit.js';
import { count, day, number } from '../../lib/format.js';
import { badge, button, checkbox, field, hint, labelled, textInput } from '../../lib/parts.js';
import { previewed, previewFields } from '../../lib/preview.js';
import { isMe, query } from '../../lib/session.js';

const promotionQuery = `query($id: ID!, $name: String, $parent: ID, $noParent: Boolean, $terms: [String!], $distinct: Boolean) {
  previewPromotion(id: $id, name: $name, parent: $parent, noParent: $noParent, terms: $terms, distinct: $distinct) {
    name existing { id name } parent { id name } replaces { curator at }
    terms(first: 1000) { text included obstacle concept { id name } }
    result { ${previewFields} }
  }
}`;

/** tick(texts) takes a new choice of terms. */
function termList(terms, size, tick) {
  const ticked = new Set(terms.filter((term) => term.included).map((term) => term.text));
  const only = (label, keep) => button(label, () => tick(terms.filter((term) => !term.obstacle && keep(term)).map((term) => term.text)), '.link.small', { 'data-focus': label });
  const line = ({ text, included, obstacle, concept }) => h('li',
    obstacle ? h('span.muted', text) : checkbox(text, included, (checked) => {
      if (checked) ticked.add(text);
      else ticked.delete(text);
      tick([...ticked]);
    }),
    obstacle || concept ? h('span.facts', obstacle ?? `is ${concept.name}`) : badge('new', '.good'));
  return h('div',
    h('div.row', h('h3', `${number(ticked.size)} of ${count(size, 'term')}`), only('All', () => true), only('None', () => false), only('New ones', (term) => !term.concept)),
    size > terms.length && hint(`Only the ${number(terms.length)} most frequent are listed, and a tick leaves the rest out.`),
    h('ul.lines.tight', { 'aria-label': 'Terms to promote' }, terms.map(line)));
}

export async function promotionDialog({ id, size, concept }) {
  const { previewPromotion: start } = await query('query($id: ID!) { previewPromotion(id: $id) { name parent { id name } } }', { id });
  const choice = { id, name: start.name, parent: start.parent?.id, noParent: !start.parent, terms: null, distinct: false };
  const choosing = (update) => (changes) => {
    Object.assign(choice, changes);
    return update();
  };

  function controls(update) {
    const choose = choosing(update);
    const name = textInput('name', 'Name of the concept', choice.name);
    name.addEventListener('input', () => choose({ name: name.value.trim() }));
    return h('div.halves.start', h('div', field('Name', name), checkbox('Make a new concept even if one has this name', false, (distinct) => choose({ distinct }))),
      labelled('Broader concept', conceptChoice('Choose a broader concept', start.parent, (parent) => choose({ parent: parent?.id, noParent: !parent }))));
  }

  async function preview(ask, update) {
    const [choose, values] = [choosing(update), { ...choice }];
    if (!values.name) return { content: hint('Give the concept a name.') };
    const { existing, replaces, terms, result } = (await ask(promotionQuery, values)).previewPromotion;
    const overrule = Boolean(replaces) && !isMe(replaces.curator);
    const { content, save } = previewed(result, (seen) => send('promoteCluster', { ...values, overrule, seen }));
    return {
      save,
      content: [
        replaces && h('p.notice', `This takes the place of ${overrule ? `${replaces.curator}’s` : 'your'} promotion of ${day(replaces.at)}. Its concepts keep their ids.`),
        existing && existing.id !== concept?.id && h('p.notice', `The terms go under ${existing.name} (${existing.id}), which exists already.`),
        h('div.halves', termList(terms, size, (ticked) => choose({ terms: ticked })), h('div.stack', content)),
      ],
    };
  }

  previewDialog({ title: 'Promote the cluster', action: 'Promote to concepts', controls, preview });
}
