import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { leaderboard as readBoard } from '../../src/engine/boards/boards.ts';
import { leaderboardMessage, MEASURE_NAMES, PERIOD_NAMES } from '../../src/views/boards/leaderboard.ts';
import { COMMAND_WORDS } from '../../src/views/command-words.ts';
import { choice } from '../options.ts';

const words = COMMAND_WORDS.guess.leaderboard;

export const leaderboard: Subcommand = {
  definition: {
    name: 'leaderboard',
    description: words.about,
    options: [choice('by', words.by, MEASURE_NAMES), choice('period', words.period, PERIOD_NAMES)],
  },
  async run({ interaction: { options }, services, actor, mention }) {
    const requested = {
      by: options.getString('by') ?? undefined,
      period: options.getString('period') ?? undefined,
    };
    return show(await readBoard(services, actor, requested), (board) =>
      leaderboardMessage(board, actor.user, mention),
    );
  },
};

/** The asker turns the page; anyone else gets a copy of their own, with their own rank. */
export const boardPage: Action<'board'> = {
  async run({ services, actor, mention }, asker, by, period, page) {
    return show(await readBoard(services, actor, { by, period, page: Number(page) }), (board) => {
      const message = leaderboardMessage(board, actor.user, mention);
      return asker === actor.user ? { update: message } : { ...message, private: true };
    });
  },
};
