import type { Registry } from '../src/discord/interactions/command.ts';
import { ANY_SERVER } from '../src/discord/interactions/command.ts';
import { ADMINS } from './admin/access.ts';
import { exportScores } from './admin/export.ts';
import { reset, resetButton } from './admin/reset.ts';
import { boardPage, leaderboard } from './boards.ts';
import { channelClose, channelOpen } from './channel.ts';
import { n } from './current-game.ts';
import { daily, dailyButton, share } from './daily.ts';
import { duel, duelActions, duelMenu } from './duel.ts';
import { again, ask, giveUp, pick, quit, resume, typed } from './guess/card.ts';
import { exit } from './guess/exit.ts';
import { cancel, forget, forgetButton } from './guess/forget.ts';
import { hunt, hunted, huntTap } from './guess/hunt.ts';
import { review, reviewPage } from './guess/review.ts';
import { stats } from './guess/stats.ts';
import { status } from './guess/status.ts';
import { help } from './help.ts';
import { block, unblock } from './moderation.ts';
import { described } from './options.ts';
import { schedule, unschedule, upcoming } from './schedule.ts';
import { seasonEnd, seasonStart } from './season.ts';
import { settings } from './settings.ts';
import { start, startButton } from './solo.ts';
import { end } from './tournament/end.ts';
import { enter, entered, replace, tap } from './tournament/guess.ts';
import { join, joinButton } from './tournament/join.ts';
import { reroll } from './tournament/reroll.ts';
import { standings, standingsButton, standingsPage } from './tournament/standings.ts';
import { begin, start as startTournament } from './tournament.ts';

export const registry: Registry = {
  commands: [
    {
      name: 'guess',
      ...described('command.guess'),
      subcommands: [start, n, exit, status, help, stats, leaderboard, daily, duel, forget],
    },
    {
      name: 'tournament',
      ...described('command.tournament'),
      worksIn: ANY_SERVER,
      subcommands: [startTournament, join, standings, end, reroll, schedule, upcoming],
    },
    {
      name: 'guess-admin',
      ...described('command.admin'),
      ...ADMINS,
      subcommands: [
        settings,
        reset,
        block,
        unblock,
        exportScores,
        channelOpen,
        channelClose,
        seasonStart,
        seasonEnd,
      ],
    },
  ],
  menus: [duelMenu],
  actions: {
    ...duelActions,
    start: startButton,
    ask,
    typed,
    pick,
    quit,
    'give-up': giveUp,
    resume,
    again,
    review,
    'review-page': reviewPage,
    share,
    daily: dailyButton,
    board: boardPage,
    forget: forgetButton,
    reset: resetButton,
    cancel,
    join: joinButton,
    begin,
    enter,
    entered,
    standings: standingsButton,
    'standings-page': standingsPage,
    replace,
    unschedule,
    hunt,
    hunted,
    'hunt-tap': huntTap,
    tap,
  },
};
