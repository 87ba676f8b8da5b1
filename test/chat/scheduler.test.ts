import { expect, onTestFinished, test } from 'vitest';
import { createScheduler } from '../../src/discord/jobs/scheduler.ts';
import { createLog } from '../../src/discord/log.ts';
import { createFairQueue } from '../../src/discord/outbox.ts';
import { scheduleJob } from '../../src/engine/jobs.ts';
import { openStore } from '../../src/store/store.ts';
import { newDatabase } from '../support/databases.ts';

test("one server's thousand waiting edits do not keep another's from the outbox", async () => {
  const store = await openStore(await newDatabase(), { shards: 'auto' });
  const begun = new Set();
  let letThrough = () => {};
  const discordAnswers = new Promise((resolve) => {
    letThrough = resolve;
  });
  const refresh = ({ place }) => begun.add(place) && discordAnswers;
  const scheduler = createScheduler(
    { store, now: () => 2000, owns: () => true },
    refresh,
    createLog('silent'),
  );
  onTestFinished(async () => {
    letThrough();
    await scheduler.stop();
    await store.close();
  });
  await store.transact([], async (tx) => {
    for (let turn = 0; turn <= 1000; turn++)
      scheduleJob(
        { tx, place: turn < 1000 ? '1' : '2' },
        { kind: 'refresh', subject: { kind: 'tournament', id: `${turn}` } },
        turn,
        'running',
      );
  });
  scheduler.start();
  await expect.poll(() => [...begun]).toEqual(['1', '2']);
});

test('one turn in ten goes to a lower priority that has something waiting', () => {
  const turns = createFairQueue();
  for (const priority of ['running', 'opening'])
    for (let count = 0; count < 100; count++) turns.add({ server: '1', lane: 'a', priority }, false);
  const taken = Array.from({ length: 100 }, () => turns.take(() => true).priority);
  expect(taken.filter((priority) => priority === 'opening')).toHaveLength(10);
});
