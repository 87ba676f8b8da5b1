import { chosenPlayer } from '../../src/discord/interactions/actor.ts';
import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { blockPlayer, unblockPlayer } from '../../src/engine/moderation/block.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { blocked, unblocked } from '../../src/views/moderation.ts';
import { player } from '../options.ts';

function aboutOnePlayer(
  name: 'block' | 'unblock',
  act: typeof unblockPlayer,
  view: typeof unblocked,
): Subcommand {
  const words = COMMAND_WORDS.admin[name];
  return {
    definition: { name, description: words.about, options: [player(words.player, { required: true })] },
    async run({ interaction, services, actor }) {
      const chosen = chosenPlayer(interaction);
      if (!chosen) return { refused: 'unknown-command' };
      return show(await act(services, actor, chosen.user), (result) => view(chosen.name, result));
    },
  };
}

export const block = aboutOnePlayer('block', blockPlayer, blocked);
export const unblock = aboutOnePlayer('unblock', unblockPlayer, unblocked);
