import { rmSync } from 'node:fs';
import { launchChromium, startDemo } from '../scripts/lib/browser.ts';
import { scratchFolder } from './arena.ts';
import { type Finding, median, ms, timed, upTo } from './measure.ts';

/** In the page: taps a button, and gives the time until the frame after the chat has changed. */
const tap = (label: string): string => `new Promise((resolve) => {
  const began = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - began));
  }).observe(document.querySelector('[role=log]'), { childList: true, characterData: true, subtree: true });
  [...document.querySelectorAll('article button')].findLast((one) => one.textContent === '${label}').click();
})`;

const CHATTER = `new Promise((resolve) => {
  const socket = new WebSocket('ws://' + location.host);
  socket.onopen = () => { for (let id = 1; id <= 2000; id++) socket.send(JSON.stringify({ id, name: 'send', args: ['Chat **' + id + '**'] })); };
  socket.onmessage = ({ data }) => JSON.parse(data).id === 2000 && resolve(socket.close());
})`;

const WEIGHT = `performance.getEntries().reduce((sum, one) => sum + (one.decodedBodySize ?? 0), 0) / 1000`;

/** The browser's sandbox, in a Chromium that is already open. */
export async function page(): Promise<Finding[]> {
  const folder = scratchFolder();
  const browser = await launchChromium();
  const tab = await browser.newPage();
  const began = performance.now();
  const demo = await startDemo(folder);
  await tab.goto(demo.address);
  await tab.getByRole('button', { name: 'Play' }).waitFor();
  const ready = performance.now() - began;
  const weight = await tab.evaluate<number>(WEIGHT);

  async function timeTaps(): Promise<number> {
    await tab.getByRole('combobox', { name: 'Message' }).fill('/guess start lives:0');
    await tab.keyboard.press('Enter');
    await tab.getByRole('button', { name: 'Give up' }).last().waitFor();
    const times: number[] = [];
    for (const _ of upTo(15))
      for (const label of ['Give up', 'Play again']) times.push(await tab.evaluate<number>(tap(label)));
    await tab.evaluate(tap('Give up'));
    return median(times);
  }

  const fresh = await timeTaps();
  await tab.evaluate(CHATTER);
  const crowded = await timeTaps();
  const reload = await timed(() =>
    tab.reload().then(() => tab.getByRole('button', { name: 'Play again' }).waitFor()),
  );
  await Promise.all([browser.close(), demo.stop()]);
  rmSync(folder, { recursive: true });
  return [
    {
      measure: 'From the command to a card that can be tapped',
      result: ms(ready),
      target: 'under 3 s',
      met: ready < 3000,
    },
    {
      measure: 'What the page loads',
      result: `${Math.round(weight)} KB`,
      target: 'under 300 KB',
      met: weight < 300,
    },
    {
      measure: 'A tap, at first and after 2,000 messages',
      result: `${ms(fresh)}; ${ms(crowded)}`,
      target: 'under 100 ms',
      met: Math.max(fresh, crowded) < 100,
    },
    { measure: 'A reload after those messages', result: ms(reload) },
  ];
}
