import { availableParallelism } from 'node:os';

export default {
  testEnvironment: 'node',
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // `npm run test:live` runs those that need Kubernetes, Helm or Compose, and `test:browser` those that need Chromium.
  testPathIgnorePatterns: ['\\.(live|browser)\\.test\\.ts$'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '^.+\\.ts$': '@swc/jest' },
  // The API tests start the built server, since worker threads run only JavaScript.
  globalSetup: '<rootDir>/scripts/lib/build.js',
  // Jest would leave one core free, and so on two cores run one file at a time.
  maxWorkers: Math.min(availableParallelism(), 8),
  testTimeout: 120_000,
};
