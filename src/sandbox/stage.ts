import { join } from 'node:path';
import { startBot } from '../discord/bot.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { createLog } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import { SECOND } from '../rules/time.ts';
import { PRIORITIES } from '../store/jobs.ts';
import { openStore } from '../store/store.ts';
import { startLoopback } from './loopback/index.ts';
import { createSession } from './session.ts';

interface StageOptions extends Pick<Services, 'now' | 'dice'> {
  registry: Registry;
  dataFolder: string;
  print(text: string): void;
}

/** The real bot on a loopback Discord, sharing a clock that can be moved. It reads no settings and no real data. */
export async function openStage({ registry, dataFolder, print, dice, ...outside }: StageOptions) {
  let skipped = 0;
  let stillToSkip = 0;
  const now = (): number => outside.now() + skipped;
  const advance = (milliseconds: number): void => {
    stillToSkip += milliseconds;
  };
  const store = await openStore(`sqlite://${join(dataFolder, 'sandbox.sqlite')}`, { shards: 'auto' });
  const discord = await startLoopback({ now });
  const session = createSession({ discord, print, advance, catchUp });
  for (const guild of discord.state.guilds) {
    discord.addRole(guild, 'finder', 1);
    discord.addRole(guild, 'players', 1, [], { mentionable: true });
  }
  const bot = startBot({
    token: discord.state.token,
    apiUrl: discord.apiUrl,
    typedGuesses: true,
    shards: 'auto',
    commandScope: null,
    registry,
    services: { store, now, dice, owns: () => true },
    log: createLog('warn'),
    onFault: (fault) => print(fault.message),
  });

  /** The clock stops at each job on its way, or a long skip would look to a schedule like an outage. */
  async function catchUp(): Promise<void> {
    await bot.catchUp();
    while (stillToSkip > 0) {
      const from = now();
      const pages = await Promise.all(
        PRIORITIES.map((priority) => store.dueJobs(priority, from + stillToSkip)),
      );
      const waits = pages.flat().map(({ dueAt }) => dueAt - from);
      const step = Math.min(stillToSkip, ...waits.map((wait) => Math.max(wait, SECOND)));
      skipped += step;
      stillToSkip -= step;
      await bot.catchUp();
    }
  }

  await bot.ready;
  return {
    session,
    state: discord.state,
    async close(): Promise<void> {
      await bot.stop();
      await Promise.all([store.close(), discord.close()]);
    },
  };
}
