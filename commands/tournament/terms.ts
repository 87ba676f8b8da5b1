import type { Call } from '../../src/discord/interactions/command.ts';
import { inviteOf } from '../../src/discord/permissions.ts';
import type { Refusal } from '../../src/rules/refusal.ts';
import { FORMAT_NAMES } from '../../src/rules/tournament/formats/index.ts';
import type { TournamentOptions } from '../../src/rules/tournament/plan.ts';
import { LONGEST_REWARD, ROUNDS, SCORINGS, WINNERS } from '../../src/rules/tournament/plan.ts';
import { formatChoice } from '../../src/views/tournaments/formats.ts';
import { choice, integer, readSetup, role, setupOptions, text } from '../options.ts';

/** The options that `start` and `schedule` share. */
export const TERMS = [
  choice('format', 'command.tournament.start.format', FORMAT_NAMES, formatChoice),
  integer('rounds', 'command.tournament.start.rounds', ROUNDS),
  ...setupOptions('command.tournament.start.lives'),
  text('duration', 'command.tournament.start.duration', 40),
  role('prize', 'command.tournament.start.prize'),
  text('reward', 'command.tournament.start.reward', LONGEST_REWARD),
  integer('winners', 'command.tournament.start.winners', WINNERS),
  role('required_role', 'command.tournament.start.required_role'),
  choice('scoring', 'command.tournament.start.scoring', SCORINGS, (t, scoring) =>
    t(`tournament.scoring.${scoring}`),
  ),
];

export function readTerms({ interaction: { options }, actor, client }: Call): TournamentOptions | Refusal {
  const prizeRole = options.text('prize');
  const guild = client.guilds.cache.get(actor.place);
  if (prizeRole && !guild) return { refused: 'needs-bot', invite: inviteOf(client) };
  return {
    ...readSetup(options),
    format: options.text('format'),
    rounds: options.number('rounds'),
    duration: options.text('duration'),
    prizeRole,
    reward: options.text('reward'),
    winners: options.number('winners'),
    requiredRole: options.text('required_role'),
    scoring: options.text('scoring'),
  };
}
