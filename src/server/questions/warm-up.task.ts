import { warmUpEngine } from '../../runtime/warm-up.js';
import type { Task } from '../platform/workers/task.js';
import '../answers/answer.task.js';

/** Has a thread import all that a question needs, and compile it. */
export const warmUp: Task<null, null> = {
  module: import.meta.url,
  name: 'warmUp',
  async run(_, { checkpoint }) {
    await warmUpEngine(checkpoint);
    return null;
  },
};
