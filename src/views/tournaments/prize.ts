import type { Summary } from '../../engine/tournaments/summary.ts';
import type { PrizeObstacle } from '../../rules/refusal.ts';
import { safeName } from '../text.ts';

export const PRIZE_OBSTACLES: Record<PrizeObstacle, string> = {
  'not-grantable': 'it is not a role that can be given to a member',
  'above-host': 'the host needs Manage Roles, and a role of their own above it',
  'above-bot': 'the bot needs Manage Roles, and a role of its own above it',
  'host-gone': 'the host is no longer here to give it',
};

export function prizeLine({ prize }: Summary, winner: string | null = null): string | null {
  if (!prize) return null;
  const heading = `🎖️ Prize: <@&${prize.role}>`;
  const to = winner ? ` to **${safeName(winner)}**` : '';
  switch (prize.state) {
    case 'offered':
      return `${heading} (not for the host)`;
    case 'due':
      return `${heading}, on its way${to}`;
    case 'granted':
      return `${heading}, given${to}`;
    case 'unclaimed':
      return `${heading}, not awarded`;
    case 'refused':
      return `${heading} could not be granted${to}: Discord refused. A moderator can give it by hand.`;
    default:
      return `${heading} could not be granted${to}: ${PRIZE_OBSTACLES[prize.state]}.`;
  }
}
