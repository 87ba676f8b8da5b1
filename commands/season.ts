import { unlessRefused } from '../src/discord/interactions/command.ts';
import { postingProblem } from '../src/discord/permissions.ts';
import { seasonSetUpRules } from '../src/engine/season/feature.ts';
import { SEASON } from '../src/engine/season/records.ts';
import { privateMessage } from '../src/views/message.ts';
import { seasonEndedMessage, seasonStartedMessage } from '../src/views/season.ts';
import { described, option, setUpHere, stopHere, subcommand } from './define.ts';

const group = { name: 'season', ...described('command.admin.season') };

const start = subcommand('command.admin.season.start', {
  group,

  worksIn: ['server'],
  options: { length: option('length'), role: option('role', 'command.admin.season.start.role') },
  run: async (call, args) =>
    unlessRefused(await setUpHere(call, seasonSetUpRules, args), (season) =>
      seasonStartedMessage(call.t, season, postingProblem(call, ['PinMessages'])),
    ),
});

const end = subcommand('command.admin.season.end', {
  group,

  run: async (call) =>
    unlessRefused(await stopHere(call, SEASON), (ended) =>
      ended === 'discarded'
        ? privateMessage(call.t('moderation.discarded'))
        : seasonEndedMessage(call.t, ended),
    ),
});

export const seasonCommands = [start, end];
