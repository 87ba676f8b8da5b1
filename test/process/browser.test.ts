import { once } from 'node:events';
import { get } from 'node:http';
import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { CHROMIUM, launchChromium, startDemo } from '../../scripts/lib/browser.ts';
import { tempFolder } from '../support/databases.ts';
import { runProgram } from '../support/program.ts';

describe.skipIf(!CHROMIUM)('the sandbox in a browser', () => {
  let browser = null;
  let demo = null;
  const cleanUps = [];
  beforeAll(async () => {
    [browser, demo] = await Promise.all([
      launchChromium(),
      startDemo(tempFolder((remove) => cleanUps.push(remove))),
    ]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), demo.stop()]);
    for (const cleanUp of cleanUps) await cleanUp();
  });

  /** A tab. An error in it, or a request to any other host, fails the test. */
  async function open(where, options = {}, { address } = demo) {
    const page = await browser.newPage(options);
    const faults = [];
    page.on(
      'request',
      (request) =>
        /^data:/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()),
    );
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => line.text().includes('Content Security') && faults.push(line.text()));
    onTestFinished(() => page.close().then(() => expect(faults).toEqual([])));
    page.setDefaultTimeout(20_000);
    await page.goto(`${address}#${where}`);
    const box = page.getByRole('combobox', { name: 'Message or command' });
    const last = page.locator('article').last();
    return {
      page,
      box,
      last,
      sends: (line) => box.fill(line).then(() => box.press('Enter')),
      taps: (name) => page.getByRole('button', { name, exact: true }).last().click(),
      sees: (text) => page.getByText(text).last().waitFor(),
      violations: async () =>
        (await page.evaluate(`${axe.source}; axe.run()`)).violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html}`,
        ),
    };
  }

  /** Halves 1 to 20 until the game is won. */
  async function wins({ last }, guess) {
    for (let [low, high] = [1, 20]; ; ) {
      const number = Math.floor((low + high) / 2);
      await guess(number);
      const verdict = await last
        .getByText(new RegExp(`^\\W*${number} is (too|correct)`))
        .first()
        .textContent();
      if (verdict.includes('correct')) return last.textContent();
      if (verdict.includes('high')) high = number - 1;
      else low = number + 1;
    }
  }

  test.each([
    ['ada', 'dark', 360],
    ['bob', 'light', 1280],
  ])('%s plays by taps, in the %s theme at %i px, with no violation', async (name, colorScheme, width) => {
    const tab = await open(`${name}/general`, { colorScheme, viewport: { width, height: 740 } });
    await tab.page.locator('article').first().getByRole('button', { name: 'Play' }).click();
    await tab.sees(`${name}'s game`);
    expect(await tab.violations()).toEqual([]);
    expect(await wins(tab, (number) => tab.taps(`${number}`))).toMatch(/li(fe|ves) left/);
    await tab.taps('Review');
    await expect
      .poll(() => tab.last.getByRole('img').evaluate((picture) => picture.naturalWidth))
      .toBeGreaterThan(0);
    await tab.box.fill('/gu');
    await tab.sees('/guess stats');
    expect(await tab.violations()).toEqual([]);
    expect(await tab.page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  });

  test('commands are completed and played, a slip is explained, chat stays text, and a reload loses nothing', async () => {
    const tab = await open('cy/games');
    await tab.sends('/guess strat');
    expect(await tab.page.getByRole('alert').textContent()).toContain('Choose a subcommand from: start');
    await tab.box.fill('/guess sta');
    for (const name of [/guess start/, /difficulty:/, /normal/])
      await tab.page.getByRole('option', { name }).first().click();
    expect(await tab.box.inputValue()).toBe('/guess start difficulty:normal ');
    await tab.box.press('Enter');
    await wins(tab, (number) => tab.sends(`/guess n ${number}`));
    await tab.sends('<img src=x onerror=alert(1)>');
    await tab.box.fill('half a line');
    await tab.page.reload();
    expect(await tab.last.textContent()).toContain('<img src=x onerror=alert(1)>');
    expect(await tab.box.inputValue()).toBe('half a line');
  });

  test("two tabs duel, and neither sees the other's private replies", async () => {
    const tabs = await Promise.all(['bob/events', 'dee/events'].map((where) => open(where)));
    await tabs[0].sends('/guess duel opponent:dee');
    await tabs[1].taps('Accept');
    const secrets = [];
    for (const tab of tabs) {
      await tab.taps('My number');
      secrets.push(/\d+/.exec(await tab.page.getByText(/your number is/).textContent())[0]);
    }
    for (const { page } of tabs) expect(await page.getByText(/your number is/).count()).toBe(1);
    await tabs[0].taps(secrets[1]);
    await tabs[1].taps(secrets[0] === '1' ? '2' : '1');
    for (const tab of tabs) await tab.sees('bob wins the duel');
  });

  test('forms have every kind of part, an empty one is not sent, and a skip ends a tournament', async () => {
    const { page, sends, taps, sees, violations } = await open('ada/log');
    await sends('/guess-admin settings timezone:UTC');
    await taps('Back');
    await taps('+ Weekly event');
    await taps('Submit');
    expect(await page.locator('dialog :invalid').count()).toBeGreaterThan(1);
    expect(await violations()).toEqual([]);
    await page.getByLabel(/^Channel/).selectOption('log');
    await page.getByLabel(/^When/).fill('in 30 minutes');
    await page.getByLabel(/^Format/).selectOption('golf');
    await page.getByLabel(/^Prize role/).selectOption('champion');
    await taps('Submit');
    await sees('@champion');
    await taps('Back');
    await taps('Players');
    await taps('Adjust points');
    await page.getByLabel(/^Player/).selectOption('cy');
    await page.getByLabel(/^Points/).fill('7');
    await taps('Submit');
    await sees('and now has');
    await taps('1 hour');
    await sees('A new tournament');
    await taps('1 hour');
    await sees('nobody won');
    await sends('/guess-admin export');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: /csv/ }).click(),
    ]);
    expect(download.suggestedFilename()).toBe('guess-bot-scores.csv');
  });

  test('a game can be played by keyboard alone', async () => {
    const tab = await open('dee/dm');
    const { page } = tab;
    const focused = () => page.evaluate('document.activeElement.id || document.activeElement.textContent');
    async function tabTo(wanted) {
      for (let presses = 0; (await focused()) !== wanted; presses++) {
        expect(presses).toBeLessThan(80);
        await page.keyboard.press('Tab');
      }
    }
    await tab.box.waitFor();
    await tabTo('box');
    await page.keyboard.type('/guess start\n');
    await tab.sees('5 lives left');
    await wins(tab, (number) => tabTo(`${number}`).then(() => page.keyboard.press('Enter')));
    expect(await page.evaluate("Boolean(document.activeElement.closest('article'))")).toBe(true);
  });

  test('another host or origin is refused, and a port in use is named', async () => {
    const { port } = new URL(demo.address);
    const [response] = await once(
      get(demo.address, { headers: { host: `example.com:${port}` } }),
      'response',
    );
    expect(response.resume().statusCode).toBe(403);
    await expect(once(new WebSocket(demo.address, { origin: 'http://example.com' }), 'open')).rejects.toThrow(
      '401',
    );
    expect(await runProgram(['sandbox', '--web', '--port', port], { cwd: tempFolder() })).toEqual({
      code: 78,
      output: expect.stringContaining('is in use'),
    });
  });

  test('a page says how to start a sandbox that has stopped, and then follows it', async () => {
    const folder = tempFolder();
    const first = await startDemo(folder);
    const tab = await open('', {}, first);
    await tab.sees('Guess the number');
    expect(await first.stop()).toBe(0);
    await tab.sees('npm run demo');
    const second = await startDemo(folder, new URL(first.address).port);
    onTestFinished(() => second.stop());
    await tab.page.getByRole('alert').waitFor({ state: 'detached' });
    await tab.sends('/guess start');
    await tab.sees('5 lives left');
  });
});
