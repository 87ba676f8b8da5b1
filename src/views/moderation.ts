import type { ServerSettings } from '../engine/moderation/settings.ts';
import { actionId, button, Danger, EVERYONE, rowsOf } from './buttons.ts';
import { DIFFICULTY_LABELS } from './command-words.ts';
import { COLOURS, type Message, whisper } from './message.ts';
import { count, lines, safeName } from './text.ts';

export function settingsMessage({
  calendar,
  hostRole,
  difficulty,
  channels,
  ...settings
}: ServerSettings): Message {
  return {
    embed: {
      color: COLOURS.quiet,
      title: '⚙️ Settings',
      description: lines(
        `**Time zone:** \`${calendar.zone}\``,
        `**Host role:** ${hostRole ? `<@&${hostRole}>` : 'none, so anyone may host up to an hour'}`,
        `**Default difficulty:** ${DIFFICULTY_LABELS[difficulty]}`,
        `**Private replies:** ${settings.private ? 'on' : 'off'}`,
        `**Channels:** ${channels.map((id) => `<#${id}>`).join(' ') || 'all'}`,
      ),
      footer: { text: 'Run the command with an option to change one.' },
    },
    private: true,
  };
}

const confirmation = (question: string, label: string, id: string): Message => ({
  ...whisper(`${question} This cannot be undone.`),
  rows: rowsOf(button(label, id, Danger), button('Cancel', actionId('cancel'))),
});

export function confirmReset(admin: string, player: { user: string; name: string } | null): Message {
  const question = player
    ? `Reset **${safeName(player.name)}**'s points, streaks and titles in this server?`
    : "Reset **everyone's** points, streaks and titles in this server? Settings and blocks stay.";
  return confirmation(
    question,
    player ? 'Reset player' : 'Reset server',
    actionId('reset', admin, player?.user ?? EVERYONE),
  );
}

export const resetDone = (target: string): Message =>
  whisper(
    target === EVERYONE ? "This server's scores have been reset." : "That player's scores have been reset.",
  );

export const confirmForget = (user: string): Message =>
  confirmation(
    'Delete your name, games, scores and streaks in **every** server?',
    'Delete my data',
    actionId('forget', user),
  );

export const forgotten = whisper(
  lines(
    'Your data is deleted here, and will be gone from every other server within a minute.',
    "-# Your bare id stays only while it holds a block, or bars a second entry to a running tournament or today's puzzle.",
  ),
);

export const cancelled = whisper('Cancelled. Nothing was changed.');

export const blocked = (name: string): Message =>
  whisper(`**${safeName(name)}** is blocked: no play, off the boards, and out of running tournaments.`);

export const unblocked = (name: string, result: 'done' | 'not-blocked'): Message =>
  whisper(
    `**${safeName(name)}** ${result === 'done' ? 'is unblocked and may play again' : 'was not blocked'}.`,
  );

export const exported = (players: number, file: Message['file']): Message => ({
  ...whisper(`Here are the scores of ${count(players, 'player')}.`),
  file,
});
