import {
  type Action,
  type Call,
  type Reply,
  type Subcommand,
  show,
} from '../../src/discord/interactions/command.ts';
import { dailyToShare, openDaily } from '../../src/engine/solo/daily.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { soloCard } from '../../src/views/solo/card.ts';
import { dailyResult, sharedDaily } from '../../src/views/solo/daily.ts';

async function run({ services, actor, mention }: Call<unknown>): Promise<Reply> {
  return show(await openDaily(services, actor), (opened) =>
    opened.kind === 'solo' ? soloCard(opened, mention) : dailyResult(opened),
  );
}

export const daily: Subcommand = {
  definition: { name: 'daily', description: COMMAND_WORDS.guess.daily },
  run,
};

export const dailyButton: Action<'daily'> = { run };

export const share: Action<'share'> = {
  ownerOnly: true,
  run: async ({ services, actor }, _owner, game) =>
    show(await dailyToShare(services, actor, game), sharedDaily),
};
