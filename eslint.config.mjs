// The rules for the explorer's scripts. .ci/run installs ESLint outside the tree, and names its folder in NODE_PATH.

import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export default [
  require('@eslint/js').configs.recommended,
  {
    files: ['internal/explorer/web/**/*.js'],
    languageOptions: { globals: require('globals').browser },
    rules: {
      'eqeqeq': ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-restricted-globals': ['error', 'event', 'name', 'status', 'top', 'open', 'close', 'length'],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
];
