import { spawnSync } from 'node:child_process';
import { readdir, rm } from 'node:fs/promises';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { lockFolder } from '../../../../src/server/platform/database/folder-lock.js';
import { temporaryFolder } from '../../../api/support/storage.js';

let folder: string;
beforeEach(async () => void (folder = await temporaryFolder()));
afterEach(() => rm(folder, { recursive: true }));

test('a folder has one holder until it is released', async () => {
  const release = await lockFolder(folder);
  expect(await lockFolder(folder)).toBeNull();
  await release();
  await (
    await lockFolder(folder)
  )();
  expect(await readdir(folder)).toEqual([]);
});

test('contenders for the lock of a killed process never both win, and leave it free', async () => {
  const holdAndDie = "net.createServer().listen('lock-dead', () => process.kill(process.pid, 'SIGKILL'))";
  spawnSync(process.execPath, ['-e', holdAndDie], { cwd: folder });
  expect(await readdir(folder)).toEqual(['lock-dead']);

  const winners = (await Promise.all(Array.from({ length: 8 }, () => lockFolder(folder)))).filter(Boolean);
  expect(winners.length).toBeLessThanOrEqual(1);
  await (winners[0] ?? (await lockFolder(folder)))();
  expect(await readdir(folder)).toEqual([]);
});
