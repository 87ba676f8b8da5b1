import type { Refusal } from '../rules/refusal.ts';
import { MOST_ENTRANTS } from '../rules/tournament/entrant.ts';
import type { Mention } from './message.ts';
import { between, livesLeft, relativeTime, span } from './text.ts';
import { PRIZE_OBSTACLES } from './tournaments/prize.ts';

type Words = { [R in Refusal as R['refused']]: (refusal: R, mention: Mention) => string };

const WORDS: Words = {
  'not-whole': ({ range }) => `I need a **whole number ${between(range)}**. That cost you nothing.`,
  'out-of-range': ({ guess, range, livesLeft: left }) =>
    `**${Number.isSafeInteger(guess) ? guess : 'That'} is out of range.** The number is **${between(range)}**. ` +
    `That cost you nothing${left === null ? '' : `: ${livesLeft(left)}`}.`,
  'already-tried': ({ guess, hint, livesLeft: left }) =>
    `You **already tried** that: **${guess} is too ${hint}**. Still ${livesLeft(left)}.`,

  'bad-option': ({ option, allowed }) =>
    `\`${option}\` must be a whole number from ${span(allowed)}${option === 'lives' ? ' (0 is unlimited)' : ''}.`,
  'unknown-choice': ({ option, choices }) => `\`${option}\` must be one of: ${choices.join(', ')}.`,
  'one-number': () => '`min` and `max` are the same, and a game needs at least two numbers.',
  'needs-bound': ({ missing, given, fallback }) =>
    `Please give \`${missing}\` too: it is ${fallback} unless you say, which leaves no range with ${given}.`,
  'liar-is-fixed': () =>
    'The liar always plays 1 to 100 with 12 lives, so leave out `min`, `max` and `lives`.',

  'no-game': (_, mention) => `You have no game going. Tap **Start**, or use ${mention('guess start')}.`,
  'old-card': (_, mention) =>
    `That card is from a game that is over. ${mention('guess status')} shows your current one.`,
  'not-yours': (_, mention) =>
    `That button is someone else's. ${mention('guess start')} begins a game of your own.`,
  blocked: () => 'A moderator has blocked you from playing in this server.',
  'wrong-channel': ({ channels }) =>
    `This server plays in ${channels.map((id) => `<#${id}>`).join(', ')}. See you there!`,
  'servers-only': () => 'That works only in a server, not in a DM.',
  'admins-only': () => 'You need the Manage Server permission for that.',
  'daily-played': ({ nextAt }) =>
    `You have already played today's puzzle. The next opens ${relativeTime(nextAt)}.`,
  'review-gone': () => 'That game is no longer kept: I hold only your last few.',
  'period-needs-points': () =>
    'Only points are kept by week and month. Leave out `period`, or choose `by:points`.',
  'unknown-command': (_, mention) => `I don't know that one. ${mention('guess help')} lists what I can do.`,
  redelivered: () => 'That move has already been counted.',

  'bad-duration': () =>
    '`duration` must be from 10 seconds to 7 days, written like `90s`, `5m`, `1h30m` or `7d`.',
  'unused-option': ({ option, format }) =>
    `The ${format} format does not use \`${option}\`, so leave it out.`,
  'needs-lives': ({ format }) =>
    `The ${format} format cannot have unlimited \`lives\`: give 1 to 100, or leave it out.`,
  'channel-busy': (_, mention) =>
    `A tournament is already running in this channel. Use ${mention('tournament join')}, or start yours in another.`,
  'needs-host-role': ({ role }) =>
    `Hosting here takes the host role, <@&${role}>, or the Manage Messages permission.`,
  'already-hosting': () => 'You are already hosting a tournament, and may run only one at a time.',
  'too-long-for-host': () =>
    'Your tournament may last at most an hour in all, and a race counts `duration` for each of its `rounds`. A longer one takes Manage Messages or the host role.',
  'bad-prize': ({ obstacle }) => `That role cannot be the \`prize\`: ${PRIZE_OBSTACLES[obstacle]}.`,
  'hosts-only': () => 'Only the host, or a moderator with Manage Messages or the host role, can do that.',
  'no-tournament': (_, mention) =>
    `There is no tournament running here. ${mention('tournament start')} opens one.`,
  'tournament-over': () => 'That tournament is over, so that cost you nothing.',
  'tournament-full': () => `This tournament is full, at ${MOST_ENTRANTS} entrants.`,
  'already-begun': () => 'This tournament has already begun.',
  barred: () => 'Your entry was removed from this tournament, so you cannot enter it again.',
  'not-open': ({ opensAt }) =>
    opensAt === null
      ? 'That guess was sent before this round opened, so it was ignored and cost nothing. Guess again!'
      : `Guessing opens ${relativeTime(opensAt)}. That guess was ignored and cost nothing.`,
  'out-of-lives': () => 'You are out of lives for this round. Any next round starts you afresh.',
  'all-played': (_, mention) =>
    `You have already made all your guesses here. ${mention('guess start')} takes you to a solo game.`,

  'unknown-zone': () => "I don't know that time zone. Pick one from the list, such as `Europe/Paris`.",
  'too-many-channels': ({ limit }) =>
    `At most ${limit} channels can be listed. Remove one, or clear the list to allow all.`,
  'cannot-attach': () => 'I need the Attach Files permission in this channel to send the export.',
  'export-too-large': () =>
    "The export is larger than Discord's upload limit here, even compressed. Ask the bot's operator for it.",
};

export function refusalWords(refusal: Refusal, mention: Mention): string {
  // The compiler cannot see that the table's key and the refusal's own are the same.
  const words = WORDS[refusal.refused] as (refusal: Refusal, mention: Mention) => string;
  return words(refusal, mention);
}
