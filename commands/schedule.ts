import { memberOf } from '../src/discord/interactions/actor.ts';
import {
  type Actions,
  ANY_SERVER,
  type Call,
  type Reply,
  show,
} from '../src/discord/interactions/command.ts';
import { postingObstacle } from '../src/discord/permissions.ts';
import { addSchedule, cancelSchedule, listSchedules, zoneOf } from '../src/engine/schedule/managing.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { REPEATS } from '../src/rules/schedule/schedule.ts';
import { readMoment, writeMoment } from '../src/rules/schedule/when.ts';
import { scheduledMessage, upcomingMessage } from '../src/views/schedule.ts';
import { choice, required, role, subcommand, text } from './options.ts';
import { optionsOf, TOURNAMENT_OPTIONS } from './tournament.ts';

export const schedule = subcommand({
  name: 'schedule',
  about: 'command.tournament.schedule',
  worksIn: ['server'],
  options: {
    when: required(text('command.tournament.schedule.when', 100, { autocomplete: true })),
    repeat: choice('command.tournament.schedule.repeat', REPEATS, (t, repeat) =>
      t(`schedule.repeat.${repeat}`),
    ),
    ping: role('command.tournament.schedule.ping'),
    ...TOURNAMENT_OPTIONS,
  },

  async run(call, { when, repeat, ping, ...args }) {
    const added = await addSchedule(call.services, memberOf(call), {
      ...optionsOf(args),
      when,
      repeat,
      ping,
    });
    return show(added, (found) => scheduledMessage(call.t, found, postingObstacle(call)));
  },

  async suggest({ interaction, services, actor }) {
    const zone = await zoneOf(services, actor.place);
    const reading = readMoment(
      interaction.options.focused,
      { zone, locale: interaction.locale },
      services.now(),
    );
    const understood = isRefusal(reading) ? [] : [reading.at];
    const moments = 'readings' in reading ? reading.readings : understood;
    return moments
      .filter((at) => at > services.now())
      .map((at) => ({ name: writeMoment(at, zone, interaction.locale), value: new Date(at).toISOString() }));
  },
});

const showUpcoming = async (call: Call): Promise<Reply> =>
  show(await listSchedules(call.services, memberOf(call)), (found) => upcomingMessage(call.t, found));

export const upcoming = subcommand({
  name: 'upcoming',
  about: 'command.tournament.upcoming',
  run: showUpcoming,
});

export const scheduleActions = {
  upcoming: { worksIn: ANY_SERVER, run: showUpcoming },
  unschedule: {
    run: async (call, id) =>
      show(await cancelSchedule(call.services, memberOf(call), id), (left) => ({
        update: upcomingMessage(call.t, left),
      })),
  },
} satisfies Actions;
