import { afterAll, afterEach, beforeAll, beforeEach, expect } from '@jest/globals';
import type { Browser, Locator, Page } from 'playwright-core';
import type { TestServer } from '../api/support/server.js';
import { launchChromium } from './browser.js';

/** Someone at a browser, who finds things by their role and name. */
export class Visitor {
  page!: Page;

  constructor(private readonly server: TestServer) {}

  async open(route = '') {
    await this.page.goto(`${this.server.url}/${route}`);
  }

  async signIn(token: string, route = '') {
    await this.open(route);
    await this.page.getByLabel('Token').fill(token);
    await this.page.keyboard.press('Enter');
  }

  card = (name: string) => this.page.getByRole('region', { name, exact: true });
  click = (name: string | RegExp) => this.page.getByRole('button', { name }).first().click();
  field = (label: string): Locator => this.page.getByLabel(label, { exact: true });
  alert = (): Locator => this.page.getByRole('alert');
  follow = (link: string): Promise<void> => this.page.getByRole('link', { name: link, exact: true }).click();
  rows = (grid: string) => this.page.getByRole('grid', { name: grid }).getByRole('rowgroup').getByRole('row');

  /** Waits until the place shows the text. */
  async sees(place: Locator, text: string | RegExp) {
    await place.filter({ hasText: text }).first().waitFor();
  }
}

/** A new tab for each test, which fails on an exception, a breach of the security policy or a request to another site. */
export function useVisitor(server: TestServer, ...otherSites: { url: string }[]) {
  const visitor = new Visitor(server);
  let browser: Browser;
  let faults: string[];
  const isKnown = (address: string) => [server, ...otherSites].some(({ url }) => address.startsWith(url));

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  beforeEach(async () => {
    faults = [];
    const page = (visitor.page = await browser.newPage({ viewport: { width: 1400, height: 900 } }));
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on('request', (request) => isKnown(request.url()) || faults.push(request.url()));
    page.on('console', (message) => {
      // The browser logs each refused request, and some tests ask for those.
      if (message.type() === 'error' && !message.text().startsWith('Failed to load')) faults.push(message.text());
    });
  });
  afterEach(async () => {
    await visitor.page.close();
    expect(faults).toEqual([]);
  });
  return visitor;
}
