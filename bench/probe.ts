// Prints how long each /livez takes. It is a process of its own, so that busy clients cannot delay it.
import { setTimeout as sleep } from 'node:timers/promises';

const [url = '', count = '0'] = process.argv.slice(2);
await fetch(`${url}/livez`);
for (let left = Number(count); left > 0; left--) {
  const start = performance.now();
  await (await fetch(`${url}/livez`)).arrayBuffer();
  console.log(`${performance.now() - start}`);
  await sleep(50);
}
