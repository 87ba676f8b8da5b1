import type { Home } from '../engine/home.ts';
import { DIFFICULTY_NAMES, FORMAT_NAMES } from '../rules/options.ts';
import { actionId, HERE } from './actions.ts';
import { rankLines } from './boards/stats.ts';
import {
  actionMenu,
  button,
  COLOURS,
  type Message,
  memberMenu,
  privateMessage,
  type Row,
  rowsOf,
} from './message.ts';
import { difficultyLabel } from './solo.ts';
import { lines, small } from './text.ts';
import { formatTitle, suitsWhom } from './tournament/formats.ts';
import type { Translator } from './translator.ts';

const playButton = (t: Translator) => button(t('button.play'), actionId('start'), 'primary');

/** All else that a player can do. */
function moreMenu(t: Translator, home: Home | null): Row {
  const entries = [
    home?.mayJoin && { label: t('help.more.join'), value: actionId('join', HERE) },
    home?.hasStandings && { label: t('help.more.standings'), value: actionId('standings', HERE) },
    { label: t('help.more.stats'), value: actionId('stats') },
    ...DIFFICULTY_NAMES.map((name) => ({
      label: `🎲 ${difficultyLabel(t, name)}`,
      value: actionId('start-at', name),
    })),
    { label: t('help.more.custom'), value: actionId('custom') },
    ...FORMAT_NAMES.map(
      (format) =>
        (home?.mayHost ?? true) && {
          label: t('help.more.host', { format: formatTitle(t, format) }),
          description: suitsWhom(t, format),
          value: actionId('host', format),
        },
    ),
    home?.hasUpcoming && { label: t('help.more.upcoming'), value: actionId('upcoming') },
    home?.mayEnd && { label: t('help.more.end'), value: actionId('ask-to-end') },
    { label: t('help.more.forget'), value: actionId('ask-to-forget') },
  ];
  return actionMenu(
    entries.filter((entry) => !!entry),
    t('help.more'),
  );
}

const dailyLine = (t: Translator, { isDailyDone, dayStreak }: Home): string =>
  lines(
    t(isDailyDone ? 'help.dailyDone' : 'solo.dailyAwaits'),
    dayStreak > 0 && `🔥 ${t('daily.streak', { streak: dayStreak })}`,
  );

/** With no `home`, it is the card that a whole server is welcomed with. */
export function homeCard(t: Translator, home: Home | null): Message {
  const inServer = home?.inServer ?? true;
  const rules = button(t('button.rules'), actionId('rules'));
  return {
    embed: {
      color: COLOURS.playing,
      title: t('help.title'),
      description: lines(
        t('help.intro'),
        home && lines('', dailyLine(t, home), inServer && rankLines(t, home)),
      ),
    },
    rows: [
      ...rowsOf(
        playButton(t),
        button(t('button.daily'), actionId('daily')),
        inServer ? button(t('button.duel'), actionId('duel-choose')) : rules,
      ),
      ...rowsOf(
        inServer && button(t('button.leaderboard'), actionId('board', '', 'points', 'all', 0)),
        inServer && rules,
        (home?.mayManage ?? true) && button(t('button.setUp'), actionId('panel', 0)),
      ),
      moreMenu(t, home),
    ],
    private: home !== null,
  };
}

export function rulesCard(t: Translator): Message {
  const commands = {
    start: t.command('guess start'),
    guess: t.command('guess n'),
    status: t.command('guess status'),
    exit: t.command('guess exit'),
    forget: t.command('guess forget'),
  };
  return {
    embed: {
      color: COLOURS.playing,
      description: lines(t('help.rules'), '', small(t('help.commands', commands))),
    },
    rows: rowsOf(playButton(t)),
    private: true,
  };
}

export const opponentChooser = (t: Translator): Message => ({
  ...privateMessage(t('duel.choose')),
  rows: [
    memberMenu(actionId('challenge', 'member'), t('duel.chooseMember')),
    ...rowsOf(
      button(t('button.anyone'), actionId('challenge', 'anyone'), 'primary'),
      button(t('button.practise'), actionId('challenge', 'bot')),
    ),
  ],
});
