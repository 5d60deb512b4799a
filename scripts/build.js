import build from './lib/build.js';
import buildConsole from './lib/build-console.js';

await build();
await buildConsole();
