// Starts GraphiQL with a tab for each example, and with the token that the explorer holds.

import { storedToken } from '../lib/token.js';

const { GraphiQL, React, ReactDOM } = window;
const examples = await (await fetch('graphiql/examples.graphql')).text();

async function fetcher(request, { headers } = {}) {
  const token = storedToken();
  const sent = new Headers({ 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) });
  for (const [name, value] of Object.entries(headers ?? {})) sent.set(name, value);
  return (await fetch('graphql', { method: 'POST', headers: sent, body: JSON.stringify(request) })).json();
}

if (GraphiQL && React && ReactDOM) {
  const defaultTabs = examples.split('\n\n').map((query) => ({ query }));
  const home = React.createElement(GraphiQL.Logo, null, React.createElement('a', { href: './', className: 'graphiql-logo-link' }, 'healthlex'));
  ReactDOM.createRoot(document.querySelector('#graphiql')).render(React.createElement(GraphiQL, { fetcher, defaultTabs }, home));
} else {
  document.querySelector('#state').textContent = 'GraphiQL could not be loaded from cdn.jsdelivr.net. Reload this page when that site can be reached.';
  document.querySelector('#examples').textContent = examples;
}
