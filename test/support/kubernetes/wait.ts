import { setTimeout as sleep } from 'node:timers/promises';

type Falsy = false | 0 | '' | null | undefined;

/** Polls until `probe` gives a truthy value, and returns that. */
export async function until<T>(what: string, probe: () => T | Falsy | Promise<T | Falsy>, seconds = 120): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 5; Date.now() < deadline; pause = Math.min(pause * 1.3, 200)) {
    const value = await probe();
    if (value) return value;
    await sleep(pause);
  }
  throw new Error(`Timed out after ${seconds} s waiting for ${what}`);
}
