import { type Actions, show } from '../src/discord/interactions/command.ts';
import { blockPlayer, unblockPlayer } from '../src/engine/moderation/block.ts';
import { forget as forgetPerson, resetScores } from '../src/engine/moderation/remove.ts';
import { EVERYONE } from '../src/views/buttons.ts';
import {
  blocked,
  cancelled,
  confirmForget,
  confirmReset,
  forgotten,
  resetDone,
  unblocked,
} from '../src/views/moderation.ts';
import { ADMINS, person, required, subcommand } from './options.ts';

export const block = subcommand({
  name: 'block',
  about: 'command.admin.block',
  options: { player: required(person('command.admin.block.player')) },
  run: async ({ services, actor, t }, { player }) =>
    show(await blockPlayer(services, actor, player.user), () => blocked(t, player.name)),
});

export const unblock = subcommand({
  name: 'unblock',
  about: 'command.admin.unblock',
  options: { player: required(person('command.admin.unblock.player')) },
  run: async ({ services, actor, t }, { player }) =>
    show(await unblockPlayer(services, actor, player.user), (result) => unblocked(t, player.name, result)),
});

export const reset = subcommand({
  name: 'reset',
  about: 'command.admin.reset',
  options: { player: person('command.admin.reset.player') },
  run: async ({ actor, t }, { player }) => confirmReset(t, actor.user, player),
});

export const forget = subcommand({
  name: 'forget',
  about: 'command.guess.forget',
  run: async ({ actor, t }) => confirmForget(t, actor.user),
});

export const moderationActions = {
  reset: {
    ...ADMINS,
    ownerOnly: true,
    run: async ({ services, actor, t }, _admin, target) =>
      show(await resetScores(services, actor, target === EVERYONE ? null : target), () => ({
        update: resetDone(t, target),
      })),
  },
  'ask-to-forget': { run: async ({ actor, t }) => confirmForget(t, actor.user) },
  forget: {
    ownerOnly: true,
    async run({ services, actor, t }) {
      await forgetPerson(services, actor);
      return { update: forgotten(t) };
    },
  },
  cancel: { run: async ({ t }) => ({ update: cancelled(t) }) },
} satisfies Actions;
