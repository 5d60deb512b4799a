import { StartupError } from './server/platform/errors/startup-error.js';
import { serve } from './server/serve.js';

try {
  await serve();
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
}
