import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { resetPlayer, resetServer } from '../../src/engine/moderation/reset.ts';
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
    const done = await (target === EVERYONE
      ? resetServer(services, actor)
      : resetPlayer(services, actor, target));
    return show(done, () => ({ update: resetDone(t, target) }));
  },
};
