import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Sources get the type-aware rules; tests and scripts need no annotations and get the rest. */
export const floorLint = (root) => [
  {
    ignores: ['**/dist/', '**/.turbo/', '**/*.generated.ts', '**/tsup.config.bundled_*', 'out/'],
  },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { files: ['**/*.js', '**/*.cjs'], languageOptions: { globals: globals.node } },
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ['**/src/**/*.{ts,tsx}'] })),
  {
    files: ['**/src/**/*.{ts,tsx}'],
    // A program for each package would hold a copy of all that it imports, and together they fill the heap.
    languageOptions: {
      parserOptions: {
        project: ['tooling/presets/tsconfig.lint.json', 'apps/site/tsconfig.json'],
        tsconfigRootDir: root,
      },
    },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // Numeric code indexes arrays whose bounds its loops already prove.
      '@typescript-eslint/no-non-null-assertion': 'off',
      // Spreading a string gives code points, which is what the methods count.
      '@typescript-eslint/no-misused-spread': ['error', { allow: ['string'] }],
    },
  },
  {
    files: ['packages/*/src/**/*.ts'],
    // It waits on servers, and computes no result.
    ignores: ['packages/runner/**'],
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Draw from a seeded generator.' },
        { object: 'Date', property: 'now', message: 'A job reads no clock; take the time as an option.' },
        { property: 'localeCompare', message: 'Order must not depend on the locale; use compareText.' },
        { property: 'toLocaleString', message: 'Output must not depend on the locale.' },
      ],
    },
  },
];
