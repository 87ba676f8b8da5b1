import { memberOf } from '../src/discord/interactions/actor.ts';
import {
  type Actions,
  ANY_SERVER,
  type Call,
  type Reply,
  unlessRefused,
} from '../src/discord/interactions/command.ts';
import { postingProblem } from '../src/discord/permissions.ts';
import { readServer } from '../src/engine/context.ts';
import { cancelSchedule, listSchedules, scheduleSetUpRules } from '../src/engine/schedule/feature.ts';
import { TOURNAMENT_OPTIONS } from '../src/rules/tournament/settings.ts';
import { momentsToChooseFrom, unambiguousTextOf, writeMoment } from '../src/rules/when/when.ts';
import { scheduledMessage, upcomingMessage } from '../src/views/schedule.ts';
import { option, options, required, setUpHere, subcommand } from './define.ts';

export const schedule = subcommand('command.tournament.schedule', {
  worksIn: ['server'],
  options: {
    when: required(option('when')),
    ...options('repeat', 'ping', ...TOURNAMENT_OPTIONS),
  },

  run: async (call, args) =>
    unlessRefused(await setUpHere(call, scheduleSetUpRules, args), (record) =>
      scheduledMessage(call.t, record, postingProblem(call)),
    ),

  async suggest({ interaction, services, actor }) {
    const { locale } = interaction;
    const { zone } = (await readServer(services, actor.place)).calendar;
    return momentsToChooseFrom(interaction.options.focused, { zone, locale }, services.now()).map(
      (moment) => ({
        name: writeMoment(moment.at, moment.zone ?? zone, locale, moment.repeat),
        value: unambiguousTextOf(moment, zone),
      }),
    );
  },
});

const showUpcoming = async (call: Call): Promise<Reply> =>
  unlessRefused(await listSchedules(call.services, memberOf(call)), (found) =>
    upcomingMessage(call.t, found),
  );

export const upcoming = subcommand('command.tournament.upcoming', {
  run: showUpcoming,
});

export const scheduleActions = {
  upcoming: { worksIn: ANY_SERVER, run: showUpcoming },
  unschedule: {
    run: async (call, id) =>
      unlessRefused(await cancelSchedule(call.services, memberOf(call), id), (left) => ({
        update: upcomingMessage(call.t, left),
      })),
  },
} satisfies Actions;
