// Installs and builds whatever is missing or stale. It needs nothing but Node.
import { install } from './lib/install.js';

install();
await import('./build.js');
