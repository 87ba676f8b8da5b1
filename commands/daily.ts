import {
  type Action,
  type Call,
  type Reply,
  type Subcommand,
  show,
} from '../src/discord/interactions/command.ts';
import { dailyToShare, openDaily } from '../src/engine/solo/daily.ts';
import { soloCard } from '../src/views/solo/card.ts';
import { dailyResult, sharedDaily } from '../src/views/solo/daily.ts';
import { described } from './options.ts';

async function run({ services, actor, t }: Call): Promise<Reply> {
  return show(await openDaily(services, actor), (opened) =>
    opened.kind === 'solo' ? soloCard(t, opened) : dailyResult(t, opened),
  );
}

export const daily: Subcommand = {
  definition: { name: 'daily', ...described('command.guess.daily') },
  run,
};

export const dailyButton: Action<'daily'> = { run };

export const share: Action<'share'> = {
  ownerOnly: true,
  run: async ({ services, actor, t }, _owner, game) =>
    show(await dailyToShare(services, actor, game), (result) => sharedDaily(t, result)),
};
