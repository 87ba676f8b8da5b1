import type { Action, Subcommand } from '../../src/discord/interactions/command.ts';
import { forget as forgetPerson } from '../../src/engine/moderation/remove.ts';
import { cancelled, confirmForget, forgotten } from '../../src/views/moderation.ts';
import { described } from '../options.ts';

export const forget: Subcommand = {
  definition: { name: 'forget', ...described('command.guess.forget') },
  run: async ({ actor, t }) => confirmForget(t, actor.user),
};

export const forgetButton: Action<'forget'> = {
  ownerOnly: true,
  async run({ services, actor, t }) {
    await forgetPerson(services, actor);
    return { update: forgotten(t) };
  },
};

export const cancel: Action<'cancel'> = { run: async ({ t }) => ({ update: cancelled(t) }) };
