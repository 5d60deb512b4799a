// Installs and builds whatever is missing or stale. It needs nothing but Node.
import build from './lib/build.js';
import { install } from './lib/install.js';

install();
await build();
