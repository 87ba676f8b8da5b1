import { type Action, ANY_SERVER, type Subcommand, show } from '../src/discord/interactions/command.ts';
import { forReaders } from '../src/discord/interactions/readers.ts';
import { MEASURES, PERIODS, leaderboard as readBoard } from '../src/engine/boards/leaderboard.ts';
import { leaderboardMessage, measureName, periodName } from '../src/views/boards/leaderboard.ts';
import { choice, described } from './options.ts';

export const leaderboard: Subcommand = {
  cost: 1,
  worksIn: ANY_SERVER,
  definition: {
    name: 'leaderboard',
    ...described('command.guess.leaderboard'),
    options: [
      choice('by', 'command.guess.leaderboard.by', MEASURES, measureName),
      choice('period', 'command.guess.leaderboard.period', PERIODS, periodName),
    ],
  },
  async run(call) {
    const { services, actor } = call;
    const { options } = call.interaction;
    const requested = {
      by: options.text('by'),
      period: options.text('period'),
    };
    return show(await readBoard(services, actor, requested), (board) =>
      forReaders(call, actor, (t) => leaderboardMessage(t, board, actor.user)),
    );
  },
};

/** The asker turns the page; anyone else gets a copy of their own, with their own rank. */
export const boardPage: Action<'board'> = {
  cost: 1,
  worksIn: ANY_SERVER,
  async run(call, asker, by, period, page) {
    const { services, actor } = call;
    return show(await readBoard(services, actor, { by, period, page: Number(page) }), (board) =>
      forReaders(call, actor, (t) => {
        const message = leaderboardMessage(t, board, actor.user);
        return asker === actor.user ? { update: message } : { ...message, private: true };
      }),
    );
  },
};
