import { channelMention, roleMention } from 'discord.js';
import type { Upcoming } from '../engine/schedule/feature.ts';
import { MOST_EMPTY_RUNS, opensAt, SCHEDULE_NOTICES, type Schedule } from '../rules/schedule.ts';
import { zoneLabel } from '../rules/zones.ts';
import { actionId } from './actions.ts';
import { button, COLOURS, type Message, privateMessage, rowsOf } from './message.ts';
import { type PostingProblem, setUpWarning } from './permissions.ts';
import { fullTime, joinWithDots, lines, relativeTime, safeReward, small } from './text.ts';
import { tournamentTitle } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

/** Rewards are cut to this length in a list, since ten whole ones would not fit one message. */
const LONGEST_LISTED_REWARD = 60;

function scheduleLines(t: Translator, { settings, nextAt, repeat, channel, ping }: Schedule): string {
  return lines(
    `🗓️ ${fullTime(nextAt)}`,
    joinWithDots(`⏱️ ${relativeTime(nextAt)}`, channelMention(channel)),
    repeat && t(`schedule.repeats.${repeat}`),
    ping && t('schedule.pings', { role: roleMention(ping) }),
    settings.prize && t('reroll.prize', { role: roleMention(settings.prize) }),
    settings.reward && t('reward.plain', { reward: safeReward(t, settings.reward, LONGEST_LISTED_REWARD) }),
  );
}

export function scheduledMessage(t: Translator, schedule: Schedule, problem: PostingProblem | null): Message {
  const hasLobby = opensAt(schedule) < schedule.nextAt;
  return privateMessage(
    lines(
      t('schedule.added'),
      `**${tournamentTitle(t, schedule.settings)}**`,
      scheduleLines(t, schedule),
      problem && setUpWarning(t, problem, 'schedule'),
      small(t('schedule.zone', { zone: zoneLabel(schedule.zone) })),
      hasLobby && small(t('schedule.lobby')),
      small(t('schedule.howToCancel', { upcoming: t.command('tournament upcoming') })),
    ),
  );
}

export function upcomingMessage(t: Translator, schedules: Upcoming[]): Message {
  if (schedules.length === 0)
    return privateMessage(t('schedule.none', { schedule: t.command('tournament schedule') }));
  const isOne = schedules.length === 1;
  const label = (number: number): string =>
    isOne ? t('button.cancelSchedule') : t('button.cancelNumber', { number });
  return {
    embed: {
      color: COLOURS.gold,
      title: t('schedule.title'),
      footer: schedules.some(({ mayCancel }) => mayCancel) ? { text: t('schedule.cancelStops') } : undefined,
      fields: schedules.map((schedule, index) => ({
        name: `${index + 1}. ${tournamentTitle(t, schedule.settings)}`,
        value: scheduleLines(t, schedule),
      })),
    },
    rows: rowsOf(
      ...schedules.map(
        ({ id, mayCancel }, index) =>
          mayCancel && button(label(index + 1), actionId('unschedule', id), 'danger'),
      ),
    ),
    private: true,
  };
}

export function scheduleNotice(t: Translator, name: string, startAt: number): Message | null {
  const facts = {
    when: fullTime(startAt),
    runs: MOST_EMPTY_RUNS,
    schedule: t.command('tournament schedule'),
  };
  const notice = SCHEDULE_NOTICES.find((one) => one === name);
  return notice ? { content: t(`schedule.${notice}`, facts) } : null;
}
