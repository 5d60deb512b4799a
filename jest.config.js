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
  testTimeout: 120_000,
};
