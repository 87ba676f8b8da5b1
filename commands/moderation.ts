import { type Actions, type Call, type Reply, unlessRefused } from '../src/discord/interactions/command.ts';
import type { Chosen } from '../src/discord/interactions/interaction.ts';
import { statsOf } from '../src/engine/boards.ts';
import {
  adjustPoints,
  blockPlayer,
  forget as forgetPerson,
  resetScores,
  unblockPlayer,
} from '../src/engine/moderation/players.ts';
import { EVERYONE } from '../src/views/actions.ts';
import type { Question } from '../src/views/message.ts';
import {
  adjusted,
  blocked,
  cancelled,
  forgetQuestion,
  forgotten,
  resetDone,
  resetQuestion,
  unblocked,
} from '../src/views/moderation.ts';
import { exportOf } from './boards.ts';
import { ADMINS, afterAsking, ask, option, person, required, subcommand } from './define.ts';

/** What a moderator can do to a player, by a command or on the panel. */
export const playerActions = {
  adjust: async (call: Call, player: Chosen, reason: string | undefined, points: number) =>
    unlessRefused(await adjustPoints(call, player, points, reason), (total) =>
      adjusted(call.t, player.name, total),
    ),
  block: async (call: Call, player: Chosen, reason?: string) =>
    unlessRefused(await blockPlayer(call, player.user, reason), () => blocked(call.t, player.name)),
  unblock: async (call: Call, player: Chosen) =>
    unlessRefused(await unblockPlayer(call, player.user), (result) => unblocked(call.t, player.name, result)),
};

const adjust = subcommand('command.admin.adjust', {
  options: {
    player: required(person('command.admin.adjust.player')),
    points: required(option('points')),
    reason: option('reason'),
  },
  run: (call, { player, points, reason }) => playerActions.adjust(call, player, reason, points),
});

const block = subcommand('command.admin.block', {
  options: { player: required(person('command.admin.block.player')), reason: option('reason') },
  run: (call, { player, reason }) => playerActions.block(call, player, reason),
});

const unblock = subcommand('command.admin.unblock', {
  options: { player: required(person('command.admin.unblock.player')) },
  run: (call, { player }) => playerActions.unblock(call, player),
});

const reset = subcommand('command.admin.reset', {
  options: { player: person('command.admin.reset.player') },
  run: async (call, { player }) => ask(call, resetQuestion(call.t, call.actor.user, player)),
});

export const playerCommands = [adjust, reset, block, unblock];

const askToForget = async (call: Call): Promise<Reply> => ask(call, forgetQuestion(call.t, call.actor.user));

export const forget = subcommand('command.guess.forget', { run: askToForget });

async function askToReset(call: Call, admin: string, target: string): Promise<Question> {
  const player = target === EVERYONE ? undefined : (await statsOf(call, target)).player;
  return resetQuestion(call.t, admin, player);
}

const resetNow = async (call: Call, _admin: string, target: string): Promise<Reply> =>
  unlessRefused(await exportOf(call), async ({ file }) =>
    unlessRefused(await resetScores(call, target === EVERYONE ? null : target), () => ({
      update: resetDone(call.t, target, file),
    })),
  );

export const moderationActions = {
  reset: { ...ADMINS, ownerOnly: true, cost: 10, run: afterAsking(askToReset, resetNow) },
  'ask-to-forget': { run: askToForget },
  forget: {
    ownerOnly: true,
    run: afterAsking(
      ({ t }, user: string) => forgetQuestion(t, user),
      async (call) => unlessRefused(await forgetPerson(call), () => ({ update: forgotten(call.t) })),
    ),
  },
  cancel: { run: async ({ t }) => ({ update: cancelled(t) }) },
} satisfies Actions;
