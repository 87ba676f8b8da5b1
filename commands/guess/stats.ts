import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { statsOf } from '../../src/engine/boards/stats.ts';
import { statsMessage } from '../../src/views/boards/stats.ts';
import { described, player } from '../options.ts';

export const stats: Subcommand = {
  cost: 1,
  definition: {
    name: 'stats',
    ...described('command.guess.stats'),
    options: [player('command.guess.stats.player')],
  },
  async run({ interaction, services, actor, t }) {
    const { user, name } = interaction.options.person('player') ?? actor;
    // What someone plays in their own DMs is nobody else's business.
    if (actor.where === 'dm' && user !== actor.user) return { refused: 'servers-only' };
    return statsMessage(t, await statsOf(services, actor.place, user), name);
  },
};
