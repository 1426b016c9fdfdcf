// The browser's two stores. Where it refuses one, what is put there lasts until the page is left.

function open(name) {
  try {
    return window[name];
  } catch {
    return {};
  }
}

/** Shared by all tabs, and kept when they close. */
export const lasting = open('localStorage');

/** This tab's alone, and kept across a reload. */
export const thisTab = open('sessionStorage');

/** A text that nothing else is named by. randomUUID would do, but a page served by plain HTTP lacks it. */
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join('');
