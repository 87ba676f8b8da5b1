import { type Actions, type Call, type Reply, unlessRefused } from '../src/discord/interactions/command.ts';
import { checkMayPostIn } from '../src/discord/permissions.ts';
import { DAILY_POST, dailyPostSetUpRules, toggleReminder } from '../src/engine/daily/post.ts';
import { openDaily, shareDaily } from '../src/engine/daily/puzzle.ts';
import { dailyPostStarted, dailyResult, sharedDaily } from '../src/views/daily.ts';
import { privateMessage } from '../src/views/message.ts';
import { soloCard } from '../src/views/solo.ts';
import { described, options, setUpHere, stopHere, subcommand } from './define.ts';

const run = async (call: Call): Promise<Reply> =>
  unlessRefused(await openDaily(call), (opened) =>
    opened.kind === 'solo' ? soloCard(call.t, opened) : dailyResult(call.t, opened),
  );

export const daily = subcommand('command.guess.daily', { run });

const group = { name: 'daily', ...described('command.admin.daily') };

const start = subcommand('command.admin.daily.start', {
  group,

  worksIn: ['server'],
  options: options('time'),
  run: async (call, { time }) =>
    checkMayPostIn(call, call.actor.channel) ??
    unlessRefused(await setUpHere(call, dailyPostSetUpRules, { time }), (record) =>
      dailyPostStarted(call.t, record),
    ),
});

const stop = subcommand('command.admin.daily.stop', {
  group,

  run: async (call) =>
    unlessRefused(await stopHere(call, DAILY_POST), () => privateMessage(call.t('daily.postStopped'))),
});

export const dailyPostCommands = [start, stop];

export const dailyActions = {
  daily: { run },
  remind: {
    run: async (call) =>
      unlessRefused(await toggleReminder(call), (state) => privateMessage(call.t(`daily.reminder.${state}`))),
  },
  share: {
    ownerOnly: true,
    run: async (call, _owner, game) =>
      unlessRefused(await shareDaily(call, game), (result) => sharedDaily(call.t, result)),
  },
} satisfies Actions;
