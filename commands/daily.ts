import { type Actions, type Call, type Reply, show } from '../src/discord/interactions/command.ts';
import { dailyToShare, openDaily } from '../src/engine/daily/playing.ts';
import { dailyResult, sharedDaily } from '../src/views/daily.ts';
import { soloCard } from '../src/views/solo/card.ts';
import { subcommand } from './options.ts';

const run = async ({ services, actor, t }: Call): Promise<Reply> =>
  show(await openDaily(services, actor), (opened) =>
    opened.kind === 'solo' ? soloCard(t, opened) : dailyResult(t, opened),
  );

export const daily = subcommand({ name: 'daily', about: 'command.guess.daily', run });

export const dailyActions = {
  daily: { run },
  share: {
    ownerOnly: true,
    run: async ({ services, actor, t }, _owner, game) =>
      show(await dailyToShare(services, actor, game), (result) => sharedDaily(t, result)),
  },
} satisfies Actions;
