// The controls of the cut: a slider that stands over the tree's cut line, and the number of clusters.

import { h } from '../../lib/dom.js';
import { count, decimal } from '../../lib/format.js';
import { cutAt, cutPlace } from './scale.js';

const keySteps = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** Calls preview(k) all the while that the cut moves, and commit(k) once it rests. */
export function cutControl(preview, commit) {
  let tree;
  let cut;
  const slider = h('input', {
    type: 'range', min: 0, max: 1, step: 'any', 'aria-label': 'Cut',
    oninput: () => move(cutAt(slider.valueAsNumber, tree.leaves)),
    onchange: () => commit(cut),
    onkeydown(event) {
      if (!keySteps[event.key]) return;
      event.preventDefault();
      move(cut + keySteps[event.key]);
    },
    onkeyup: (event) => keySteps[event.key] && commit(cut),
  });
  const box = h('input', {
    type: 'number', min: 1, 'aria-label': 'Number of clusters',
    onchange() {
      move(Math.round(box.valueAsNumber) || cut);
      commit(cut);
    },
  });
  const distance = h('span.muted');

  function show(k) {
    cut = Math.min(Math.max(k, 1), tree.leaves);
    slider.value = cutPlace(cut, tree.leaves);
    slider.ariaValueText = count(cut, 'cluster');
    box.value = cut;
    distance.textContent = `up to distance ${decimal(tree.heightAt(cut))}`;
  }

  function move(k) {
    show(k);
    preview(cut);
  }

  return {
    element: h('div.cut', slider, h('label.row', box, 'clusters', distance)),
    set(newTree, k) {
      tree = newTree;
      box.max = tree.leaves;
      show(k);
    },
  };
}
