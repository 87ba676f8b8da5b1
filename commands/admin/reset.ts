import { chosenPlayer } from '../../src/discord/interactions/actor.ts';
import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { resetPlayer, resetServer } from '../../src/engine/moderation/reset.ts';
import { EVERYONE } from '../../src/views/buttons.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { confirmReset, resetDone } from '../../src/views/moderation.ts';
import { player } from '../options.ts';
import { ADMINS } from './access.ts';

const words = COMMAND_WORDS.admin.reset;

export const reset: Subcommand = {
  definition: { name: 'reset', description: words.about, options: [player(words.player)] },
  run: async ({ interaction, actor }) => confirmReset(actor.user, chosenPlayer(interaction)),
};

export const resetButton: Action<'reset'> = {
  ...ADMINS,
  ownerOnly: true,
  async run({ services, actor }, _admin, target) {
    const done = await (target === EVERYONE
      ? resetServer(services, actor)
      : resetPlayer(services, actor, target));
    return show(done, () => ({ update: resetDone(target) }));
  },
};
