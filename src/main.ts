import { StartupError } from './platform/errors/startup-error.js';
import { serve } from './serve.js';

try {
  await serve();
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exitCode = 1;
}
