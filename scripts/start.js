// One process from set-up to serving, so that npm's signals reach the server.
await import('./setup.js');
await import('../dist/main.js');
