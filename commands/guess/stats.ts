import { chosenPlayer } from '../../src/discord/interactions/actor.ts';
import type { Subcommand } from '../../src/discord/interactions/command.ts';
import { statsOf } from '../../src/engine/boards/boards.ts';
import { DIRECT } from '../../src/engine/services.ts';
import { statsMessage } from '../../src/views/boards/stats.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { player } from '../options.ts';

const words = COMMAND_WORDS.guess.stats;

export const stats: Subcommand = {
  definition: { name: 'stats', description: words.about, options: [player(words.player)] },
  async run({ interaction, services, actor, mention }) {
    const { user, name } = chosenPlayer(interaction) ?? actor;
    // What someone plays in their own DMs is nobody else's business.
    if (actor.place === DIRECT && user !== actor.user) return { refused: 'servers-only' };
    return statsMessage(await statsOf(services, actor.place, user), name, mention);
  },
};
