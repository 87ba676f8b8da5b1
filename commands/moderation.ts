import { type Subcommand, show } from '../src/discord/interactions/command.ts';
import { blockPlayer, unblockPlayer } from '../src/engine/moderation/block.ts';
import { blocked, unblocked } from '../src/views/moderation.ts';
import { described, player } from './options.ts';

function aboutOnePlayer(
  name: 'block' | 'unblock',
  act: typeof unblockPlayer,
  view: typeof unblocked,
): Subcommand {
  return {
    definition: {
      name,
      ...described(`command.admin.${name}`),
      options: [player(`command.admin.${name}.player`, { required: true })],
    },
    async run({ interaction, services, actor, t }) {
      const chosen = interaction.options.person('player');
      if (!chosen) return { refused: 'unknown-command' };
      return show(await act(services, actor, chosen.user), (result) => view(t, chosen.name, result));
    },
  };
}

export const block = aboutOnePlayer('block', blockPlayer, blocked);
export const unblock = aboutOnePlayer('unblock', unblockPlayer, unblocked);
