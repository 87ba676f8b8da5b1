import { type Actions, show } from '../src/discord/interactions/command.ts';
import {
  adjustPoints,
  blockPlayer,
  forget as forgetPerson,
  resetScores,
  unblockPlayer,
} from '../src/engine/moderation/players.ts';
import { EVERYONE } from '../src/views/actions.ts';
import {
  adjusted,
  blocked,
  cancelled,
  confirmForget,
  confirmReset,
  forgotten,
  resetDone,
  unblocked,
} from '../src/views/moderation.ts';
import { exportOf } from './boards.ts';
import { ADMINS, option, person, required, subcommand } from './define.ts';

export const adjust = subcommand({
  name: 'adjust',
  about: 'command.admin.adjust',
  options: {
    player: required(person('command.admin.adjust.player')),
    points: required(option('points')),
    reason: option('reason'),
  },
  run: async ({ services, actor, t }, { player, points, reason }) =>
    show(await adjustPoints(services, actor, player, points, reason), (total) =>
      adjusted(t, player.name, total),
    ),
});

export const block = subcommand({
  name: 'block',
  about: 'command.admin.block',
  options: { player: required(person('command.admin.block.player')), reason: option('reason') },
  run: async ({ services, actor, t }, { player, reason }) =>
    show(await blockPlayer(services, actor, player.user, reason), () => blocked(t, player.name)),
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
    cost: 10,
    run: async (call, _admin, target) =>
      show(await exportOf(call), async ({ file }) =>
        show(await resetScores(call.services, call.actor, target === EVERYONE ? null : target), () => ({
          update: resetDone(call.t, target, file),
        })),
      ),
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
