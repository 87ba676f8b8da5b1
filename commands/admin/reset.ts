import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { resetScores } from '../../src/engine/moderation/remove.ts';
import { EVERYONE } from '../../src/views/buttons.ts';
import { confirmReset, resetDone } from '../../src/views/moderation.ts';
import { described, player } from '../options.ts';
import { ADMINS } from './access.ts';

export const reset: Subcommand = {
  definition: {
    name: 'reset',
    ...described('command.admin.reset'),
    options: [player('command.admin.reset.player')],
  },
  run: async ({ interaction, actor, t }) => confirmReset(t, actor.user, interaction.options.person('player')),
};

export const resetButton: Action<'reset'> = {
  ...ADMINS,
  ownerOnly: true,
  async run({ services, actor, t }, _admin, target) {
    const done = await resetScores(services, actor, target === EVERYONE ? null : target);
    return show(done, () => ({ update: resetDone(t, target) }));
  },
};
