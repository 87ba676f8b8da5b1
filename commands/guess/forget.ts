import type { Action, Subcommand } from '../../src/discord/interactions/command.ts';
import { forget as forgetPerson } from '../../src/engine/retention/forget.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { cancelled, confirmForget, forgotten } from '../../src/views/moderation.ts';

export const forget: Subcommand = {
  definition: { name: 'forget', description: COMMAND_WORDS.guess.forget },
  run: async ({ actor }) => confirmForget(actor.user),
};

export const forgetButton: Action<'forget'> = {
  ownerOnly: true,
  async run({ services, actor }) {
    await forgetPerson(services, actor.user);
    return { update: forgotten };
  },
};

export const cancel: Action<'cancel'> = { run: async () => ({ update: cancelled }) };
