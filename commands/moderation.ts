import { type Actions, type Call, unlessRefused } from '../src/discord/interactions/command.ts';
import type { Chosen } from '../src/discord/interactions/interaction.ts';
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

/** What a moderator can do to a player, by a command or on the panel. */
export const playerActions = {
  adjust: async ({ services, actor, t }: Call, player: Chosen, reason: string | undefined, points: number) =>
    unlessRefused(await adjustPoints(services, actor, player, points, reason), (total) =>
      adjusted(t, player.name, total),
    ),
  block: async ({ services, actor, t }: Call, player: Chosen, reason?: string) =>
    unlessRefused(await blockPlayer(services, actor, player.user, reason), () => blocked(t, player.name)),
  unblock: async ({ services, actor, t }: Call, player: Chosen) =>
    unlessRefused(await unblockPlayer(services, actor, player.user), (result) =>
      unblocked(t, player.name, result),
    ),
};

export const adjust = subcommand('command.admin.adjust', {
  options: {
    player: required(person('command.admin.adjust.player')),
    points: required(option('points')),
    reason: option('reason'),
  },
  run: (call, { player, points, reason }) => playerActions.adjust(call, player, reason, points),
});

export const block = subcommand('command.admin.block', {
  options: { player: required(person('command.admin.block.player')), reason: option('reason') },
  run: (call, { player, reason }) => playerActions.block(call, player, reason),
});

export const unblock = subcommand('command.admin.unblock', {
  options: { player: required(person('command.admin.unblock.player')) },
  run: (call, { player }) => playerActions.unblock(call, player),
});

export const reset = subcommand('command.admin.reset', {
  options: { player: person('command.admin.reset.player') },
  run: async ({ actor, t }, { player }) => confirmReset(t, actor.user, player),
});

export const forget = subcommand('command.guess.forget', {
  run: async ({ actor, t }) => confirmForget(t, actor.user),
});

export const moderationActions = {
  reset: {
    ...ADMINS,
    ownerOnly: true,
    cost: 10,
    run: async (call, _admin, target) =>
      unlessRefused(await exportOf(call), async ({ file }) =>
        unlessRefused(
          await resetScores(call.services, call.actor, target === EVERYONE ? null : target),
          () => ({
            update: resetDone(call.t, target, file),
          }),
        ),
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
