import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { layers } from './scripts/lib/layers.js';

/** Packages that compute and do nothing else. */
const PURE_PACKAGES = [
  'zod',
  'lru-cache',
  'tinyqueue',
  'damerau-levenshtein',
  '@marcbachmann/cel-js',
  're2js',
  'croner',
  'simple-statistics',
];
const PURE = 'The engine has no I/O, clock or randomness; take what it needs from its Host.';
const STATELESS = 'The engine keeps no state in modules; put it on the cluster, with model/derived.ts.';
const TOP_LEVEL = ':matches(Program, ExportNamedDeclaration) > VariableDeclaration';

export default defineConfig(
  globalIgnores(['**/dist', '**/generated', 'coverage', '.stowage', '.cache']),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: ['error', 'always', { null: 'ignore' }] },
  },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] },
  },
  {
    files: ['src/**/*.ts', 'web/**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Nest's options and Express's requests are typed as classes, but used by their shape.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      'max-lines': ['error', 300],
    },
  },
  {
    files: ['web/**/*.{ts,tsx}'],
    languageOptions: { globals: globals.browser },
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['src/engine/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: `^(?!(${PURE_PACKAGES.join('|')})(/|$)|\\.)`, message: PURE }] },
      ],
      'no-restricted-globals': [
        'error',
        ...['process', 'console', 'fetch', 'performance', 'crypto', 'setTimeout', 'setInterval', 'setImmediate'].map(
          (name) => ({ name, message: PURE }),
        ),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: PURE },
        { object: 'Math', property: 'random', message: PURE },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: PURE },
        { selector: 'ImportExpression', message: PURE },
        { selector: `${TOP_LEVEL}[kind!="const"]`, message: STATELESS },
        // An empty collection is there to be filled, unless its name says that it stands for nothing.
        {
          selector: `${TOP_LEVEL} > VariableDeclarator[id.name!=/^NO_/] > NewExpression[arguments.length=0]`,
          message: STATELESS,
        },
        { selector: `${TOP_LEVEL} > VariableDeclarator > NewExpression[callee.name="LRUCache"]`, message: STATELESS },
      ],
    },
  },
  { files: ['src/**/*.ts'], plugins: { stowage: { rules: { layers } } }, rules: { 'stowage/layers': 'error' } },
);
