import { join } from 'node:path';
import { expect, test } from 'vitest';
import { liveThreeMonths, MONTHS_BEGIN } from '../../scripts/lib/months.ts';
import { backUp } from '../../src/store/backup/manual.ts';
import { restore } from '../../src/store/backup/restore.ts';
import { DATABASES, dumpOfPlay, lacks, newDatabase, records, tempFolder } from '../support/databases.ts';
import { server } from '../support/server.ts';

const NEW_KINDS = [
  'channel',
  'schedule',
  'season',
  'daily',
  'tally',
  'agenda',
  'player',
  'tournament',
  'job',
];

// `npm run months` does this to the built program, with SIGKILL and a slow Discord.
test('three months of all that runs by itself, then a backup, and then the purge', async () => {
  const scene = await server({ at: new Date(MONTHS_BEGIN).toISOString(), typedGuesses: true });
  const setClock = async (moment) => scene.jump(`${(moment - scene.now()) / 1000}s`);
  const hosted = {
    ...scene,
    databaseUrl: scene.url,
    setClock,
    idle: () => scene.bot.catchUp(),
    interruptAt: (moment) => setClock(moment).then(() => scene.restart()),
  };
  expect(await liveThreeMonths(hosted, { daysToPlay: 6, eventsToInterrupt: 17 })).toEqual({
    finds: 15,
    dailyPosts: 45,
    races: 12,
    skipped: 1,
    giveaways: 13,
    seasons: 3,
    interruptions: 4,
  });

  const file = join(tempFolder(), 'backup');
  await backUp(scene.url, file);
  for (const database of DATABASES.filter((kind) => !lacks(kind))) {
    const copy = await newDatabase(database);
    await restore(copy, file);
    for (const kind of NEW_KINDS) {
      const originals = await records(scene.url, kind);
      expect([kind, originals.length > 0]).toEqual([kind, true]);
      expect(new Set(await records(copy, kind))).toEqual(new Set(originals));
    }
  }

  const guild = scene.discord.state.guilds.at(-1);
  scene.tolerated = [50001, 10004];
  scene.discord.loseGuild(guild);
  await expect.poll(() => dumpOfPlay(scene.url)).toContain('purge');
  await scene.skip('30d', '1d');
  expect(await dumpOfPlay(scene.url)).not.toContain(guild.id);
});
