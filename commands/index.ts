import { ANY_SERVER, type Registry } from '../src/discord/interactions/command.ts';
import { boardActions, exportScores, leaderboard, stats } from './boards.ts';
import { channelActions, channelCommands } from './channel.ts';
import { exit, n, status } from './current-game.ts';
import { daily, dailyActions, dailyPostCommands } from './daily.ts';
import { ADMINS, described } from './define.ts';
import { duel, duelActions, duelMenu } from './duel.ts';
import { help, homeActions } from './home.ts';
import { forget, moderationActions, playerCommands } from './moderation.ts';
import { itemActions, panel } from './panel/items.ts';
import { serverActions } from './panel/server.ts';
import { schedule, scheduleActions, upcoming } from './schedule.ts';
import { seasonCommands } from './season.ts';
import { settings } from './settings.ts';
import { soloActions, start } from './solo.ts';
import { giveaway, tournamentActions, tournamentCommands } from './tournament.ts';

const inGroups = [...channelCommands, ...seasonCommands, ...dailyPostCommands];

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
      subcommands: [...tournamentCommands, schedule, upcoming],
    },
    {
      name: 'guess-admin',
      ...described('command.admin'),
      ...ADMINS,
      subcommands: [panel, settings, ...playerCommands, exportScores, ...inGroups],
    },
  ],
  plainCommands: [giveaway],
  menus: [duelMenu],
  actions: {
    ...homeActions,
    ...soloActions,
    ...dailyActions,
    ...channelActions,
    ...duelActions,
    ...tournamentActions,
    ...scheduleActions,
    ...boardActions,
    ...moderationActions,
    ...itemActions,
    ...serverActions,
  },
};
