import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { Config } from '../../src/server/platform/config.js';
import { programPath } from '../support/kubernetes/programs.js';

const FILE = fileURLToPath(new URL('../../docker-compose.yml', import.meta.url));

const composeConfig = (STOWAGE_TOKEN: string) =>
  spawnSync(programPath('docker-compose'), ['--file', FILE, 'config', '--format=json'], {
    env: { PATH: process.env.PATH, STOWAGE_TOKEN },
    encoding: 'utf8',
  });

test('the compose file gives Stowage valid settings, and publishes it on loopback alone', () => {
  const { stowage, postgres } = JSON.parse(composeConfig('0123456789abcdef').stdout).services;

  expect(new Config(stowage.environment).database.url).toBe('postgresql://stowage:stowage@postgres:5432/stowage');
  expect(stowage.ports).toMatchObject([{ host_ip: '127.0.0.1', published: '3000', target: 3000 }]);
  expect(postgres.ports).toBeUndefined();
});

test('the compose file asks for a token', () => {
  expect(composeConfig('').stderr).toContain('Set it to a secret of at least 16 characters');
});
