import { ApplicationCommandOptionType } from 'discord.js';
import { memberOf } from '../src/discord/interactions/actor.ts';
import type { Action, Subcommand } from '../src/discord/interactions/command.ts';
import { show } from '../src/discord/interactions/command.ts';
import { postingObstacle } from '../src/discord/permissions.ts';
import { addSchedule, cancelSchedule, listSchedules, zoneOf } from '../src/engine/schedules/managing.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { REPEATS } from '../src/rules/schedule/recurrence.ts';
import { readMoment } from '../src/rules/schedule/when.ts';
import { momentLabel, scheduledMessage, upcomingMessage } from '../src/views/tournaments/schedules.ts';
import { choice, described, role } from './options.ts';
import { readTerms, TERMS } from './tournament/terms.ts';

export const schedule: Subcommand = {
  worksIn: ['server'],
  definition: {
    name: 'schedule',
    ...described('command.tournament.schedule'),
    options: [
      {
        type: ApplicationCommandOptionType.String,
        name: 'when',
        ...described('command.tournament.schedule.when'),
        required: true,
        autocomplete: true,
        max_length: 100,
      },
      choice('repeat', 'command.tournament.schedule.repeat', REPEATS, (t, repeat) =>
        t(`schedule.repeat.${repeat}`),
      ),
      role('ping', 'command.tournament.schedule.ping'),
      ...TERMS,
    ],
  },

  async run(call) {
    const { options } = call.interaction;
    const terms = readTerms(call);
    if (isRefusal(terms)) return terms;
    const requested = {
      ...terms,
      when: options.text('when') ?? '',
      repeat: options.text('repeat'),
      ping: options.text('ping'),
    };
    const added = await addSchedule(call.services, memberOf(call), requested);
    return show(added, (found) => scheduledMessage(call.t, found, postingObstacle(call)));
  },

  async suggest({ interaction, services, actor, t }) {
    const zone = await zoneOf(services, actor.place);
    const reading = readMoment(interaction.options.focused, zone, services.now());
    const understood = isRefusal(reading) ? [] : [reading.at];
    const moments = 'readings' in reading ? reading.readings : understood;
    return moments
      .filter((at) => at > services.now())
      .map((at) => ({ name: momentLabel(t, at, zone), value: new Date(at).toISOString() }));
  },
};

export const upcoming: Subcommand = {
  definition: { name: 'upcoming', ...described('command.tournament.upcoming') },
  run: async (call) =>
    show(await listSchedules(call.services, memberOf(call)), (found) => upcomingMessage(call.t, found)),
};

export const unschedule: Action<'unschedule'> = {
  run: async (call, id) =>
    show(await cancelSchedule(call.services, memberOf(call), id), (left) => ({
      update: upcomingMessage(call.t, left),
    })),
};
