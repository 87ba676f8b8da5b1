import { FEWEST_RANKED_NUMBERS } from '../rules/scoring/points.ts';
import { startButton } from './buttons.ts';
import { COLOURS, type Message } from './message.ts';
import type { Translator } from './translator.ts';

export function helpMessage(t: Translator, isModerator: boolean): Message {
  const play = t('help.play.text', {
    start: t.command('guess start'),
    guess: t.command('guess n'),
    status: t.command('guess status'),
    exit: t.command('guess exit'),
  });
  const score = t('help.score.text', {
    fewest: FEWEST_RANKED_NUMBERS,
    stats: t.command('guess stats'),
    leaderboard: t.command('guess leaderboard'),
  });
  const beyond = t('help.beyond.text', {
    daily: t.command('guess daily'),
    duel: t.command('guess duel'),
    host: t.command('tournament start'),
  });
  const data = t('help.data.text', { forget: t.command('guess forget') });
  const setUp = t('help.setUp.text', {
    channel: t.command('guess-admin channel open'),
    schedule: t.command('tournament schedule'),
    season: t.command('guess-admin season start'),
  });
  return {
    embed: {
      color: COLOURS.playing,
      title: t('help.title'),
      description: t('help.intro'),
      fields: [
        { name: t('help.play.heading'), value: play },
        { name: t('help.score.heading'), value: score },
        { name: t('help.beyond.heading'), value: beyond },
        ...(isModerator ? [{ name: t('help.setUp.heading'), value: setUp }] : []),
        { name: t('help.data.heading'), value: data },
      ],
    },
    rows: startButton(t),
    private: true,
  };
}
