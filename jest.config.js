export default {
  testEnvironment: 'node',
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // These need Kubernetes, Helm or Compose: `npm run test:live` runs them.
  testPathIgnorePatterns: ['\\.live\\.test\\.ts$'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '^.+\\.ts$': '@swc/jest' },
  // The API tests start the built server, since worker threads run only JavaScript.
  globalSetup: '<rootDir>/scripts/lib/build.js',
  testTimeout: 120_000,
};
