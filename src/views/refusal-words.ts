import type { Refusal } from '../rules/refusal.ts';
import { MOST_ENTRANTS } from '../rules/tournament/entrant.ts';
import { channelMention, livesLeft, quietLink, relativeTime, roleMention } from './text.ts';
import type { Translator } from './translator.ts';

/** A refusal needs a case here only if its words have arguments other than these commands. */
export function refusalWords(t: Translator, refusal: Refusal): string {
  const commands = {
    start: t.command('guess start'),
    status: t.command('guess status'),
    help: t.command('guess help'),
    host: t.command('tournament start'),
    join: t.command('tournament join'),
  };
  switch (refusal.refused) {
    case 'not-whole':
      return t('refusal.not-whole', refusal.range);
    case 'out-of-range':
      return t('refusal.out-of-range', {
        ...refusal.range,
        ...livesLeft(refusal.livesLeft ?? 0),
        hasLives: refusal.livesLeft !== null,
        guess: refusal.guess,
        huge: !Number.isSafeInteger(refusal.guess),
      });
    case 'already-tried':
      return t('refusal.already-tried', { ...refusal, ...livesLeft(refusal.livesLeft) });
    case 'bad-option':
      return t('refusal.bad-option', { ...refusal.allowed, option: refusal.option });
    case 'unknown-choice':
      return t('refusal.unknown-choice', { option: refusal.option, choices: refusal.choices.join(', ') });
    case 'needs-bound':
      return t('refusal.needs-bound', refusal);
    case 'wrong-channel':
      return t('refusal.wrong-channel', { channels: refusal.channels.map(channelMention).join(', ') });
    case 'daily-played':
      return t('refusal.daily-played', { when: relativeTime(refusal.nextAt) });
    case 'unused-option':
      return t('refusal.unused-option', refusal);
    case 'needs-lives':
      return t('refusal.needs-lives', refusal);
    case 'needs-host-role':
      return t('refusal.needs-host-role', { role: roleMention(refusal.role) });
    case 'bad-prize':
      return t(`refusal.bad-prize.${refusal.obstacle}`);
    case 'tournament-full':
      return t('refusal.tournament-full', { most: MOST_ENTRANTS });
    case 'not-open':
      if (refusal.opensAt === null) return t('refusal.not-open.sentEarly');
      return t('refusal.not-open', { when: relativeTime(refusal.opensAt) });
    case 'too-many-channels':
      return t('refusal.too-many-channels', refusal);
    case 'too-many-tournaments':
      return t('refusal.too-many-tournaments', refusal);
    case 'needs-bot':
      return t('refusal.needs-bot', { invite: quietLink(refusal.invite) });
    case 'unanswerable':
      return '';
    default:
      return t(`refusal.${refusal.refused}`, commands);
  }
}
