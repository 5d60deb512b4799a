// Retakes the manual's pictures from the demo: npm run pictures
import { rm } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import { inRoot, ServerProcess } from '../api/support/process.js';
import { temporaryFolder } from '../api/support/storage.js';
import { launchChromium } from './browser.js';

interface Picture {
  route: string;
  height: number;
  /** The button that asks, where the view waits for one. */
  button?: string;
}

const WIDTH = 1280;

const PICTURES: Record<string, Picture> = {
  drain: { route: 'drain?cluster=demo&node=general-1', height: 760 },
  fit: { route: 'fit?cluster=demo', height: 760, button: 'Try an example' },
  consolidate: { route: 'consolidate?cluster=demo', height: 760, button: 'Find a plan' },
};

async function take(page: Page, name: string, { height, button }: Picture): Promise<void> {
  await page.setViewportSize({ width: WIDTH, height });
  if (button) await page.getByRole('button', { name: button }).click();
  await page.locator('main h1').first().waitFor();
  await page.locator('.loading, .working').first().waitFor({ state: 'detached' });
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: inRoot(`docs/images/${name}.png`), animations: 'disabled' });
}

const folder = await temporaryFolder();
const browser = await launchChromium();
const server = new ServerProcess({ STOWAGE_DATA_DIR: folder, STOWAGE_DEMO: 'true' });
try {
  const url = await server.listening();
  for (const [name, picture] of Object.entries(PICTURES)) {
    const page = await browser.newPage({ locale: 'en-GB', timezoneId: 'UTC' });
    await page.goto(`${url}/#/${picture.route}`);
    await take(page, name, picture);
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
  await rm(folder, { recursive: true });
}
