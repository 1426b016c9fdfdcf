// Clusters: a clustering's whole tree, cut anywhere, beside the chosen cluster and term.

import { amended, current, go, href, remember } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { count } from '../lib/format.js';
import { command, empty, heading, hint, select } from '../lib/parts.js';
import { region } from '../lib/region.js';
import { query } from '../lib/session.js';
import { toastError } from '../lib/toast.js';
import { clusterCard, clusterHref, clusterList } from './clusters/cluster.js';
import { cutControl } from './clusters/cut.js';
import { dendrogram } from './clusters/dendrogram.js';
import { termCard, termPicker } from './clusters/term.js';
import { Tree, treeFields } from './clusters/tree.js';

const treeQuery = `query($name: String!) { clustering(name: $name) { tree { ${treeFields} } } }`;

/** The tree and the cards of one clustering, as { name, element, update, refresh }. */
function workbench(clustering, firstTree, chooser, leaving) {
  const { name } = clustering;
  const [termPanel, clusterPanel] = [region(leaving), region(leaving)];
  const panel = h('div.panel', { 'data-stay': true }, termPanel.element, clusterPanel.element);
  let tree = firstTree;
  let edits = 0;
  let chosen = {};
  let clickedNode; // what is picked in the tree is in sight already, and must not jump

  const pickTerm = (term) => go(amended({ term, cluster: null, with: null }));
  const drawing = dendrogram({
    pickTerm,
    pickNode(node) {
      clickedNode = node;
      go(clusterHref(tree.id(node)));
    },
  }, leaving);
  const cutter = cutControl((cut) => drawing.set({ cut }), (cut) => {
    remember({}, amended({ cut }));
    show({ ...chosen, cut });
  });

  async function refresh() {
    const turn = ++edits;
    try {
      const data = await query(treeQuery, { name }, leaving);
      if (turn !== edits) return;
      tree = new Tree(data.clustering.tree);
      await show(chosen);
    } catch (error) {
      if (!leaving.aborted) toastError(error);
    }
  }

  function show(choice) {
    const before = chosen;
    const { cut, cluster, term, other } = choice;
    const row = tree.rowOf(term);
    const node = cluster || row === undefined ? tree.find(cluster) : tree.clusterAt(row, cut);
    const id = cluster ?? tree.id(node);
    chosen = { ...choice, row };
    cutter.set(tree, cut);
    drawing.set({ tree, cut, selected: node, markedRows: [row, tree.rowOf(other)].filter((marked) => marked !== undefined) });
    if (row !== undefined && row !== before.row) drawing.revealRow(row);
    else if (cluster !== before.cluster && cluster && node !== clickedNode) drawing.reveal(node);
    if (term !== before.term || cluster !== before.cluster || other !== before.other) panel.scrollTop = 0;
    clickedNode = undefined;

    const key = [edits, cut, cluster, term, other]; // the cards' links carry all of the address
    return Promise.all([
      termPanel.show(key, term ? termCard({ name, cut }, term, other) : () => null),
      clusterPanel.show(key, id ? clusterCard({ name, cut }, id, term) : () => clusterList(tree, cut)),
    ]);
  }

  return {
    name,
    refresh,
    element: h('div.workbench',
      h('section.card',
        h('div.row.tools', chooser, termPicker('Find a term', () => ({ name, cut: chosen.cut }), (term) => pickTerm(term.text)), drawing.controls),
        h('div', cutter.element, drawing.element),
        hint('Click a branch or a label to open it, and double-click to zoom to it. Ctrl with the wheel zooms too.')),
      panel),
    update: (params) => show({
      cut: Math.min(Math.max(Number.parseInt(params.get('cut'), 10) || clustering.cut, 1), tree.leaves),
      cluster: params.get('cluster'), term: params.get('term'), other: params.get('with'),
    }),
  };
}

export function clusters(leaving) {
  const body = region(leaving);
  let bench;
  let loads = 0;

  const load = (name) => async (ask) => {
    bench = null;
    const { clusterings } = await ask('{ clusterings { name termCount cut } }');
    if (!clusterings.length) return empty('Nothing is clustered yet', 'Run ', command('healthlex mine clusters CORPUS'), ' on some text, then reload this page.');
    const clustering = name ? clusterings.find((other) => other.name === name) : clusterings[0];
    if (!clustering) return empty(`No clustering is named ${name}`, 'It may have been dropped. ', h('a', { href: href('clusters') }, 'Open another'), '.');
    const tree = new Tree((await ask(treeQuery, { name: clustering.name })).clustering.tree);
    const chooser = select({ 'aria-label': 'Clustering', 'data-focus': 'clustering', onchange: ({ target }) => go(href('clusters', { name: target.value })) },
      clusterings.map((other) => [other.name, `${other.name} (${count(other.termCount, 'term')})`]), clustering.name);
    remember({}, amended({ name: clustering.name }));
    bench = workbench(clustering, tree, chooser, leaving);
    bench.update(current().params);
    return bench.element;
  };

  return {
    element: h('div.wide', heading('Clusters', 'The terms of a corpus, grouped by how they are used.'), body.element),
    refresh: () => bench?.refresh(),
    update: (params) => (bench?.name === params.get('name') ? bench.update(params) : body.show(++loads, load(params.get('name')))),
  };
}
