import { type Actions, ANY_SERVER, type Call, unlessRefused } from '../src/discord/interactions/command.ts';
import { postingProblem } from '../src/discord/permissions.ts';
import { previewStop } from '../src/engine/moderation/panel.ts';
import { listSchedules, scheduleSetUpRules } from '../src/engine/schedule/feature.ts';
import { readServer } from '../src/engine/services.ts';
import { isRefusal, type Refusal } from '../src/rules/refusal.ts';
import { TOURNAMENT_OPTIONS } from '../src/rules/tournament/settings.ts';
import { momentsToChooseFrom, unambiguousTextOf, writeMoment } from '../src/rules/when/when.ts';
import { actionId } from '../src/views/actions.ts';
import type { Message, Question } from '../src/views/message.ts';
import { stopQuestionText } from '../src/views/panel/item.ts';
import { scheduledMessage, upcomingMessage } from '../src/views/schedule.ts';
import { afterAsking, option, options, required, setUpHere, stopHere, subcommand } from './define.ts';

export const schedule = subcommand('command.tournament.schedule', {
  worksIn: ['server'],
  options: { when: required(option('when')), ...options('repeat', 'ping', ...TOURNAMENT_OPTIONS) },

  run: async (call, args) =>
    unlessRefused(await setUpHere(call, scheduleSetUpRules, args), (record) =>
      scheduledMessage(call.t, record, postingProblem(call)),
    ),

  async suggest(call) {
    const { interaction, services } = call;
    const { locale } = interaction;
    const { zone } = (await readServer(call)).calendar;
    return momentsToChooseFrom(interaction.options.focused, { zone, locale }, services.now()).map(
      (moment) => ({
        name: writeMoment(moment.at, moment.zone ?? zone, locale, moment.repeat),
        value: unambiguousTextOf(moment, zone),
      }),
    );
  },
});

const showUpcoming = async (call: Call): Promise<Message> =>
  upcomingMessage(call.t, await listSchedules(call));

export const upcoming = subcommand('command.tournament.upcoming', { run: showUpcoming });

async function cancelQuestion(call: Call, id: string): Promise<Question | Refusal> {
  const item = await previewStop(call, { kind: 'schedule', id });
  if (isRefusal(item)) return item;
  const text = stopQuestionText(call.t, 'schedule', item);
  return {
    text,
    answers: [[call.t('button.stop'), actionId('unschedule', id)]],
    versionHash: item.versionHash,
  };
}

export const scheduleActions = {
  upcoming: { worksIn: ANY_SERVER, run: showUpcoming },
  unschedule: {
    run: afterAsking(cancelQuestion, async (call, id) =>
      unlessRefused(await stopHere(call, { kind: 'schedule', id }), async () => ({
        update: await showUpcoming(call),
      })),
    ),
  },
} satisfies Actions;
