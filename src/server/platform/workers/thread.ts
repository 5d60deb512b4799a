// The entry point of every pooled thread.
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { getOrCreate } from '../../../engine/base/collections.js';
import { deliberateRefusal } from '../errors/api-error.js';
import type { Task, TaskCall, TaskResult } from './task.js';

type Tasks = Record<string, Task<unknown, unknown> | undefined>;

/** `import` resolves its specifier anew each time. */
const modules = new Map<string, Promise<Tasks>>();

export default async function runTask({ module, name, input, abandoned, progress }: TaskCall): Promise<unknown> {
  const buffers: ArrayBuffer[] = [];
  try {
    const task = (await getOrCreate(modules, module, () => import(module) as Promise<Tasks>))[name];
    if (!task) throw new Error(`${module} exports no task called ${name}`);
    const output = await task.run(input, {
      checkpoint: () => {
        if (Atomics.load(abandoned, 0) !== 0) throw new Error('The caller has given up');
      },
      progress: (done, total) => progress?.fill(done / total),
      transfer: (bytes) => buffers.push(bytes.buffer),
    });
    const result: TaskResult = { type: 'done', output };
    return move({ [transferableSymbol]: buffers, [valueSymbol]: result });
  } catch (error) {
    const refusal = deliberateRefusal(error);
    return (refusal ? { type: 'refused', refusal } : { type: 'failed', error }) satisfies TaskResult;
  }
}
