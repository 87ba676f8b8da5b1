import { memberOf } from '../../src/discord/interactions/actor.ts';
import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { show } from '../../src/discord/interactions/command.ts';
import { forReaders } from '../../src/discord/interactions/readers.ts';
import { rerollPlace } from '../../src/engine/tournaments/awards.ts';
import { rerollMessage } from '../../src/views/tournaments/prize.ts';
import { described, player } from '../options.ts';

export const reroll: Subcommand = {
  cost: 1,
  definition: {
    name: 'reroll',
    ...described('command.tournament.reroll'),
    options: [player('command.tournament.reroll.player')],
  },
  async run(call) {
    const { interaction, services, members } = call;
    const named = interaction.options.person('player')?.user;
    return show(await rerollPlace(services, memberOf(call), named, members), (rerolled) =>
      forReaders(call, rerolled.tournament, (t) => rerollMessage(t, rerolled)),
    );
  },
};
