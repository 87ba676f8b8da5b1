import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import {
  type Actions,
  ANY_SERVER,
  type Call,
  inReadersLanguage,
  type Reply,
  unlessRefused,
} from '../src/discord/interactions/command.ts';
import type { Chosen } from '../src/discord/interactions/interaction.ts';
import { MEASURES, PERIODS, playersOf, leaderboard as readBoard, statsOf } from '../src/engine/boards.ts';
import type { Refusal } from '../src/rules/refusal.ts';
import { CSV_HEADER, CSV_NAME, csvRows } from '../src/views/boards/csv.ts';
import { leaderboardMessage, measureName, periodName } from '../src/views/boards/leaderboard.ts';
import { statsMessage } from '../src/views/boards/stats.ts';
import type { Message } from '../src/views/message.ts';
import { exported } from '../src/views/moderation.ts';
import { choice, person, subcommand } from './define.ts';

async function showStats(call: Call, chosen: Chosen | undefined): Promise<Message | Refusal> {
  const { actor, t } = call;
  const person = chosen ?? actor;
  // Games played in DMs are private, so nobody may look up another person's stats there.
  if (actor.where === 'dm' && person.user !== actor.user) return { refused: 'servers-only' };
  return statsMessage(t, await statsOf(call, person.user), person);
}

export const stats = subcommand('command.guess.stats', {
  cost: 1,
  options: { player: person('command.guess.stats.player') },
  run: (call, { player }) => showStats(call, player),
});

export const leaderboard = subcommand('command.guess.leaderboard', {
  cost: 1,
  worksIn: ANY_SERVER,
  options: {
    by: choice('command.guess.leaderboard.by', MEASURES, measureName),
    period: choice('command.guess.leaderboard.period', PERIODS, periodName),
  },
  run: async (call, { by, period }) =>
    unlessRefused(await readBoard(call, { by, period }), (board) =>
      inReadersLanguage(call, call.actor, (t) => leaderboardMessage(t, board, call.actor.user)),
    ),
});

/** Exports the scores as CSV. `file` is undefined if it is too large for Discord, even compressed. */
export async function exportOf(call: Call): Promise<{ count: number; file: Message['file'] } | Refusal> {
  if (!call.interaction.botMay('AttachFiles')) return { refused: 'cannot-attach' };
  const parts = [Buffer.from(CSV_HEADER)];
  let count = 0;
  for await (const players of playersOf(call)) {
    parts.push(Buffer.from(csvRows(players)));
    count += players.length;
  }
  const csv = Buffer.concat(parts);
  const limit = call.interaction.uploadLimit;
  const file =
    csv.length <= limit
      ? { name: CSV_NAME, data: csv }
      : { name: `${CSV_NAME}.gz`, data: await promisify(gzip)(csv) };
  return { count, file: file.data.length <= limit ? file : undefined };
}

export const exportScores = subcommand('command.admin.export', {
  cost: 10,
  run: async (call) =>
    unlessRefused(
      await exportOf(call),
      ({ count, file }): Reply => (file ? exported(call.t, count, file) : { refused: 'export-too-large' }),
    ),
});

export const boardActions = {
  stats: {
    cost: 1,
    run: async (call) =>
      unlessRefused(await showStats(call, call.interaction.options.target), (card) => ({
        ...card,
        private: true,
      })),
  },
  // The asker turns the page; anyone else gets a copy of their own, with their own rank.
  board: {
    cost: 1,
    worksIn: ANY_SERVER,
    async run(call, asker, by, period, page) {
      const { actor } = call;
      return unlessRefused(await readBoard(call, { by, period, page: Number(page) }), (board) =>
        inReadersLanguage(call, actor, (t) => {
          const message = leaderboardMessage(t, board, actor.user);
          return asker === actor.user ? { update: message } : { ...message, private: true };
        }),
      );
    },
  },
} satisfies Actions;
